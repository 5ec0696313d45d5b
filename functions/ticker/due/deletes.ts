import type { Context } from "../../runtime/context.ts";
import type { Write } from "../../store/store.ts";
import { Conflict, Refusal } from "../../store/store.ts";

const DELETES_PER_COMMIT = 500;

/** For each document, its own guarded delete and those of its companions. */
export type Deletion = Write[];

/** Deletes the documents that are still as they were read, and says how many. A commit that fails for one is split. */
export async function deleteUnchanged(ctx: Context, deletions: Deletion[]): Promise<number> {
  if (deletions.length === 0) return 0;
  if (deletions.length <= DELETES_PER_COMMIT) {
    try {
      await ctx.store.commit(deletions.flat());
      return deletions.length;
    } catch (error) {
      // Firestore counts the documents that a commit deletes towards its size.
      const isTooBig = error instanceof Refusal && /too big/i.test(error.message) && deletions.length > 1;
      if (!(error instanceof Conflict || isTooBig)) throw error;
      if (deletions.length === 1) return 0;
    }
  }
  const half = deletions.length >> 1;
  return (await deleteUnchanged(ctx, deletions.slice(0, half))) + (await deleteUnchanged(ctx, deletions.slice(half)));
}
