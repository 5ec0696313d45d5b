import type { Queue } from "../../matching/queue-settings.ts";
import { modeOfPool, poolsOf } from "../../model/pool-id.ts";
import type { Context } from "../../runtime/context.ts";
import { EMPTY_SUMMARY } from "../../runtime/pool-summary.ts";
import type { PoolState } from "../../runtime/pools.ts";
import { poolDocument } from "../../runtime/pools.ts";
import { pagesOf } from "../../store/scans.ts";

/** No join will correct the summary of a former pool whose ticker died, so after this its waiters are not believed. */
const ABANDONED_MS = 60_000;
const NAMES_CACHE_MS = 10 * 60_000;
/** Settings that have been asked about. New ones may have left pools behind since the names were read. */
const seen = new WeakSet<Queue>();

/** A queue's pools, with those of any earlier `partitionBy`, which still hold part of its totals. */
export async function everyPoolOf(ctx: Context, queue: Queue): Promise<PoolState[]> {
  const { value: names } = await ctx.cache.get("pools:names", seen.has(queue) ? NAMES_CACHE_MS : 0, async () => {
    const names: string[] = [];
    for await (const page of pagesOf(ctx.store, { collection: poolDocument.collection, where: [], limit: 300 }))
      names.push(...page.map(({ data }) => String(data.pool)));
    return names;
  });
  seen.add(queue);
  const current = new Set(poolsOf(queue));
  const former = names.filter((pool) => modeOfPool(pool) === queue.gameMode && !current.has(pool));
  const read = async (pool: string): Promise<PoolState> => {
    const state = await ctx.pools.read(pool);
    const isLeftBehind = !current.has(pool) && ctx.clock.now() - state.summary.through / 1000 > ABANDONED_MS;
    const { matches, counts } = state.summary;
    return isLeftBehind ? { ...state, summary: { ...EMPTY_SUMMARY, matches, counts } } : state;
  };
  return Promise.all([...current, ...former].map(read));
}
