import { candidateFor } from "../matching/candidate.ts";
import { diagnose } from "../matching/diagnosis.ts";
import type { Explanation } from "../model/resources.ts";
import { levelOf, type TicketRecord } from "../model/ticket.ts";
import type { Context } from "../queues/context.ts";
import { currentTicket } from "./deadlines.ts";
import { oldestQueued } from "./sample.ts";
import { reportTicket, visibleTo } from "./status.ts";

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

export async function explainTicket(ctx: Context, ticketId: string, actor: string | undefined): Promise<Explanation> {
  const { ticket } = visibleTo(await currentTicket(ctx, ticketId), actor);
  const rules = await ctx.queues.require(ticket.mode);
  const aside = setAside(ticket, (await reportTicket(ctx, ticket)).position);
  const load = async (): Promise<TicketRecord[]> =>
    (await oldestQueued(ctx, ticket.pool, SAMPLE)).map((leader) => leader.ticket);
  const sample =
    aside?.cause === "finished" ? [] : (await ctx.cache.get(`sample:${ticket.pool}`, SAMPLE_CACHE_MS, load)).value;

  const now = ctx.clock.now();
  const candidate = (each: TicketRecord) => ({
    ...candidateFor(each, rules),
    level: levelOf((each.finishedAt ?? now) - each.queuedAt, rules.tickIntervalMs),
  });
  const others = sample.filter(
    ({ members, pausedAt }) => members[0].id !== ticket.members[0].id && pausedAt === undefined,
  );
  const diagnosis = { ...diagnose(candidate(ticket), others.map(candidate), rules, now), ...aside };
  const complete = sample.length < SAMPLE;
  const summary =
    complete || aside
      ? diagnosis.summary
      : diagnosis.summary.replace(/\.$/, ` (judging by the oldest ${SAMPLE} tickets only).`);
  return { ticket_id: ticketId, ...diagnosis, summary, sampled: others.length, complete };
}
