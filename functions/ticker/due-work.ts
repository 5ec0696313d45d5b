import { deliverWebhook, runDue } from "../features/matches/due.ts";
import type { Context } from "../runtime/context.ts";
import { warn } from "../runtime/core.ts";
import { queryShards } from "../store/scans.ts";
import type { Collection, Doc } from "../store/store.ts";
import { Workers } from "./workers.ts";

/** A ticker stays awake for anything due within this, which is longer than the wait for the next scheduled tick. */
const HORIZON_MS = 75_000;
const PAGE = 500;
const AT_ONCE = 100;

const DUE_COLLECTIONS = ["muster_matches", "muster_events"] as const;

function dueBy(ctx: Context, collection: Collection, pool: string, time: number, limit: number): Promise<Doc[]> {
  return queryShards(ctx.store, ctx.settings.shards, {
    collection,
    where: [
      ["ticker", "==", pool],
      ["due_at", "<=", time],
    ],
    orderBy: "due_at",
    limit,
  });
}

export const dueCollections = (ctx: Context): readonly Collection[] =>
  DUE_COLLECTIONS.slice(0, ctx.settings.webhooks.length > 0 ? 2 : 1);

export async function hasWorkDueSoon(ctx: Context, pool: string): Promise<boolean> {
  const pages = await Promise.all(
    dueCollections(ctx).map((collection) => dueBy(ctx, collection, pool, ctx.clock.now() + HORIZON_MS, 1)),
  );
  return pages.flat().length > 0;
}

/** One collection's due work for a pool: deadlines, allocations and teleports, or webhooks. It runs beside the tick. */
export class DueWork {
  readonly workers = new Workers(AT_ONCE);
  readonly #ctx: Context;
  readonly #pool: string;
  readonly #collection: Collection;
  readonly #underWay = new Set<string>();
  #polling: Promise<void> | undefined;

  constructor(ctx: Context, pool: string, collection: Collection) {
    this.#ctx = ctx;
    this.#pool = pool;
    this.#collection = collection;
  }

  /** Starts what is due. Never rejects. */
  poll(): Promise<void> {
    const failed = warn(this.#ctx, "Due work failed", { pool: this.#pool, collection: this.#collection });
    this.#polling ??= this.#start(failed)
      .catch(failed)
      .finally(() => {
        this.#polling = undefined;
      });
    return this.#polling;
  }

  async finished(): Promise<void> {
    await this.#polling;
    await this.workers.finished();
  }

  async #start(failed: (error: unknown) => void): Promise<void> {
    if (this.workers.backlog > 0) return;
    const ctx = this.#ctx;
    const run = this.#collection === "muster_matches" ? runDue : deliverWebhook;
    // Work that finishes while the query is on its way would otherwise be done twice.
    const skipped = new Set(this.#underWay);
    for (const doc of await dueBy(ctx, this.#collection, this.#pool, ctx.clock.now(), PAGE)) {
      if (skipped.has(doc.id)) continue;
      this.#underWay.add(doc.id);
      this.workers.add(async () => {
        await run(ctx, doc).catch(failed);
        this.#underWay.delete(doc.id);
      });
    }
  }
}
