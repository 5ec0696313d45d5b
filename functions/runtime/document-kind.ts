// A kind of stored document is declared once, beside its feature, and listed in `features/document-list.ts`. Cleanup, due
// work and erasure all loop over that list. `npm run generate` writes the indexes, the rules and the manual's table from it.

import { isDeepStrictEqual } from "node:util";
import type { Awaitable } from "../model/plugins.ts";
import type { Doc, Fields, Filter, Write } from "../store/store.ts";
import type { Context } from "./context.ts";
import type { DocumentShape } from "./document-shape.ts";

/**
 * What came of a document's falling due. "delete" asks the caller to delete it, which is done for many in one commit.
 * "removed" says that it is gone already, and "cancelled" that it was a match which had not begun in time.
 */
export type DueOutcome = "delete" | "removed" | "cancelled" | "kept";

/** Runs calls to the outside world, which may hang, without holding up the documents that are due next. */
export type RunInBackground = (calls: () => Promise<void>) => void;

export interface DueLifetime<Data> {
  /** For the manual. It completes "It is kept…". */
  kept: string;
  /** What happens once its `due_at` has come. */
  whenDue: "delete" | Handler<Data>["run"];
  /** The other documents that are deleted along with it. */
  companions?(doc: Doc<Data>): Write[];
  /** Set if it may be too urgent for cleanup. The pool that its field `ticker` names then runs it on time. */
  isPoolWork?: true;
  /**
   * Whether anyone is waiting on it. If not, the schedule looks for it only now and then while it finds none, so that a quiet
   * game costs less. By default, it is urgent unless it is only to be deleted.
   */
  isUrgent?(ctx: Context): boolean;
}

/** Written as a method, so that kinds with different fields can be in one list. */
interface Handler<Data> {
  run(ctx: Context, doc: Doc<Data>, runInBackground: RunInBackground): Promise<DueOutcome>;
}

/** `deletedWith` only describes it. The other document's `companions`, or the commit that deletes it, must do the deleting. */
export type Lifetime<Data> = "for ever" | DueLifetime<Data> | { deletedWith: string };

/** One player's erasure, as each kind of document is told of it. */
export interface Erasure {
  playerId: string;
  /** What stands where the id stood, in records that others still need. It is random, and so says nothing of the id. */
  alias: string;
  /** The matches that have just been found to name the player. */
  matchIds: Set<string>;
}

/** The documents that may name a player, and are not simply their own. */
export interface Mentions<Data> {
  /** Without it, the whole collection is read. That suits what lasts only while its players are online. */
  where?(playerId: string): Filter[];
  /** The writes that take the player out of one document. None, if it does not name them. */
  erase(ctx: Context, doc: Doc<Data>, erasure: Erasure): Awaitable<Write[]>;
  /** Where data is copied from one kind to another, the source must be erased before its copies. */
  order?: "first" | "last";
  /** Writes for the commit that ends the erasure. */
  afterwards?(ctx: Context, playerId: string): Write[];
}

export type PersonalData<Key, Data> =
  | "none"
  | ({
      /** For the manual. */
      holds: string;
    } & (
      | {
          /** The key of the player's own document, as the shape's `id` takes it. An erasure deletes that document. */
          ownKey(playerId: string): Key;
          mentions?: Mentions<Data>;
        }
      | { mentions: Mentions<Data> }
      // This too only describes what the other document's erasure does.
      | { erasedWith: string }
    ));

type IndexField<Data> = `${keyof Data & string}${"" | " descending" | " contains"}`;

interface Policy<Key, Data> {
  /** For the manual. It completes "There is one for each…". */
  oneFor: string;
  /** Each is a list of fields, as a query names them. The index that finds due documents need not be listed. */
  indexes?: IndexField<Data>[][];
  /** The condition under which a signed-in client may read one, in Firestore's rules. By default, no client may. */
  readableIf?: string;
  lifetime: Lifetime<Data>;
  personalData: PersonalData<Key, Data>;
}

export interface DocumentKind<Key = unknown, Data = Fields> extends DocumentShape<Key, Data>, Policy<Key, Data> {}

export function documentKind<Key, Data>(
  shape: DocumentShape<Key, Data>,
  policy: Policy<NoInfer<Key>, NoInfer<Data>>,
): DocumentKind<Key, Data> {
  return { ...shape, ...policy };
}

export const dueLifetimeOf = ({ lifetime }: DocumentKind): DueLifetime<Fields> | undefined =>
  typeof lifetime === "object" && "whenDue" in lifetime ? lifetime : undefined;

export const mentionsOf = ({ personalData }: DocumentKind): Mentions<Fields> | undefined =>
  personalData !== "none" && "mentions" in personalData ? personalData.mentions : undefined;

/** The write that makes these changes, unless the document has those values already. */
export function changesIfAny<Data extends object>(
  shape: Pick<DocumentShape<never, Data>, "rewrite">,
  doc: Doc<Data>,
  changes: Partial<Data>,
): Write[] {
  const changed = Object.entries(changes).filter(
    ([name, value]) => value !== undefined && !isDeepStrictEqual(value, doc.data[name as keyof Data]),
  );
  return changed.length > 0 ? [shape.rewrite(doc, Object.fromEntries(changed) as Partial<Data>)] : [];
}

/** A field of JSON text after an edit. Undefined if the text does not name the player, and so needs none. */
export function editedJson<Value>(
  text: string | null | undefined,
  { playerId }: Erasure,
  edit: (value: Value) => unknown,
): string | undefined {
  return text?.includes(JSON.stringify(playerId)) ? JSON.stringify(edit(JSON.parse(text))) : undefined;
}
