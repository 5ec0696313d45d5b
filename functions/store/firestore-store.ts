import type * as Sdk from "@google-cloud/firestore";
import { type Clock, systemClock } from "../basics/clock.ts";
import { type Connection, Connections } from "./connections.ts";
import { storeError } from "./firestore-errors.ts";
import { checkCommit, checkId, checkIndexed } from "./refusals.ts";
import type { Changes, Collection, Doc, Fields, Query, Selection, Store, Totals, Write } from "./store.ts";

const revisionOf = (time: Sdk.Timestamp): string => `${time.seconds}.${time.nanoseconds}`;

function docOf(snapshot: Sdk.DocumentSnapshot): Doc | undefined {
  const data = snapshot.data();
  if (!data || !snapshot.updateTime) return undefined;
  for (const name in data) if (typeof data[name]?.toDate === "function") data[name] = data[name].toDate();
  return { id: snapshot.id, data: data as Fields, revision: revisionOf(snapshot.updateTime) };
}

function select(db: Sdk.Firestore, { collection, where }: Selection): Sdk.Query {
  return where.reduce<Sdk.Query>(
    (query, [field, op, value]) => query.where(field, op, value),
    db.collection(collection),
  );
}

export class FirestoreStore implements Store {
  readonly #connections: Connections;
  // Taken from the instance, so that its values come from the caller's copy of the SDK and this file loads none.
  readonly #sdk: typeof Sdk;

  /** `clock` times the calls, which take real time whatever the service's clock says. */
  constructor(db: Sdk.Firestore, clock: Clock = systemClock) {
    this.#connections = new Connections(db, clock);
    this.#sdk = db.constructor as unknown as typeof Sdk;
  }

  async get(collection: Collection, id: string): Promise<Doc | undefined> {
    checkId(id);
    return docOf(await this.#call(({ db, reads }) => reads.get(db.collection(collection).doc(id))));
  }

  async query(query: Query): Promise<Doc[]> {
    checkIndexed(query);
    const { orderBy, after, limit } = query;
    const direction = query.descending ? "desc" : "asc";
    const { docs } = await this.#call(({ db }) => {
      let built = select(db, query);
      if (orderBy !== undefined) built = built.orderBy(orderBy, direction);
      if (after) {
        const position = orderBy === undefined ? [after.id] : [after.data[orderBy], after.id];
        built = built.orderBy(this.#sdk.FieldPath.documentId(), direction).startAfter(...position);
      }
      return built.limit(limit).get();
    });
    return docs.flatMap((snapshot) => docOf(snapshot) ?? []);
  }

  async aggregate(selection: Selection, sumOf?: string): Promise<Totals> {
    checkIndexed(selection, sumOf);
    const { AggregateField } = this.#sdk;
    const totals = { count: AggregateField.count(), ...(sumOf && { sum: AggregateField.sum(sumOf) }) };
    const { count, sum } = (await this.#call(({ db }) => select(db, selection).aggregate(totals).get())).data();
    return { count, sum: Number(sum ?? 0) };
  }

  watch(
    collection: Collection,
    id: string,
    onChange: (doc: Doc | undefined) => void,
    onError: (error: unknown) => void,
  ): () => void {
    checkId(id);
    let reported: { revision: string | undefined } | undefined;
    const report = (snapshot: Sdk.DocumentSnapshot): void => {
      const doc = docOf(snapshot);
      if (reported && reported.revision === doc?.revision) return;
      reported = { revision: doc?.revision };
      onChange(doc);
    };
    return this.#connections.watch(`${collection}/${id}`, report, (error) => onError(storeError(error)));
  }

  async commit(writes: Write[]): Promise<string[]> {
    checkCommit(writes);
    const results = await this.#call(({ db }) => this.#batchOf(db, writes).commit(), true);
    return results.map(({ writeTime }) => revisionOf(writeTime));
  }

  #batchOf(db: Sdk.Firestore, writes: Write[]): Sdk.WriteBatch {
    const batch = db.batch();
    for (const write of writes) {
      const ref = db.collection(write.collection).doc(write.id);
      if (write.kind === "delete") batch.delete(ref, this.#precondition(write.ifRevision));
      else if (write.kind === "create") batch.create(ref, write.fields);
      else if (write.kind !== "update") batch.set(ref, this.#encode(write.fields), { merge: write.kind === "merge" });
      else batch.update(ref, this.#encode(write.fields), this.#precondition(write.ifRevision) ?? { exists: true });
    }
    return batch;
  }

  #precondition(revision: string | undefined): Sdk.Precondition | undefined {
    if (revision === undefined) return undefined;
    const [seconds, nanoseconds] = revision.split(".");
    return { lastUpdateTime: new this.#sdk.Timestamp(Number(seconds), Number(nanoseconds)) };
  }

  #encode(changes: Changes): Sdk.DocumentData {
    const { FieldValue } = this.#sdk;
    const data: Sdk.DocumentData = { ...changes };
    for (const [name, change] of Object.entries(changes)) {
      if (change === null || typeof change !== "object") continue;
      if ("increment" in change) data[name] = FieldValue.increment(change.increment);
      else if ("union" in change) data[name] = FieldValue.arrayUnion(...change.union);
      else if ("remove" in change) data[name] = FieldValue.arrayRemove(...change.remove);
    }
    return data;
  }

  /** What `send` throws at once is a fault in code, and is thrown as it is. */
  #call<T>(send: (connection: Connection) => Promise<T>, isCommit = false): Promise<T> {
    return this.#connections.call(send).catch((error) => {
      throw storeError(error, isCommit);
    });
  }
}
