import { MusterError } from "../model/errors.ts";
import type { Context } from "../runtime/context.ts";

/** A token bucket for each player, on each instance. The result throws `rate_limited` when theirs is empty. */
export function rateLimiter({ clock, settings }: Context): (playerId: string) => void {
  const { perSecond, burst } = settings.rateLimit;
  const costMs = 1000 / perSecond;
  const refillMs = burst * costMs;
  // Each bucket is one number: when it will be full again. One untouched for a whole refill can be forgotten.
  let [current, previous] = [new Map<string, number>(), new Map<string, number>()];
  let turnedAt = clock.now();
  return (playerId) => {
    const now = clock.now();
    if (now - turnedAt >= refillMs) [current, previous, turnedAt] = [new Map(), current, now];
    const fullAt = Math.max(now, current.get(playerId) ?? previous.get(playerId) ?? now) + costMs;
    if (fullAt - now > refillMs + 0.001) {
      throw new MusterError(
        "rate_limited",
        `Over ${perSecond} requests a second. Wait a moment, and follow a ticket with ?wait= rather than by polling.`,
      );
    }
    current.set(playerId, fullAt);
  };
}
