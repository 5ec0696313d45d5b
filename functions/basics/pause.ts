import { setTimeout as realSleep } from "node:timers/promises";
import { type Clock, sleep } from "./clock.ts";

/**
 * Waits until `ms` have passed on `clock` or in real time, whichever is first. A test's clock may stand still while
 * the test awaits this very work, or race ahead and leave the work behind, so neither would do alone.
 */
export async function pause(clock: Clock, ms: number): Promise<void> {
  const over = new AbortController();
  await Promise.race([sleep(clock, ms, over.signal), realSleep(ms, undefined, { signal: over.signal })]);
  over.abort();
}
