// What players and servers ask of a match.

import { MusterError } from "../../basics/errors.ts";
import { hostingOf } from "../../model/hosting.ts";
import { holds, isFinished, type MatchRecord, type MatchStatus, playersIn } from "../../model/match.ts";
import type { Match } from "../../model/resources.ts";
import { asPlayer, type Caller } from "../../runtime/caller.ts";
import type { Context } from "../../runtime/context.ts";
import { matchFor, requireSeat, requireServerOrHost } from "./access.ts";
import { awaitsHost, blame } from "./blame.ts";
import { changeMatch, type Edit } from "./change.ts";
import { cancel, type DropOptions, drop, move, note } from "./lifecycle.ts";
import { recordRanks } from "./results.ts";

/** An edit that only a server, or the host in its stead, may make. */
export async function asServer(ctx: Context, id: string, actor: Caller, edit: Edit): Promise<Match> {
  const match = await changeMatch(ctx, id, (change) => {
    requireServerOrHost(change.match, actor);
    return edit(change);
  });
  return matchFor(ctx, match, actor);
}

export const isAwaitingReady = ({ status, allReady }: MatchRecord): boolean => status === "forming" && !allReady;

export function moveMatch(
  ctx: Context,
  id: string,
  actor: Caller,
  to: Extract<MatchStatus, "starting" | "active">,
): Promise<Match> {
  return asServer(ctx, id, actor, (change) => {
    const { match } = change;
    if (to === "starting" && match.status === "active" && match.ranThroughStarting) return;
    if (to === "starting" && actor.role === "player" && isAwaitingReady(match))
      throw new MusterError("invalid_transition", "Not everyone is ready, and only a server may skip a ready check.", {
        match_id: id,
      });
    move(change, to);
    if (to === "starting" && match.rules.autoStart && hostingOf(match).serverFrom === "nowhere")
      match.ranThroughStarting = true;
  });
}

export async function endMatch(
  ctx: Context,
  id: string,
  actor: Caller,
  ranks?: Record<string, number>,
): Promise<Match> {
  if (ranks && Object.keys(ranks).length > 0 && actor.role === "player")
    throw new MusterError("forbidden", "ranks: only a server may report a result.");
  return asServer(ctx, id, actor, async (change) => {
    const stillHeld = isFinished(change.match) ? [] : playersIn(change.match);
    const wasNeverHosted = change.match.status === "active" && awaitsHost(change.match) && !change.match.lostHost;
    if (actor.role === "player" && wasNeverHosted && stillHeld.length > 1)
      blame(change, [actor.playerId], "host_dodged");
    if (!(ranks && change.match.takesResult)) move(change, "ended");
    if (ranks) await recordRanks(change, ranks, stillHeld);
  });
}

export function cancelMatch(
  ctx: Context,
  id: string,
  actor: Caller,
  { reason = "cancelled", requeue = false },
): Promise<Match> {
  return asServer(ctx, id, actor, (change) => {
    const { match } = change;
    // Otherwise a host would have a free way to dodge, and to void a match that they are losing.
    const isHostGivingUp = actor.role === "player" && !isFinished(match);
    if (isHostGivingUp) {
      blame(change, [actor.playerId], "player_left");
      note(change, `host_cancelled: ${actor.playerId}`);
      if (match.status === "active") match.takesResult = true;
    }
    // A host who gives up during the ready check has only declined it, and must not cost the others their places.
    const hasDeclined = isHostGivingUp && isAwaitingReady(match) && !requeue;
    const offenders = match.seats.flatMap(({ player, fault }) => (fault ? player : []));
    const blamed = match.rules.cooldowns || hasDeclined ? offenders : [];
    cancel(change, reason, requeue || hasDeclined ? { blamed, forWantOfServer: false, isByRequest: true } : undefined);
  });
}

export async function leaveMatch(ctx: Context, id: string, playerId: string, options?: DropOptions): Promise<Match> {
  const match = await changeMatch(ctx, id, (change) => {
    requireSeat(change.match, asPlayer(playerId));
    if (holds(change.match, playerId)) drop(change, [playerId], "player_left", options);
  });
  return matchFor(ctx, match, asPlayer(playerId));
}

export function requireUnfinished({ id, status }: MatchRecord, attempt: string): void {
  if (isFinished({ status }))
    throw new MusterError("invalid_transition", `This match is ${status}, so ${attempt}.`, { match_id: id });
}

export function setBackfill(ctx: Context, id: string, actor: Caller, { wanted }: { wanted: boolean }): Promise<Match> {
  return asServer(ctx, id, actor, (change) => {
    const { match } = change;
    if (wanted && match.isPrivate)
      throw new MusterError("forbidden", "A match that a lobby started is private, and takes nobody from the queue.");
    if (wanted && !match.backfill && match.status !== "active") {
      throw new MusterError(
        "invalid_transition",
        `This match is ${match.status}, and only an active one can be backfilled.`,
        { match_id: id },
      );
    }
    if (wanted === (match.backfill ?? false)) return;
    match.backfill = wanted || undefined;
    note(change, wanted ? "backfill started" : "backfill stopped");
  });
}

/**
 * Takes players out at once, since the first to leave might cancel the match and send the others back to its queue.
 * Only the `answerable` asked to go.
 */
export async function leaveTogether(
  ctx: Context,
  id: string,
  playerIds: string[],
  answerable = playerIds,
): Promise<void> {
  await changeMatch(ctx, id, (change) => {
    const held = playerIds.filter((player) => holds(change.match, player));
    if (held.length > 0) drop(change, held, "player_left", { answerable });
  });
}
