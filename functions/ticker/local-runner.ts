import { setMaxListeners } from "node:events";
import { every } from "../model/clock.ts";
import type { Context } from "../runtime/context.ts";
import { warn } from "../runtime/core.ts";
import { cleanUp } from "./cleanup.ts";
import { runTicker } from "./run.ts";
import { poolsWithWork } from "./schedule.ts";

const RESCUE_MS = 15_000;
const CLEANUP_MS = 60_000;

/** Does in one long-running process what Cloud Tasks and Cloud Scheduler do for the functions. The result stops it. */
export function runLocally(ctx: Context): () => Promise<void> {
  const stopping = new AbortController();
  // Every sleeping ticker listens to it.
  setMaxListeners(0, stopping.signal);
  const running = new Set<Promise<unknown>>();
  const track = (what: string, work: Promise<unknown>): void => {
    const tracked = work.catch(warn(ctx, `${what} failed`)).finally(() => running.delete(tracked));
    running.add(tracked);
  };
  const startTicker = async (pool: string): Promise<void> =>
    track("A ticker", runTicker(ctx, pool, { signal: stopping.signal }));
  const forPoolsWithWork = (action: (pool: string) => Promise<void>): void =>
    track(
      "Looking for work",
      poolsWithWork(ctx).then((pools) => Promise.all(pools.map(action))),
    );

  let cleaning = false;
  const clean = (): void => {
    if (cleaning) return;
    cleaning = true;
    track(
      "Cleanup",
      cleanUp(ctx).finally(() => {
        cleaning = false;
      }),
    );
  };

  ctx.pools.waker = startTicker;
  // After a restart the lease may still be a dead process's, so these tickers start regardless and wait it out.
  forPoolsWithWork(startTicker);
  const timers = [
    every(ctx.clock, RESCUE_MS, () => forPoolsWithWork((pool) => ctx.pools.wake(pool))),
    every(ctx.clock, CLEANUP_MS, clean),
  ];

  return async () => {
    ctx.pools.waker = undefined;
    for (const cancel of timers) cancel();
    stopping.abort();
    while (running.size > 0) await Promise.all(running);
  };
}
