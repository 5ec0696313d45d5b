import { sum } from "../../basics/arithmetic.ts";
import { isoTime } from "../../basics/clock.ts";
import type { QueueStatus } from "../../model/resources.ts";
import type { Caller } from "../../runtime/caller.ts";
import type { Context } from "../../runtime/context.ts";
import { recentWaits, type Summary, waitPercentile } from "../../runtime/pool-summary.ts";
import { overriddenNames } from "../../runtime/queue-overrides.ts";
import type { QueueInForce } from "../../runtime/queue-registry.ts";
import { shownSettings } from "../../runtime/shown-settings.ts";
import { queueEtag } from "./etag.ts";
import { everyPoolOf } from "./former-pools.ts";
import { countsOf } from "./totals.ts";

export async function queueStatus(ctx: Context, inForce: QueueInForce, { role }: Caller): Promise<QueueStatus> {
  const { rulebook, stored } = inForce;
  const { queue } = rulebook;
  const pools = await everyPoolOf(ctx, queue);
  const counts = await countsOf(ctx, queue.gameMode, pools);
  const closure = await ctx.queues.closureOf(queue.gameMode);
  const summaries = pools.map(({ summary }) => summary);
  const total = (count: (summary: Summary) => number): number => sum(summaries.map(count));
  const waits = summaries.flatMap((summary) => recentWaits(summary, ctx.clock.now()));
  return {
    mode: queue.gameMode,
    min_players: queue.minPlayers,
    max_players: queue.maxPlayers,
    team_count: queue.teamCount ?? null,
    team_size: queue.teamSize ?? null,
    players_waiting: total(({ players }) => players),
    tickets_waiting: total(({ queued, waiting }) => queued + waiting),
    estimated_wait_seconds: waitPercentile(waits, 0.5),
    p90_wait_seconds: waitPercentile(waits, 0.9),
    matches_formed: counts.matches ?? 0,
    closed: closure
      ? { message: closure.message ?? null, since: isoTime(closure.since), drain_until: isoTime(closure.drainUntil) }
      : null,
    ...(role === "admin" && {
      settings: shownSettings(queue),
      source: stored ? "stored" : "file",
      ...(stored?.overridesFile && { overridden: overriddenNames(stored) }),
      etag: queueEtag(inForce),
    }),
  };
}

export async function listQueues(ctx: Context, caller: Caller): Promise<QueueStatus[]> {
  return Promise.all((await ctx.queues.inForce()).map((queue) => queueStatus(ctx, queue, caller)));
}
