/** Counts operations as Firestore bills them. */
export class CountingStore {
  #inner;
  #counts = { reads: 0, writes: 0, deletes: 0 };

  constructor(inner) {
    this.#inner = inner;
  }

  /** The counts since they were last taken. */
  take() {
    const counts = this.#counts;
    this.#counts = { reads: 0, writes: 0, deletes: 0 };
    return counts;
  }

  get(collection, id) {
    this.#counts.reads++;
    return this.#inner.get(collection, id);
  }

  async query(query) {
    const docs = await this.#inner.query(query);
    this.#counts.reads += Math.max(1, docs.length);
    return docs;
  }

  async aggregate(selection, sumOf) {
    const totals = await this.#inner.aggregate(selection, sumOf);
    this.#counts.reads += Math.max(1, Math.ceil(totals.count / 1000));
    return totals;
  }

  watch(collection, id, onChange, onError) {
    const counted = (doc) => {
      this.#counts.reads++;
      onChange(doc);
    };
    return this.#inner.watch(collection, id, counted, onError);
  }

  /** A commit that fails is counted too, to be on the safe side. */
  commit(writes) {
    for (const { kind } of writes) this.#counts[kind === "delete" ? "deletes" : "writes"]++;
    return this.#inner.commit(writes);
  }
}

/** A store whose calls all go through `intercept(method, args, proceed)`. */
export function intercepted(inner, intercept) {
  const through =
    (method) =>
    async (...args) =>
      intercept(method, args, () => inner[method](...args));
  return {
    get: through("get"),
    query: through("query"),
    aggregate: through("aggregate"),
    commit: through("commit"),
    watch: (...args) => inner.watch(...args),
  };
}
