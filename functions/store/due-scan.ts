// Firestore keeps a deleted index entry for about an hour, and a query walks every one in its range. In a busy game
// there are millions behind the documents that are due now, so these are read from a remembered position.
import { MusterError } from "../basics/errors.ts";
import { pagesOf } from "./scans.ts";
import type { Doc, Filter, Query, Selection, Store } from "./store.ts";

/** A search that timed out is made again in steps, over the time in which deleted entries may lie. */
const STEP_MS = 5 * 60_000;
const STEPS = 18;

export interface ScanPace {
  /** How far a pass reaches back, for commits that land late and clocks that differ. */
  overlapMs: number;
  /** How often to search for a document that was later still. */
  searchEveryMs: number;
}

/** The documents of a selection whose `due_at` has come. */
export class DueScan {
  readonly #store: Store;
  readonly #selection: Selection;
  readonly #pace: ScanPace;
  /** It never passes a document that the last pass saw, so work that failed comes round again. */
  #position = Infinity;
  /** What a search has found since the last pass began. */
  #foundAt = Infinity;
  #searchedAt = -Infinity;

  constructor(store: Store, selection: Selection, pace: ScanPace) {
    this.#store = store;
    this.#selection = selection;
    this.#pace = pace;
  }

  needsSearch(now: number): boolean {
    return now - this.#searchedAt >= this.#pace.searchEveryMs;
  }

  /** Looks for the earliest due document, however old, for the next pass to begin at. False if nothing is due. */
  async search(now: number): Promise<boolean> {
    this.#searchedAt = now;
    const earliest = await this.#earliest(undefined, now).catch((error) => {
      if (error instanceof MusterError) return this.#earliestBySteps(now);
      throw error;
    });
    this.#foundAt = Math.min(this.#foundAt, this.#positionOf(earliest, now));
    return earliest !== undefined;
  }

  /** One pass, earliest first. It may be left at any page. */
  async *pages(now: number, limit: number): AsyncGenerator<Doc[]> {
    const from = Math.min(this.#position, this.#foundAt, now - this.#pace.overlapMs);
    this.#position = from;
    this.#foundAt = Infinity;
    let first: Doc | undefined;
    for await (const page of pagesOf(this.#store, this.#query(from, now, limit))) {
      first ??= page[0];
      this.#position = this.#positionOf(first, now);
      yield page;
    }
    this.#position = this.#positionOf(first, now);
  }

  #positionOf(earliest: Doc | undefined, now: number): number {
    return Math.min(Number(earliest?.data.due_at ?? Infinity), now - this.#pace.overlapMs);
  }

  #query(from: number | undefined, to: number, limit: number): Query {
    const { collection, where } = this.#selection;
    const lower: Filter[] = from === undefined ? [] : [["due_at", ">=", from]];
    return { collection, where: [...where, ...lower, ["due_at", "<=", to]], orderBy: "due_at", limit };
  }

  async #earliest(from: number | undefined, to: number): Promise<Doc | undefined> {
    return (await this.#store.query(this.#query(from, to, 1)))[0];
  }

  async #earliestBySteps(now: number): Promise<Doc | undefined> {
    for (let step = STEPS; step >= 0; step--) {
      const to = now - step * STEP_MS;
      const doc = await this.#earliest(step === STEPS ? undefined : to - STEP_MS, to);
      if (doc) return doc;
    }
    return undefined;
  }
}
