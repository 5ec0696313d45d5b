// Readying and arriving are written with no precondition. One that was on its way during an erasure would put the player's
// id back in the match, so the match is looked at once more.

import type { MatchRecord } from "../../model/match.ts";
import type { Context } from "../../runtime/context.ts";
import { documentKind } from "../../runtime/document-kind.ts";
import { DUE_FIELDS, documentShape, dueAt } from "../../runtime/document-shape.ts";
import type { Write } from "../../store/store.ts";
import { matchDocument, matchOf } from "./match-document.ts";

/** No commit lands this long after it was sent. */
const LATEST_MS = 60_000;
const ID_PREFIX = "roll_calls_";

const secondLookDocument = documentShape({
  collection: "muster_work",
  id: (matchId: string) => ID_PREFIX + matchId,
  idPattern: /^roll_calls_/,
  fields: DUE_FIELDS,
});

/** For the commit that erases a player from a match. One that finished long ago takes no more roll calls. */
export function secondLookAt(ctx: Context, { id, finishedAt = Infinity }: MatchRecord): Write[] {
  const now = ctx.clock.now();
  return finishedAt > now - LATEST_MS ? [secondLookDocument.set(id, dueAt(ctx, now + LATEST_MS))] : [];
}

async function removeUnseated(ctx: Context, matchId: string): Promise<void> {
  const doc = await matchDocument.read(ctx, matchId);
  if (!doc) return;
  const { seats, ready, joined } = matchOf(doc);
  const unseated = [...ready, ...joined].filter((id) => !seats.some(({ player }) => player === id));
  if (unseated.length > 0)
    await ctx.store.commit([
      matchDocument.update(matchId, { ready: { remove: unseated }, joined: { remove: unseated } }),
    ]);
}

export const secondLookKind = documentKind(secondLookDocument, {
  oneFor: "Recent match from which a player has just been erased",
  lifetime: {
    kept: "For a minute",
    async whenDue(ctx, { id }) {
      await removeUnseated(ctx, id.slice(ID_PREFIX.length));
      return "delete";
    },
  },
  personalData: "none",
});
