// A queue's running totals, which its status and the metrics both give.

import type { Context } from "../../runtime/context.ts";
import type { Counts } from "../../runtime/counts.ts";
import { addTo, COUNTS_CACHE_KEY, countsDocument } from "../../runtime/counts.ts";
import type { PoolState } from "../../runtime/pools.ts";
import { pagesOf } from "../../store/scans.ts";

const CACHE_MS = 2000;

/** What requests have counted, by mode. */
async function readCounts(ctx: Context): Promise<Map<string, Counts>> {
  const totals = new Map<string, Counts>();
  for await (const page of pagesOf(ctx.store, { collection: countsDocument.collection, where: [], limit: 500 }))
    for (const { data } of page) {
      const { format: _, mode, ...counts } = data;
      totals.set(String(mode), addTo(totals.get(String(mode)) ?? {}, counts as Counts));
    }
  return totals;
}

/** `pools` are all that the queue has ever had. */
export async function countsOf(ctx: Context, mode: string, pools: PoolState[]): Promise<Counts> {
  const { value: byMode } = await ctx.cache.get(COUNTS_CACHE_KEY, CACHE_MS, () => readCounts(ctx));
  return pools.reduce((total, { summary }) => addTo(total, summary.counts), { ...byMode.get(mode) });
}
