import { setImmediate as nextTurn } from "node:timers/promises";
import type { DocumentReference, DocumentSnapshot, Firestore } from "@google-cloud/firestore";

const MOST_AT_ONCE = 100;

/** Sends the reads asked for in one turn of the event loop as one call. A call costs far more CPU than a document. */
export class ReadBatches {
  readonly #db: Firestore;
  #open: { refs: DocumentReference[]; snapshots: Promise<DocumentSnapshot[]> } | undefined;

  constructor(db: Firestore) {
    this.#db = db;
  }

  async get(ref: DocumentReference): Promise<DocumentSnapshot> {
    if (!this.#open || this.#open.refs.length === MOST_AT_ONCE) {
      const refs: DocumentReference[] = [];
      const snapshots = nextTurn().then(() => {
        if (this.#open?.refs === refs) this.#open = undefined;
        return this.#db.getAll(...refs);
      });
      this.#open = { refs, snapshots };
    }
    const { refs, snapshots } = this.#open;
    const index = refs.push(ref) - 1;
    return (await snapshots)[index] as DocumentSnapshot;
  }
}
