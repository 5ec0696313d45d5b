// Version 0.1.0 kept a pool's latest traffic in its summary, where nothing made it expire.

import { DAY_MS } from "../../basics/clock.ts";
import type { Context } from "../../runtime/context.ts";
import type { DocOf } from "../../runtime/document-shape.ts";
import type { Summary } from "../../runtime/pool-summary.ts";
import { poolDocument, poolStateOf } from "../../runtime/pools.ts";
import { pagesOf } from "../../store/scans.ts";
import type { Write } from "../../store/store.ts";
import { trafficWrite } from "../tickets/history-record.ts";

/** The write that moves a summary's traffic to history, if it has any that `historyDays` still allows. */
export function oldTrafficWrites(ctx: Context, { traffic = [] }: Summary): Write[] {
  const since = ctx.clock.now() - ctx.settings.historyDays * DAY_MS;
  const lines = traffic.filter(({ at }) => Date.parse(at) > since);
  return lines.length > 0 ? [trafficWrite(ctx, lines)] : [];
}

/** False if a ticker holds one of those pools. Its next summary will move that pool's traffic. */
export async function moveTrafficOutOfPools(ctx: Context): Promise<boolean> {
  let isFinished = true;
  for await (const page of pagesOf(ctx.store, { collection: poolDocument.collection, where: [], limit: 300 }))
    for (const doc of page as DocOf<typeof poolDocument>[]) {
      const { summary, leaseUntil } = poolStateOf(doc);
      if (!summary.traffic) continue;
      const without = poolDocument.rewrite(doc, { summary: JSON.stringify({ ...summary, traffic: undefined }) });
      if (leaseUntil > ctx.clock.now()) isFinished = false;
      else await ctx.store.commit([without, ...oldTrafficWrites(ctx, summary)]);
    }
  return isFinished;
}
