// What a player who hosts a match must do, and may do, beyond standing in for its server.
import { MusterError } from "../../model/errors.ts";
import { holds, hostOf } from "../../model/match.ts";
import type { Match } from "../../model/resources.ts";
import { Batch } from "../../runtime/batch.ts";
import { asPlayer } from "../../runtime/caller.ts";
import type { Context } from "../../runtime/context.ts";
import { retrying } from "../../runtime/retry.ts";
import { matchFor, requireSeat } from "./access.ts";
import type { Change } from "./change.ts";
import { applyEdit, changeMatch } from "./change.ts";
import { drop, renewHost } from "./lifecycle.ts";
import { found, matchWrite, readMatchDoc } from "./match-document.ts";
import { isAwaitingReady } from "./moves.ts";

/** Any player may send one, and only the host's counts. The match keeps its version, so that nobody is woken. */
export function beatAsHost(ctx: Context, id: string, playerId: string): Promise<Match> {
  return retrying(ctx, async () => {
    const { doc, match } = await applyEdit(ctx, new Batch(ctx), found(await readMatchDoc(ctx, id)));
    requireSeat(match, asPlayer(playerId));
    if (match.hostBy?.player === playerId) {
      const batch = new Batch(ctx);
      renewHost({ match, now: batch.now });
      batch.writes.push(matchWrite(batch, match, doc.revision));
      await batch.commit();
    }
    return matchFor(ctx, match, asPlayer(playerId));
  });
}

function blameHostForCancelling({ match, requeue }: Change, hostId: string): void {
  for (const seat of match.seats) if (seat.player === hostId) seat.fault = "dodge";
  if (match.rules.cooldowns) requeue?.blamed.push(hostId);
}

/** Not in a rated match, where a host could remove whoever was beating them. */
export async function removeAsHost(ctx: Context, id: string, hostId: string, playerId: string): Promise<Match> {
  const match = await changeMatch(ctx, id, (change) => {
    const { rules, isPrivate } = change.match;
    if (hostOf(change.match) !== hostId || rules.ratings || !(rules.allocator === "host" || isPrivate))
      throw new MusterError(
        "forbidden",
        "player_id: only a server may act for another player, or the host of an unrated match that players host or a lobby started.",
      );
    if (!holds(change.match, playerId)) return;
    if (isAwaitingReady(change.match) && !isPrivate)
      throw new MusterError("invalid_transition", "Nobody can be removed until the ready check is over.", {
        match_id: id,
      });
    drop(change, [playerId], "kicked");
    // Otherwise removing an opponent would be a free way to dodge them.
    if (change.match.status === "cancelled" && !isPrivate) blameHostForCancelling(change, hostId);
  });
  return matchFor(ctx, match, asPlayer(hostId));
}
