import type { LobbyEvent, MusterEvent } from "../model/resources.ts";
import type { TrafficLine } from "../model/traffic-line.ts";
import { Conflict, type Write } from "../store/store.ts";
import type { Context } from "./context.ts";
import { randomShard } from "./core.ts";
import { addTo, COUNTS_CACHE_KEY, type Counts, countsWrite } from "./counts.ts";
import { type DeferredEvent, outboxWrites } from "./events/webhooks.ts";
import { isProbe } from "./probe.ts";

/** One atomic change: its writes, the events that it causes, and the pools whose tickers must hear of it. */
export class Batch {
  readonly now: number;
  /** Goes in the `op` field of the first write's document, so that the batch can recognise its own commit. */
  readonly op: string;
  readonly writes: Write[] = [];
  /** The pool whose ticker makes the change, if one does. That ticker needs neither telling nor waking. */
  readonly byTicker: string | undefined;
  /** What a tick is to publish once this is committed. */
  readonly forTally: { counts: Counts; traffic: TrafficLine[] } = { counts: {}, traffic: [] };
  readonly #ctx: Context;
  readonly #afterwards: (() => void)[] = [];
  #countsByMode: Map<string, Counts> | undefined;
  readonly #poolsToTick: string[] = [];
  /** The earliest work that it leaves for each pool. Most batches leave none. */
  #work: Map<string, number> | undefined;

  constructor(ctx: Context, { byTicker }: { byTicker?: string } = {}) {
    this.#ctx = ctx;
    this.now = ctx.clock.now();
    this.op = ctx.newId();
    this.byTicker = byTicker;
  }

  announce(pool: string, event: MusterEvent | LobbyEvent | DeferredEvent): void {
    if (isProbe(pool)) return;
    if (!("matchId" in event)) this.afterwards(() => this.#ctx.listeners.emit(event));
    const deliveries = outboxWrites(this.#ctx, pool, event);
    this.writes.push(...deliveries);
    if (deliveries.length > 0) this.leaveWork(pool, this.now);
  }

  count(mode: string, counts: Counts): void {
    if (isProbe(mode)) return;
    if (this.byTicker) return void addTo(this.forTally.counts, counts);
    this.#countsByMode ??= new Map();
    this.#countsByMode.set(mode, addTo(this.#countsByMode.get(mode) ?? {}, counts));
  }

  /** Where a document's indexed time goes. */
  randomShard(): number {
    return randomShard(this.#ctx);
  }

  afterwards(action: () => void): void {
    this.#afterwards.push(action);
  }

  /** Has a pool ticked, since its tickets or vacancies have changed. */
  wake(pool: string): void {
    if (pool !== this.byTicker && !this.#poolsToTick.includes(pool)) this.#poolsToTick.push(pool);
  }

  /** Notes a document of the batch that its pool must act on at `dueAt`. */
  leaveWork(pool: string, dueAt: number): void {
    this.#work ??= new Map();
    this.#work.set(pool, Math.min(dueAt, this.workDueAt(pool)));
  }

  workDueAt(pool: string): number {
    return this.#work?.get(pool) ?? Infinity;
  }

  /** Returns the first write's new revision. */
  async commit(): Promise<string> {
    const { store } = this.#ctx;
    let revision: string | undefined;
    for (const [mode, counts] of this.#countsByMode ?? []) this.writes.push(countsWrite(this.#ctx, mode, counts));
    try {
      revision = (await store.commit(this.writes))[0];
    } catch (error) {
      const [first] = this.writes;
      const doc = first && error instanceof Conflict ? await store.get(first.collection, first.id) : undefined;
      if (doc?.data.op !== this.op) throw error;
      revision = doc.revision;
    }
    if (this.#countsByMode) this.#ctx.cache.forget(COUNTS_CACHE_KEY);
    for (const action of this.#afterwards) action();
    if (this.#poolsToTick.length > 0 || this.#work) await this.#tellPools();
    return revision ?? "";
  }

  #tellPools(): Promise<unknown> {
    const { wakes } = this.#ctx;
    const told = this.#poolsToTick.map((pool) => (this.byTicker ? wakes.tickSoon(pool) : wakes.tick(pool)));
    for (const [pool, dueAt] of this.#work ?? []) if (pool !== this.byTicker) told.push(wakes.workAt(pool, dueAt));
    return Promise.all(told);
  }
}
