import { MusterError, quote } from "../../basics/errors.ts";
import { holds } from "../../model/match.ts";
import { isLive } from "../../model/ticket.ts";
import type { Context } from "../../runtime/context.ts";
import { changeMatch } from "../matches/change.ts";
import { applyTicketDeadline } from "../tickets/deadlines.ts";
import { asLeaderOf, type PlayerRecord, readLeader, readPlayer } from "../tickets/player-document.ts";

/** A player as they stand once whatever holds them has had its overdue deadlines applied. May throw `Conflict`. */
export async function currentPlayer(ctx: Context, id: string): Promise<PlayerRecord> {
  const player = await readPlayer(ctx, id);
  if (player.status === "idle" || player.ticketId === undefined) return player;
  if (player.matchId !== undefined)
    return holds(await changeMatch(ctx, player.matchId), id) ? player : readPlayer(ctx, id);
  const leader = asLeaderOf(player, player.ticketId) ?? (await readLeader(ctx, player.ticketId));
  return leader && isLive((await applyTicketDeadline(ctx, leader)).ticket) ? player : readPlayer(ctx, id);
}

/** Refuses a player who is in a queue or a match. `discreet` is for a caller who is neither them nor a server. */
export function requireIdle({ id, status, ticketId, matchId }: PlayerRecord, { discreet = false } = {}): void {
  if (status === "idle") return;
  const code = status === "playing" ? "already_in_match" : "already_queued";
  if (discreet)
    throw new MusterError(code, `${quote(id)} is already in a ${status === "playing" ? "match" : "queue"}.`, {
      player_id: id,
    });
  if (status === "playing") {
    throw new MusterError(code, `${quote(id)} is in match ${matchId}. Leave it first, or send leave_match: true.`, {
      player_id: id,
      match_id: matchId,
    });
  }
  throw new MusterError(code, `${quote(id)} already has ticket ${ticketId}. Leave that queue first.`, {
    player_id: id,
    ticket_id: ticketId,
  });
}
