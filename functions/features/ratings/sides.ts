// Sides that differ, such as one monster against four hunters, are not an even bet even between equal players. What
// each kind of side is worth is learnt from results, so that its players are neither credited nor blamed for it.
import type { Batch } from "../../runtime/batch.ts";
import type { Context } from "../../runtime/context.ts";
import { documentKind } from "../../runtime/document-kind.ts";
import { documentShape, field } from "../../runtime/document-shape.ts";
import { documentId } from "../../store/documents.ts";

export const advantageDocument = documentKind(
  documentShape({
    collection: "muster_ratings",
    id: (name: string) => `side.${name}`,
    // A player's rating has one dot in its id, and this has two.
    idPattern: /^side\.[^.]+\./,
    fields: { advantage: field.number, results: field.number },
  }),
  { oneFor: "Mode, and kind and size of team: its advantage", lifetime: "for ever", personalData: "none" },
);

/** How fast an advantage is learnt, as the deviation of a player would say it, in openskill's units. */
export const ADVANTAGE_SIGMA = 2;
/** Every result would write to the same document. So after this many, only a share of them do. */
const LEARNT_AFTER = 1000;
const SHARE_ONCE_LEARNT = 0.05;

export interface Advantage {
  id: string;
  /** In openskill's units. */
  mu: number;
  results: number;
}

export async function readAdvantage(ctx: Context, mode: string, kind: string): Promise<Advantage> {
  const id = `${documentId(mode)}.${documentId(kind)}`;
  const { advantage = 0, results = 0 } = (await advantageDocument.read(ctx, id))?.data ?? {};
  return { id, mu: advantage, results };
}

/** `changes` has one for each side. They are added, which commutes, so results never retry against each other. */
export function saveAdvantages(ctx: Context, batch: Batch, changes: { advantage: Advantage; by: number }[]): void {
  const isLearnt = changes.every(({ advantage }) => advantage.results >= LEARNT_AFTER);
  if (isLearnt && ctx.random() >= SHARE_ONCE_LEARNT) return;
  for (const [id, sides] of Map.groupBy(changes, ({ advantage }) => advantage.id)) {
    const increment = sides.reduce((sum, { by }) => sum + by, 0);
    batch.writes.push(advantageDocument.merge(id, { advantage: { increment }, results: { increment: 1 } }));
  }
}
