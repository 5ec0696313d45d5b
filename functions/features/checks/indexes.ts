import indexFile from "../../../firestore.indexes.json" with { type: "json" };
import { messageOf } from "../../basics/errors.ts";
import type { Collection, Filter, Query, Store } from "../../store/store.ts";

interface IndexField {
  fieldPath: string;
  order?: string;
  arrayConfig?: string;
}

const INDEXES: { collectionGroup: string; fields: IndexField[] }[] = [
  ...indexFile.indexes,
  ...indexFile.fieldOverrides.flatMap(({ collectionGroup, fieldPath, indexes }) =>
    indexes.map((index) => ({ collectionGroup, fields: [{ fieldPath, ...index }] })),
  ),
];

/** A query that only this index can answer. */
function queryFor(collection: Collection, fields: IndexField[]): Query {
  const ordered = fields.at(-1)?.order ? fields.at(-1) : undefined;
  const where = fields
    .filter((field) => field !== ordered)
    .map(({ fieldPath, arrayConfig }): Filter => [fieldPath, arrayConfig ? "array-contains" : "==", ""]);
  return { collection, where, orderBy: ordered?.fieldPath, descending: ordered?.order === "DESCENDING", limit: 1 };
}

/** Tries every index that Muster needs. `problem` is null for one that works. */
export const tryIndexes = (store: Store): Promise<{ index: string; problem: string | null }[]> =>
  Promise.all(
    INDEXES.map(async ({ collectionGroup, fields }) => ({
      index: `${collectionGroup} (${fields.map(({ fieldPath }) => fieldPath).join(", ")})`,
      problem: await store.query(queryFor(collectionGroup as Collection, fields)).then(() => null, messageOf),
    })),
  );
