import type { MatchRecord } from "../../model/match.ts";
import type { MatchEvent } from "../../model/resources.ts";
import type { Context } from "../../runtime/context.ts";
import { presenceEvent } from "../../runtime/events/describe.ts";
import { deliver } from "../../runtime/events/webhooks.ts";
import type { Doc } from "../../store/store.ts";
import { attemptAllocation, attemptRelease } from "./allocation.ts";
import { isDue } from "./attempts.ts";
import { changeMatch } from "./change.ts";
import { matchOf, readMatchDoc } from "./match-document.ts";
import { attemptTeleport } from "./teleports.ts";

/** Does whatever a match has due: its deadlines, then allocation, teleports and release. */
export async function runDue(ctx: Context, doc: Doc): Promise<MatchRecord> {
  let match = await changeMatch(ctx, doc.id, undefined, doc);
  if (isDue(match.allocation, ctx.clock.now())) {
    await attemptAllocation(ctx, match);
    if (match.rules.teleports) match = await changeMatch(ctx, doc.id);
  }
  const now = ctx.clock.now();
  const teleports = match.teleports.filter(({ status, attempts }) => status === "pending" && isDue(attempts, now));
  await Promise.all(teleports.map(({ id }) => attemptTeleport(ctx, doc.id, id)));
  if (isDue(match.release, now)) await attemptRelease(ctx, doc.id);
  return match;
}

export function deliverWebhook(ctx: Context, delivery: Doc): Promise<void> {
  return deliver(ctx, delivery, async ({ id, type, matchId }) => {
    const doc = await readMatchDoc(ctx, matchId);
    return doc && { ...presenceEvent(id, matchOf(doc), ctx.clock.now()), type: type as MatchEvent["type"] };
  });
}
