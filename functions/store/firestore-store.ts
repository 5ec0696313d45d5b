import type * as Sdk from "@google-cloud/firestore";
import { systemClock, within } from "../model/clock.ts";
import { MusterError, messageOf } from "../model/errors.ts";
import { ReadBatches } from "./read-batches.ts";
import { checkId, checkIndexed, checkWrite } from "./refusals.ts";
import {
  type Changes,
  type Collection,
  Conflict,
  type Doc,
  type Fields,
  type Query,
  Refusal,
  type Selection,
  type Store,
  type Totals,
  type Write,
} from "./store.ts";

/** The SDK would go on retrying for ten minutes, and takes no deadline of its own. */
const CALL_TIMEOUT_MS = 8000;
/** gRPC's NOT_FOUND, ALREADY_EXISTS, FAILED_PRECONDITION and ABORTED. */
const CONFLICT_CODES: unknown[] = [5, 6, 9, 10];
const INVALID_ARGUMENT = 3;

const codeOf = (error: unknown): unknown => (error as { code?: unknown } | undefined)?.code;
const revisionOf = (time: Sdk.Timestamp): string => `${time.seconds}.${time.nanoseconds}`;

function unavailable(cause: unknown): MusterError {
  return new MusterError("unavailable", "Firestore did not answer. It is safe to retry.", {}, { cause });
}

function docOf(snapshot: Sdk.DocumentSnapshot): Doc | undefined {
  const data = snapshot.data();
  if (!data || !snapshot.updateTime) return undefined;
  for (const name in data) if (typeof data[name]?.toDate === "function") data[name] = data[name].toDate();
  return { id: snapshot.id, data: data as Fields, revision: revisionOf(snapshot.updateTime) };
}

export class FirestoreStore implements Store {
  readonly #db: Sdk.Firestore;
  readonly #reads: ReadBatches;
  // Taken from the instance, so that its values come from the caller's copy of the SDK and this file loads none.
  readonly #sdk: typeof Sdk;

  constructor(db: Sdk.Firestore) {
    this.#db = db;
    this.#reads = new ReadBatches(db);
    this.#sdk = db.constructor as unknown as typeof Sdk;
  }

  async get(collection: Collection, id: string): Promise<Doc | undefined> {
    checkId(id);
    return docOf(await this.#call(this.#reads.get(this.#db.collection(collection).doc(id))));
  }

  async query(query: Query): Promise<Doc[]> {
    checkIndexed(query);
    const { orderBy, after, limit } = query;
    const direction = query.descending ? "desc" : "asc";
    let built = this.#select(query);
    if (orderBy !== undefined) built = built.orderBy(orderBy, direction);
    if (after) {
      const position = orderBy === undefined ? [after.id] : [after.data[orderBy], after.id];
      built = built.orderBy(this.#sdk.FieldPath.documentId(), direction).startAfter(...position);
    }
    return (await this.#call(built.limit(limit).get())).docs.flatMap((snapshot) => docOf(snapshot) ?? []);
  }

  async aggregate(selection: Selection, sumOf: string): Promise<Totals> {
    checkIndexed(selection, sumOf);
    const { AggregateField } = this.#sdk;
    const totals = this.#select(selection).aggregate({ count: AggregateField.count(), sum: AggregateField.sum(sumOf) });
    return (await this.#call(totals.get())).data();
  }

  watch(
    collection: Collection,
    id: string,
    onChange: (doc: Doc | undefined) => void,
    onError: (error: unknown) => void,
  ): () => void {
    checkId(id);
    const cancelTimeout = systemClock.after(CALL_TIMEOUT_MS, () => onError(unavailable(new Error("timed out"))));
    const unsubscribe = this.#db
      .collection(collection)
      .doc(id)
      .onSnapshot(
        (snapshot) => {
          cancelTimeout();
          onChange(docOf(snapshot));
        },
        (error) => onError(unavailable(error)),
      );
    return () => {
      cancelTimeout();
      unsubscribe();
    };
  }

  async commit(writes: Write[]): Promise<string[]> {
    writes.forEach(checkWrite);
    const batch = this.#db.batch();
    for (const write of writes) {
      const ref = this.#db.collection(write.collection).doc(write.id);
      if (write.kind === "delete") batch.delete(ref, this.#precondition(write.ifRevision));
      else if (write.kind === "create") batch.create(ref, write.fields);
      else if (write.kind !== "update") batch.set(ref, this.#encode(write.fields), { merge: write.kind === "merge" });
      else batch.update(ref, this.#encode(write.fields), this.#precondition(write.ifRevision) ?? { exists: true });
    }
    const results = await this.#call(batch.commit(), CONFLICT_CODES);
    return results.map(({ writeTime }) => revisionOf(writeTime));
  }

  #select({ collection, where }: Selection): Sdk.Query {
    return where.reduce<Sdk.Query>(
      (query, [field, op, value]) => query.where(field, op, value),
      this.#db.collection(collection),
    );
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

  async #call<T>(call: Promise<T>, conflictCodes: unknown[] = []): Promise<T> {
    try {
      return await within(systemClock, CALL_TIMEOUT_MS, call, () => {
        throw new Error("timed out");
      });
    } catch (error) {
      if (conflictCodes.includes(codeOf(error))) throw new Conflict(messageOf(error));
      throw codeOf(error) === INVALID_ARGUMENT ? new Refusal(messageOf(error)) : unavailable(error);
    }
  }
}
