import { type Candidate, candidateFor } from "../../matching/candidate.ts";
import { diagnose } from "../../matching/diagnosis.ts";
import type { Explanation } from "../../model/resources.ts";
import { levelOf, type TicketRecord } from "../../model/ticket.ts";
import type { Caller } from "../../runtime/caller.ts";
import type { Context } from "../../runtime/context.ts";
import { currentTicket } from "../tickets/deadlines.ts";
import { oldestQueued } from "../tickets/sample.ts";
import { reportTicket, visibleTo } from "../tickets/status.ts";

const SAMPLE = 200;
const SAMPLE_CACHE_MS = 2000;

/** The cause, for a ticket that matching is not looking at. */
function setAside(ticket: TicketRecord, position: number | null): Pick<Explanation, "cause" | "summary"> | undefined {
  const { status, members } = ticket;
  if (status === "matched") return { cause: "finished", summary: "This ticket has found its match." };
  if (status === "left" || status === "expired")
    return { cause: "finished", summary: `This ticket has ${status === "left" ? "left the queue" : "expired"}.` };
  if (ticket.pausedAt !== undefined)
    return { cause: "paused", summary: "This ticket is paused until its player reconnects." };
  if (status === "waiting")
    return { cause: "waiting", summary: `The main queue is full, and this ticket is number ${position} in line.` };
  if (status === "queued") return undefined;
  return {
    cause: "inviting",
    summary: `The party is waiting for ${members.filter(({ invited }) => invited).length} of its members to accept.`,
  };
}

export async function explainTicket(ctx: Context, ticketId: string, actor: Caller): Promise<Explanation> {
  const { ticket } = visibleTo(await currentTicket(ctx, ticketId), actor);
  const rules = await ctx.queues.require(ticket.mode);
  const aside = setAside(ticket, (await reportTicket(ctx, ticket)).position);
  const load = async (): Promise<{ queued: Candidate[]; complete: boolean }> => {
    const tickets = (await oldestQueued(ctx, ticket.pool, SAMPLE)).map((leader) => leader.ticket);
    const queued = tickets.filter(({ pausedAt }) => pausedAt === undefined).map((each) => candidateFor(each, rules));
    return { queued, complete: tickets.length < SAMPLE };
  };
  const { queued, complete } =
    aside?.cause === "finished"
      ? { queued: [], complete: true }
      : (await ctx.cache.get(`sample:${ticket.pool}`, SAMPLE_CACHE_MS, load)).value;

  const now = ctx.clock.now();
  const asOf = (time: number, candidate: Candidate): Candidate => ({
    ...candidate,
    level: levelOf(time - candidate.queuedAt, rules.tickIntervalMs),
  });
  const others = queued.filter(({ players }) => players[0] !== ticket.members[0].id).map((each) => asOf(now, each));
  const diagnosis = {
    ...diagnose(asOf(ticket.finishedAt ?? now, candidateFor(ticket, rules)), others, rules, now),
    ...aside,
  };
  const summary =
    complete || aside
      ? diagnosis.summary
      : diagnosis.summary.replace(/\.$/, ` (judging by the oldest ${SAMPLE} tickets only).`);
  return { ticket_id: ticketId, ...diagnosis, summary, sampled: others.length, complete };
}
