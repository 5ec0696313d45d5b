import { MATCHES } from "../features/matches/match-document.ts";
import { teleportErrorsId } from "../features/matches/teleport-errors.ts";
import { SECRETS } from "../features/tickets/secrets.ts";
import type { Context } from "../runtime/context.ts";
import { guardedDelete } from "../store/documents.ts";
import { overflowDeletes } from "../store/overflow.ts";
import { type Collection, Conflict, type Doc, Refusal, type Write } from "../store/store.ts";

const DELETES_PER_COMMIT = 500;

/** A player's private properties, and whatever overflowed, go in the commit that their document does. */
function deletesFor(collection: Collection, doc: Doc): Write[] {
  const own = [guardedDelete(collection, doc), ...overflowDeletes(collection, doc)];
  const secretsId = collection === MATCHES ? teleportErrorsId(doc.id) : doc.id;
  return doc.data.has_secrets ? [...own, { kind: "delete", collection: SECRETS, id: secretsId }] : own;
}

/** Deletes the documents that are still as they were read. A commit that meets a renewed one, or is too big, is split. */
export async function deleteUnchanged(ctx: Context, collection: Collection, docs: Doc[]): Promise<number> {
  if (docs.length === 0) return 0;
  if (docs.length <= DELETES_PER_COMMIT) {
    try {
      await ctx.store.commit(docs.flatMap((doc) => deletesFor(collection, doc)));
      return docs.length;
    } catch (error) {
      // Firestore counts the documents that a commit deletes towards its size.
      const isTooBig = error instanceof Refusal && /too big/i.test(error.message) && docs.length > 1;
      if (!(error instanceof Conflict || isTooBig)) throw error;
      if (docs.length === 1) return 0;
    }
  }
  const half = docs.length >> 1;
  return (
    (await deleteUnchanged(ctx, collection, docs.slice(0, half))) +
    (await deleteUnchanged(ctx, collection, docs.slice(half)))
  );
}
