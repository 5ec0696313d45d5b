import { messageOf, quote } from "../basics/errors.ts";
import type { Queue } from "../matching/queue-settings.ts";
import type { Core } from "./core.ts";

const QUIET_MS = 10_000;

/** A strategy that throws over one ticket does so for every pair that it is in, so only some of that is logged. */
export function faultLog({ clock, log }: Core, { gameMode, strategy }: Queue): (error: unknown, rule?: string) => void {
  let quietUntil = -Infinity;
  return (error, rule) => {
    if (clock.now() < quietUntil) return;
    quietUntil = clock.now() + QUIET_MS;
    log({
      severity: "ERROR",
      message: rule === undefined ? `The strategy ${quote(strategy)} threw` : `The rule ${quote(rule)} failed`,
      mode: gameMode,
      error: messageOf(error),
      stack_trace: error instanceof Error ? error.stack : undefined,
    });
  };
}
