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
import { viewForServers } from "./teleport-errors.ts";
import { attemptTeleport } from "./teleports.ts";

const isFromPool = ({ rules }: MatchRecord): boolean => rules.allocator === "pool";

/** Does what a match has due that needs only the store: its deadlines, and taking a pool's server. */
export async function settleDue(ctx: Context, doc: Doc): Promise<MatchRecord> {
  const match = await changeMatch(ctx, doc.id, undefined, doc);
  return isFromPool(match) ? allocateIfDue(ctx, match) : match;
}

async function allocateIfDue(ctx: Context, match: MatchRecord): Promise<MatchRecord> {
  if (!isDue(match.allocation, ctx.clock.now())) return match;
  await attemptAllocation(ctx, match);
  return match.rules.teleports ? changeMatch(ctx, match.id) : match;
}

/** Makes the calls that a settled match has due: allocation, teleports and release. Any may hang, so nothing queues behind this. */
export async function makeDueCalls(ctx: Context, settled: MatchRecord): Promise<void> {
  const match = isFromPool(settled) ? settled : await allocateIfDue(ctx, settled);
  const now = ctx.clock.now();
  const teleports = match.teleports.filter(({ status, attempts }) => status === "pending" && isDue(attempts, now));
  await Promise.all(teleports.map(({ id }) => attemptTeleport(ctx, match.id, id)));
  if (isDue(match.release, now)) await attemptRelease(ctx, match.id);
}

export function deliverWebhook(ctx: Context, delivery: Doc): Promise<number | undefined> {
  return deliver(ctx, delivery, async ({ id, type, matchId }) => {
    const doc = await readMatchDoc(ctx, matchId);
    if (!doc) return undefined;
    const match = matchOf(doc);
    const event = presenceEvent(id, match, ctx.clock.now());
    return { ...event, type: type as MatchEvent["type"], match: await viewForServers(ctx, match) };
  });
}
