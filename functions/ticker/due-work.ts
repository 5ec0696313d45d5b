import { deliverWebhook, makeDueCalls, settleDue } from "../features/matches/due.ts";
import { sum } from "../model/arithmetic.ts";
import type { Context } from "../runtime/context.ts";
import { logFailure } from "../runtime/core.ts";
import { digestOf } from "../runtime/events/webhooks.ts";
import type { Collection, Filter, Selection } from "../store/store.ts";
import { DueLane, type LaneJob } from "./due-lane.ts";
import { hasDueIndex } from "./index-checks.ts";

/** A ticker stays awake for anything due within this, which is longer than the wait for the next scheduled tick. */
export const HORIZON_MS = 75_000;
/** How often a ticker with several receivers also takes the deliveries that are for none of them. */
const STRAYS_EVERY_MS = 60_000;

const DUE_COLLECTIONS = ["muster_matches", "muster_events"] as const;

export const dueCollections = (ctx: Context): readonly Collection[] =>
  DUE_COLLECTIONS.slice(0, ctx.settings.webhooks.length > 0 ? 2 : 1);

/** With `since`, it spares itself the deleted index entries before that time, and misses what is overdue by more. */
export async function hasWorkDueSoon(ctx: Context, pool: string, since?: number): Promise<boolean> {
  const where: Filter[] = [
    ["ticker", "==", pool],
    ["due_at", "<=", ctx.clock.now() + HORIZON_MS],
  ];
  if (since !== undefined) where.push(["due_at", ">=", since]);
  const pages = await Promise.all(
    dueCollections(ctx).map((collection) => ctx.shards.query({ collection, where, orderBy: "due_at", limit: 1 })),
  );
  return pages.flat().length > 0;
}

/** A pool's deadlines, allocations, teleports, releases and webhooks. They run beside the tick. */
export class DueWork {
  readonly #ctx: Context;
  readonly #pool: string;
  readonly #matches: DueLane;
  /** One for each webhook, if there are several. */
  readonly #receivers: DueLane[];
  /** The deliveries that no lane of `receivers` takes. */
  readonly #otherDeliveries: DueLane;
  /** Whether `receivers` are in use. */
  #isParted = false;
  #straysAt = -Infinity;

  constructor(ctx: Context, pool: string) {
    this.#ctx = ctx;
    this.#pool = pool;
    const failed = logFailure(ctx, "Due work failed", { pool });
    const lane = (selection: Selection, run: LaneJob["run"]): DueLane => new DueLane(ctx, selection, { run, failed });
    const where: Filter[] = [["ticker", "==", pool]];
    this.#matches = lane({ collection: "muster_matches", where }, async (doc, leave) =>
      leave(makeDueCalls(ctx, await settleDue(ctx, doc))),
    );
    const digests = ctx.settings.webhooks.length > 1 ? ctx.settings.webhooks.map(digestOf) : [];
    this.#receivers = digests.map((digest) => lane(this.#deliveriesTo(digest), (doc) => deliverWebhook(ctx, doc)));
    this.#otherDeliveries = lane({ collection: "muster_events", where }, async (doc) => {
      if (!this.#isParted || !digests.includes(String(doc.data.webhook))) await deliverWebhook(ctx, doc);
    });
  }

  get begun(): number {
    return sum(this.#lanes.map((lane) => lane.begun));
  }

  get isIdle(): boolean {
    return this.#lanes.every((lane) => lane.isIdle);
  }

  /** Starts what is due, and with `toTheEnd` finishes it, along with the webhooks that it causes. Never rejects. */
  async poll(toTheEnd: boolean): Promise<void> {
    const ctx = this.#ctx;
    await this.#matches.poll(toTheEnd);
    if (ctx.settings.webhooks.length === 0) return;
    this.#isParted = this.#receivers.length > 0 && (await hasDueIndex(ctx, this.#deliveriesTo("")));
    if (!this.#isParted) return this.#otherDeliveries.poll(toTheEnd);
    await Promise.all(this.#receivers.map((lane) => lane.poll(toTheEnd)));
    if (ctx.clock.now() < this.#straysAt) return;
    this.#straysAt = ctx.clock.now() + STRAYS_EVERY_MS;
    // A poll that comes once a minute cannot leave what its search finds to the next.
    const polled = this.#otherDeliveries.poll(true);
    if (toTheEnd) await polled;
  }

  /** Starts nothing more, and waits for what has begun. */
  async stop(): Promise<void> {
    await Promise.all(this.#lanes.map((lane) => lane.stop()));
  }

  get #lanes(): DueLane[] {
    return [this.#matches, ...this.#receivers, this.#otherDeliveries];
  }

  #deliveriesTo(digest: string): Selection {
    const where: Filter[] = [
      ["ticker", "==", this.#pool],
      ["webhook", "==", digest],
    ];
    return { collection: "muster_events", where };
  }
}
