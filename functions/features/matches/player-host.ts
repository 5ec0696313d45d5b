// What a player who hosts a match must do, and may do, beyond standing in for its server.
import { MusterError } from "../../basics/errors.ts";
import { hostingOf } from "../../model/hosting.ts";
import type { MatchRecord } from "../../model/match.ts";
import { holds, hostOf } from "../../model/match.ts";
import type { Match } from "../../model/resources.ts";
import { Batch } from "../../runtime/batch.ts";
import { asPlayer } from "../../runtime/caller.ts";
import type { Context } from "../../runtime/context.ts";
import { retrying } from "../../runtime/retry.ts";
import { commitAndSchedule } from "../../runtime/scheduler.ts";
import { matchFor, requireSeat } from "./access.ts";
import { areOpponents, blame } from "./blame.ts";
import { applyEdit, changeMatch } from "./change.ts";
import { drop, renewHost } from "./lifecycle.ts";
import { found, matchDocument, matchWrite } from "./match-document.ts";
import { isAwaitingReady } from "./moves.ts";

/** Any player may send one, and only the host's counts. The match keeps its version, so that nobody is woken. */
export function beatAsHost(ctx: Context, id: string, playerId: string): Promise<Match> {
  return retrying(ctx, async () => {
    const { doc, match } = await applyEdit(ctx, new Batch(ctx), found(await matchDocument.read(ctx, id)));
    requireSeat(match, asPlayer(playerId));
    if (match.hostBy?.player === playerId) {
      const batch = new Batch(ctx);
      renewHost({ match, now: batch.now });
      batch.writes.push(matchWrite(batch, match, doc.revision));
      await commitAndSchedule(ctx, batch);
    }
    return matchFor(ctx, match, asPlayer(playerId));
  });
}

function noteKick(match: MatchRecord, hostId: string, playerId: string): void {
  const host = match.seats.find(({ player }) => player === hostId);
  const kicked = match.seats.find(({ player }) => player === playerId);
  if (host && kicked && areOpponents(match, host, kicked)) host.hasKicked = true;
}

/** Not in a rated match, where a host could remove whoever was beating them. */
export async function removeAsHost(ctx: Context, id: string, hostId: string, playerId: string): Promise<Match> {
  const match = await changeMatch(ctx, id, (change) => {
    const { rules, isPrivate } = change.match;
    if (hostOf(change.match) !== hostId || rules.ratings || !(hostingOf(change.match).hostMayKick || isPrivate))
      throw new MusterError(
        "forbidden",
        "player_id: only a server may act for another player, or the host of an unrated match that players host or a lobby started.",
      );
    if (!holds(change.match, playerId)) return;
    if (isAwaitingReady(change.match) && !isPrivate)
      throw new MusterError("invalid_transition", "Nobody can be removed until the ready check is over.", {
        match_id: id,
      });
    noteKick(change.match, hostId, playerId);
    drop(change, [playerId], "kicked");
    if (change.match.status !== "cancelled" || isPrivate) return;
    blame(change, [hostId], "host_dodged");
    if (rules.cooldowns) change.requeue?.blamed.push(hostId);
  });
  return matchFor(ctx, match, asPlayer(hostId));
}
