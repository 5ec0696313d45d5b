import { MusterError } from "../../model/errors.ts";
import type { Ticket } from "../../model/resources.ts";
import { isLive } from "../../model/ticket.ts";
import { Batch } from "../../runtime/batch.ts";
import { asPlayer, type Caller } from "../../runtime/caller.ts";
import type { Context } from "../../runtime/context.ts";
import { retrying } from "../../runtime/retry.ts";
import { currentTicket } from "../tickets/deadlines.ts";
import { readPlayer } from "../tickets/player-document.ts";
import { revised, saveTicket, viewOf } from "../tickets/save.ts";
import { visibleTo } from "../tickets/status.ts";

/** Ends a ticket, for its whole party. */
export function leaveTicket(ctx: Context, ticketId: string, actor: Caller, reason = "cancelled"): Promise<Ticket> {
  return retrying(ctx, async () => {
    const leader = visibleTo(await currentTicket(ctx, ticketId), actor);
    const { ticket } = leader;
    if (ticket.status === "matched") {
      const message = `This ticket is already in match ${ticket.matchId}. Leave the match instead.`;
      throw new MusterError("already_matched", message, { ticket_id: ticketId, match_id: ticket.matchId });
    }
    if (!isLive(ticket)) return viewOf(ctx, ticket);
    const batch = new Batch(ctx);
    const left = revised(ticket, { status: "left", reason, finishedAt: batch.now });
    saveTicket(ctx, batch, leader, left);
    await batch.commit();
    return viewOf(ctx, left);
  });
}

/** Leaves whichever queue the player is in; null if none. */
export async function leaveQueue(ctx: Context, playerId: string, reason?: string): Promise<Ticket | null> {
  const { status, ticketId } = await readPlayer(ctx, playerId);
  if (status === "idle" || status === "playing" || ticketId === undefined) return null;
  return leaveTicket(ctx, ticketId, asPlayer(playerId), reason).catch((error) => {
    // It ended, and its leader queued again, between the two reads.
    if (error instanceof MusterError && error.code === "not_found") return null;
    throw error;
  });
}
