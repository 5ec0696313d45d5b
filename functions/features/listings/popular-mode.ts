import { isoTime } from "../../basics/clock.ts";
import type { PopularMode } from "../../model/resources.ts";
import type { Context } from "../../runtime/context.ts";
import { logFailure } from "../../runtime/core.ts";
import type { Filter, Selection, Totals } from "../../store/store.ts";
import { batchKey } from "./batches.ts";
import { heartbeatDocument, listKey } from "./listings.ts";

/** How long a stale answer is served, while Firestore is down, before a caller waits on it again. */
const RETRY_MS = 10_000;

const liveUnder = (key: string, shard: Filter, now: number): Selection => ({
  collection: heartbeatDocument.collection,
  where: [["tallies", "array-contains", key], shard, ["due_at", ">", now]],
});

async function inBatches(ctx: Context, parts: Selection): Promise<Totals> {
  const { count, sum } = await ctx.store.aggregate(parts, "player_count");
  if (count === 0) return { count, sum };
  const matches = await ctx.store.aggregate(parts, "match_count");
  return { count: matches.sum, sum };
}

/** Firestore cannot group, so each mode is one aggregation, billed at a read for each 1,000 listings. */
async function tally(ctx: Context, country: string | undefined): Promise<PopularMode> {
  const now = ctx.clock.now();
  const counted = await Promise.all(
    (await ctx.queues.modes()).map(async (mode) => {
      const key = listKey(mode, country);
      const totals = await Promise.all(
        (await ctx.shards.filters()).flatMap((shard) => [
          ctx.store.aggregate(liveUnder(key, shard, now), "player_count"),
          inBatches(ctx, liveUnder(batchKey(key), shard, now)),
        ]),
      );
      // Lobbies have no country.
      if (country === undefined) totals.push(await ctx.lobbies.publicTotals(ctx, mode));
      const total = (field: "count" | "sum"): number => totals.reduce((sum, each) => sum + each[field], 0);
      return { mode, match_count: total("count"), player_count: total("sum") };
    }),
  );
  const tallies = counted
    .filter(({ match_count }) => match_count > 0)
    .sort((a, b) => b.player_count - a.player_count || b.match_count - a.match_count || (a.mode < b.mode ? -1 : 1));
  return {
    country: country ?? null,
    mode: tallies[0]?.player_count ? tallies[0].mode : null,
    tallies,
    as_of: isoTime(now),
  };
}

export async function getPopularMode(ctx: Context, country: string | undefined): Promise<PopularMode> {
  const key = `popular:${country ?? ""}` as const;
  const maxAgeMs = ctx.settings.popularModeCacheSeconds * 1000;
  const old = ctx.cache.peek<{ answer: PopularMode; stale: boolean }>(key)?.value;
  const { value } = await ctx.cache.get(key, old?.stale ? Math.min(maxAgeMs, RETRY_MS) : maxAgeMs, async () => {
    try {
      return { answer: await tally(ctx, country), stale: false };
    } catch (error) {
      if (!old) throw error;
      logFailure(ctx, "Serving a stale popular mode")(error);
      return { answer: old.answer, stale: true };
    }
  });
  return value.answer;
}
