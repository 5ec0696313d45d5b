// Charges a player's rate limit for all that their request does to the store, however deep in the code that happens.
// Everything is counted in reads, and a write counts as three, since that is how Firestore prices it.

import { AsyncLocalStorage } from "node:async_hooks";
import type { Collection, Doc, Query, Selection, Store, Totals, Write } from "../store/store.ts";
import { Conflict } from "../store/store.ts";

export const READS_PER_WRITE = 3;

/** What one player may still spend. */
export interface Allowance {
  /** Throws `rate_limited` unless so many reads are left. */
  require(reads: number): void;
  /** This may overdraw it. A negative number gives reads back. */
  spend(reads: number): void;
}

/** One request's account. */
class Meter {
  /** Once a request has tried to change something, it is never refused, so that it is not left half done. */
  hasCommitted = false;
  #allowance: Allowance | undefined;
  #reserved = 0;

  constructor(allowance: Allowance) {
    this.#allowance = allowance;
  }

  spendIfLeft(reads: number): void {
    if (!this.hasCommitted) this.#allowance?.require(reads);
    this.#allowance?.spend(reads);
  }

  reserve(reads: number): void {
    this.spendIfLeft(reads);
    this.#reserved += reads;
  }

  count(reads: number): void {
    const fromReserve = Math.min(reads, this.#reserved);
    this.#reserved -= fromReserve;
    if (reads > fromReserve) this.#allowance?.spend(reads - fromReserve);
  }

  /** Gives back what was reserved and not used. Whatever outlives the request is no longer charged to it. */
  close(): void {
    if (this.#reserved > 0) this.#allowance?.spend(-this.#reserved);
    this.#allowance = undefined;
  }
}

const current = new AsyncLocalStorage<Meter | undefined>();

/** Runs a request's work, and charges it to `allowance`. Servers have none. */
export function metered<Result>(allowance: Allowance | undefined, work: () => Promise<Result>): Promise<Result> {
  if (!allowance) return work();
  const meter = new Meter(allowance);
  return current.run(meter, work).finally(() => meter.close());
}

/** Starts work that serves everyone, such as a ticker, so that it is not charged to whoever happened to start it. */
export const unmetered = <Result>(start: () => Result): Result => current.run(undefined, start);

/**
 * Call this before doing much to the store. It throws `rate_limited` unless the player can pay for so many reads, and
 * sets them aside, so that requests which are sent together cannot all spend the same ones.
 */
export const reserveReads = (reads: number): void => current.getStore()?.reserve(reads);

/** As `reserveReads`, for work that the store does not see, such as hashing a password. Nothing is given back. */
export const chargeAsReads = (reads: number): void => current.getStore()?.spendIfLeft(reads);

/** Has `callback` charged to the present request, whoever calls it. */
export function keepingMeter<Value>(callback: (value: Value) => void): (value: Value) => void {
  const meter = current.getStore();
  return (value) => current.run(meter, callback, value);
}

/** Counts reads that cannot be refused. */
export const countReads = (reads: number): void => current.getStore()?.count(reads);

export class MeteredStore implements Store {
  readonly #inner: Store;

  constructor(inner: Store) {
    this.#inner = inner;
  }

  get(collection: Collection, id: string): Promise<Doc | undefined> {
    countReads(1);
    return this.#inner.get(collection, id);
  }

  async query(query: Query): Promise<Doc[]> {
    countReads(1);
    const docs = await this.#inner.query(query);
    countReads(Math.max(0, docs.length - 1));
    return docs;
  }

  async aggregate(selection: Selection, sumOf?: string): Promise<Totals> {
    countReads(1);
    const totals = await this.#inner.aggregate(selection, sumOf);
    countReads(Math.floor(totals.count / 1000));
    return totals;
  }

  watch(...[collection, id, onChange, onError]: Parameters<Store["watch"]>): () => void {
    const counted = keepingMeter((doc: Doc | undefined) => {
      countReads(1);
      onChange(doc);
    });
    return this.#inner.watch(collection, id, counted, onError);
  }

  /** A commit that loses a race writes nothing, and may be no fault of the player's, so it counts as one read. */
  async commit(writes: Write[]): Promise<string[]> {
    const meter = current.getStore();
    if (!meter) return this.#inner.commit(writes);
    meter.hasCommitted = true;
    let cost = writes.length * READS_PER_WRITE;
    try {
      return await this.#inner.commit(writes);
    } catch (error) {
      if (error instanceof Conflict) cost = 1;
      throw error;
    } finally {
      meter.count(cost);
    }
  }
}
