import { type MatchRecord, playersIn } from "../../model/match.ts";
import { playersOf, type TicketRecord } from "../../model/ticket.ts";
import type { Batch } from "../../runtime/batch.ts";
import { readLeader } from "../tickets/player-document.ts";
import { revised, saveTicket } from "../tickets/save.ts";
import type { Requeue } from "./lifecycle.ts";

const MOST_SERVER_RETURNS = 3;

function afterFallingThrough(
  ticket: TicketRecord,
  match: MatchRecord,
  requeue: Requeue,
  now: number,
  timeoutSeconds: number | undefined,
): TicketRecord {
  const [present, members, { reason }] = [playersIn(match), playersOf(ticket), match];
  if (members.some((id) => !present.includes(id))) return revised(ticket, { status: "left", reason, finishedAt: now });
  if (members.some((id) => requeue.blamed.includes(id)))
    return revised(ticket, { status: "expired", reason, finishedAt: now });
  const serverReturns = (ticket.serverReturns ?? 0) + (requeue.forWantOfServer ? 1 : 0);
  if (serverReturns > MOST_SERVER_RETURNS)
    return revised(ticket, { status: "expired", reason: "no_server", matchId: undefined, finishedAt: now });
  if (timeoutSeconds === undefined)
    return revised(ticket, { status: "expired", reason: "queue_removed", matchId: undefined, finishedAt: now });
  return revised(ticket, {
    status: "queued",
    reason,
    matchId: undefined,
    finishedAt: undefined,
    expiresAt: now + timeoutSeconds * 1000,
    returns: (ticket.returns ?? 0) + 1,
    serverReturns,
    pausedAt: ticket.pausedAt === undefined ? undefined : now,
  });
}

/** Sends a cancelled match's blameless tickets back to their old places, and ends the rest. Returns whom it wrote. */
export async function requeueTickets(
  batch: Batch,
  match: MatchRecord,
  held: string[],
  requeue: Requeue,
): Promise<string[]> {
  const { ctx } = batch;
  const rules = await ctx.queues.find(match.mode);
  const leaders = await Promise.all(match.tickets.map(({ id }) => readLeader(ctx, id)));
  return leaders.flatMap((leader) => {
    // A leader who left earlier may have moved on, and is then not to be touched.
    if (!leader || leader.ticketId !== leader.ticket.id || leader.ticket.matchId !== match.id) return [];
    const members = playersOf(leader.ticket);
    const ticket = afterFallingThrough(leader.ticket, match, requeue, batch.now, rules?.queue.timeoutSeconds);
    saveTicket(batch, leader, ticket, { gone: members.filter((id) => !held.includes(id)), versions: match.version });
    return members;
  });
}
