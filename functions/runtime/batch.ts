import type { MusterEvent } from "../model/resources.ts";
import { Conflict, type Write } from "../store/store.ts";
import type { Context } from "./context.ts";
import { randomShard } from "./core.ts";
import { type DeferredEvent, outboxWrites } from "./events/webhooks.ts";

/** One atomic change: its writes, the events that it causes, and the pool whose ticker must hear of it. */
export class Batch {
  readonly now: number;
  /** Goes in the `op` field of the first write's document, so that the batch can recognise its own commit. */
  readonly op: string;
  readonly writes: Write[] = [];
  /** Set when a ticker makes the change, which then needs neither telling nor waking. */
  readonly byTicker: boolean;
  readonly #ctx: Context;
  readonly #afterwards: (() => void)[] = [];
  #poolToWake: string | undefined;

  constructor(ctx: Context, { byTicker = false } = {}) {
    this.#ctx = ctx;
    this.now = ctx.clock.now();
    this.op = ctx.newId();
    this.byTicker = byTicker;
  }

  announce(pool: string, event: MusterEvent | DeferredEvent): void {
    if (!("matchId" in event)) this.afterwards(() => this.#ctx.listeners.emit(event));
    const deliveries = outboxWrites(this.#ctx, pool, event);
    this.writes.push(...deliveries);
    if (deliveries.length > 0) this.wake(pool);
  }

  /** Where a document's indexed time goes. */
  randomShard(): number {
    return randomShard(this.#ctx);
  }

  afterwards(action: () => void): void {
    this.#afterwards.push(action);
  }

  wake(pool: string): void {
    if (!this.byTicker) this.#poolToWake = pool;
  }

  /** Returns the first write's new revision. */
  async commit(): Promise<string> {
    const { store, pools } = this.#ctx;
    let revision: string | undefined;
    try {
      revision = (await store.commit(this.writes))[0];
    } catch (error) {
      const [first] = this.writes;
      const doc = first && error instanceof Conflict ? await store.get(first.collection, first.id) : undefined;
      if (doc?.data.op !== this.op) throw error;
      revision = doc.revision;
    }
    for (const action of this.#afterwards) action();
    if (this.#poolToWake !== undefined) await pools.wake(this.#poolToWake);
    return revision ?? "";
  }
}
