import type { Collection, Doc, Query, Selection, Store, Totals, Write } from "../../store/store.ts";

interface Counts {
  reads: number;
  writes: number;
  deletes: number;
}

/** Counts operations as Firestore bills them. */
export class CountingStore implements Store {
  readonly #inner: Store;
  #counts: Counts = { reads: 0, writes: 0, deletes: 0 };

  constructor(inner: Store) {
    this.#inner = inner;
  }

  /** The counts since they were last taken. */
  take(): Counts {
    const counts = this.#counts;
    this.#counts = { reads: 0, writes: 0, deletes: 0 };
    return counts;
  }

  get(collection: Collection, id: string): Promise<Doc | undefined> {
    this.#counts.reads++;
    return this.#inner.get(collection, id);
  }

  async query(query: Query): Promise<Doc[]> {
    const docs = await this.#inner.query(query);
    this.#counts.reads += Math.max(1, docs.length);
    return docs;
  }

  async aggregate(selection: Selection, sumOf?: string): Promise<Totals> {
    const totals = await this.#inner.aggregate(selection, sumOf);
    this.#counts.reads += Math.max(1, Math.ceil(totals.count / 1000));
    return totals;
  }

  watch(...[collection, id, onChange, onError]: Parameters<Store["watch"]>): () => void {
    const counted = (doc: Doc | undefined): void => {
      this.#counts.reads++;
      onChange(doc);
    };
    return this.#inner.watch(collection, id, counted, onError);
  }

  /** A commit that fails is counted too, to be on the safe side. */
  commit(writes: Write[]): Promise<string[]> {
    for (const { kind } of writes) this.#counts[kind === "delete" ? "deletes" : "writes"]++;
    return this.#inner.commit(writes);
  }
}
