import type { TicketRecord } from "../../model/ticket.ts";
import type { Context } from "../../runtime/context.ts";
import { lapsedBy } from "./deadlines.ts";
import type { PlayerRecord } from "./player-document.ts";
import { readLeader } from "./player-document.ts";

/** The tickets that invite a player, and that they can still accept. */
export async function openInvitations(ctx: Context, { invitations }: PlayerRecord): Promise<TicketRecord[]> {
  const open = invitations.map(async (ticketId) => {
    const ticket = (await readLeader(ctx, ticketId))?.ticket;
    return ticket?.status === "inviting" && !(await lapsedBy(ctx, ticket, ctx.clock.now())) ? ticket : [];
  });
  return (await Promise.all(open)).flat();
}
