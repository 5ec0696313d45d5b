// A pool's due work, where it has no ticker. Any number of tasks may be at it together, so each call is claimed first.
import { deliverWebhook, makeDueCalls, settleDue } from "../features/matches/due.ts";
import type { Context } from "../runtime/context.ts";
import { claimDelivery } from "../runtime/events/webhooks.ts";
import type { Collection, Doc, Filter } from "../store/store.ts";
import { dueCollections } from "./due-work.ts";

/** With this many due at once, a pool needs a ticker. */
const PAGE = 100;

const earliest = (ctx: Context, collection: Collection, pool: string, when: Filter, limit: number): Promise<Doc[]> =>
  ctx.shards.query({
    collection,
    where: [["ticker", "==", pool], when],
    orderBy: "due_at",
    limit,
  });

/** A match's changes set their own tasks. */
const workOnMatch = async (ctx: Context, doc: Doc): Promise<void> => makeDueCalls(ctx, await settleDue(ctx, doc));

async function workOnDelivery(ctx: Context, pool: string, doc: Doc): Promise<void> {
  const retryAt = (await claimDelivery(ctx, doc)) ? await deliverWebhook(ctx, doc) : undefined;
  if (retryAt !== undefined) await ctx.wakes.workAt(pool, retryAt);
}

/** Does what is due, and sets a task for what is next. Returns when the earliest of it fell due, if any had. */
export async function doDueWork(ctx: Context, pool: string): Promise<number> {
  const [now, collections] = [ctx.clock.now(), dueCollections(ctx)];
  const find = (when: Filter, limit: number): Promise<Doc[][]> =>
    Promise.all(collections.map((collection) => earliest(ctx, collection, pool, when, limit)));
  const firstOf = (pages: Doc[][]): number => Math.min(...pages.flat().map(({ data }) => Number(data.due_at)));
  const [due, later] = await Promise.all([find(["due_at", "<=", now], PAGE), find(["due_at", ">", now], 1)]);
  const [matches = [], deliveries = []] = due;
  const outcomes = await Promise.allSettled([
    due.some(({ length }) => length === PAGE) ? ctx.wakes.startTicker(pool) : ctx.wakes.workAt(pool, firstOf(later)),
    ...matches.map((doc) => workOnMatch(ctx, doc)),
    ...deliveries.map((doc) => workOnDelivery(ctx, pool, doc)),
  ]);
  const failure = outcomes.find((outcome) => outcome.status === "rejected");
  if (failure) throw failure.reason;
  return firstOf(due);
}
