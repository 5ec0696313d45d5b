import NodeCache from "node-cache";
import type { Clock } from "../basics/clock.ts";
import { reserveReads } from "./metering.ts";

export interface Loaded<T> {
  value: T;
  /** When its load began. */
  asOf: number;
}

const MOST_ENTRIES = 2000;

/** Answers that may be a little old. An entry is loaded once however many callers wait for it. */
export class AnswerCache {
  readonly #entries = new NodeCache({ useClones: false, checkperiod: 0 });
  readonly #loads = new Map<string, Promise<Loaded<unknown>>>();
  readonly #clock: Clock;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get size(): number {
    return this.#entries.getStats().keys;
  }

  /** The entry, however old. Keys begin with the kind of answer, which also keeps them clear of `__proto__`. */
  peek<T>(key: `${string}:${string}`): Loaded<T> | undefined {
    return this.#entries.get(key);
  }

  /** `mostReads` is for a load that may read much. A player whose request would begin it must be able to pay for that. */
  async get<T>(
    key: `${string}:${string}`,
    maxAgeMs: number,
    load: () => Promise<T>,
    { mostReads = 0 } = {},
  ): Promise<Loaded<T>> {
    const asOf = this.#clock.now();
    const entry = this.peek<T>(key);
    // Age is judged here because node-cache's own expiry reads the system clock.
    if (entry && asOf - entry.asOf < maxAgeMs) return entry;
    let loading = this.#loads.get(key);
    if (!loading) {
      if (mostReads > 0) reserveReads(mostReads);
      loading = load()
        .then((value) => this.#keep(key, { value, asOf }))
        .finally(() => this.#loads.delete(key));
      this.#loads.set(key, loading);
    }
    return loading as Promise<Loaded<T>>;
  }

  forget(key: `${string}:${string}`): void {
    this.#entries.del(key);
  }

  #keep<T>(key: string, entry: Loaded<T>): Loaded<T> {
    // Deleting first moves the key to the end, so those at the front are the longest unrefreshed.
    this.#entries.del(key);
    if (this.size >= MOST_ENTRIES) this.#entries.del(this.#entries.keys().slice(0, MOST_ENTRIES / 10));
    this.#entries.set(key, entry);
    return entry;
  }
}
