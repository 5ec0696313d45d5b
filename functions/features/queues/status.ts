import type { Queue } from "../../matching/queue-settings.ts";
import { poolsOf } from "../../model/pool-id.ts";
import type { QueueStatus } from "../../model/resources.ts";
import { ADMIN, type Caller } from "../../runtime/caller.ts";
import type { Context } from "../../runtime/context.ts";
import { recentWaits, type Summary, waitPercentile } from "../../runtime/pool-summary.ts";
import { shownSettings } from "../../runtime/shown-settings.ts";

async function queueStatus(ctx: Context, queue: Queue, { role }: Caller): Promise<QueueStatus> {
  const summaries = await Promise.all(poolsOf(queue).map(async (pool) => (await ctx.pools.read(pool)).summary));
  const total = (count: (summary: Summary) => number): number =>
    summaries.reduce((sum, summary) => sum + count(summary), 0);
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
    matches_formed: total(({ matches }) => matches),
    ...(role === "admin" && { settings: shownSettings(queue) }),
  };
}

export async function listQueues(ctx: Context, caller: Caller): Promise<QueueStatus[]> {
  return Promise.all((await ctx.queues.all()).map((queue) => queueStatus(ctx, queue, caller)));
}

export async function putQueue(ctx: Context, mode: string, settings: Record<string, unknown>): Promise<QueueStatus> {
  await ctx.queues.save(mode, settings);
  return queueStatus(ctx, (await ctx.queues.require(mode)).queue, ADMIN);
}
