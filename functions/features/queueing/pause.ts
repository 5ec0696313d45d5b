import { isLive } from "../../model/ticket.ts";
import { Batch } from "../../runtime/batch.ts";
import type { Context } from "../../runtime/context.ts";
import { retrying } from "../../runtime/retry.ts";
import { commitAndSchedule } from "../../runtime/scheduler.ts";
import { applyTicketDeadline } from "../tickets/deadlines.ts";
import { asLeaderOf, readPlayer } from "../tickets/player-document.ts";
import { revised, saveTicket } from "../tickets/save.ts";

/**
 * Pauses or resumes the ticket that a player added over a socket. A matched one is marked too, so that it comes back
 * paused if its match falls through.
 */
export function setPaused(ctx: Context, playerId: string, paused: boolean): Promise<void> {
  return retrying(ctx, async () => {
    const player = await readPlayer(ctx, playerId);
    const own =
      player.status === "idle" || player.ticketId === undefined ? undefined : asLeaderOf(player, player.ticketId);
    if (!own?.ticket.overSocket || paused === (own.ticket.pausedAt !== undefined)) return;
    const leader = await applyTicketDeadline(ctx, own);
    if (leader !== own) return;
    const batch = new Batch(ctx);
    const { ticket } = leader;
    const gone = isLive(ticket) ? [] : ticket.members.map(({ id }) => id);
    saveTicket(ctx, batch, leader, revised(ticket, { pausedAt: paused ? batch.now : undefined }), { gone });
    await commitAndSchedule(ctx, batch);
  });
}
