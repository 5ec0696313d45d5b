import { type Candidate, candidateFor } from "../../matching/candidate.ts";
import { diagnose } from "../../matching/explain/diagnosis.ts";
import type { Rulebook } from "../../matching/rulebook.ts";
import { quote } from "../../model/errors.ts";
import { poolsOf } from "../../model/pool-id.ts";
import type { Explanation } from "../../model/resources.ts";
import type { TicketRecord } from "../../model/ticket.ts";
import type { Caller } from "../../runtime/caller.ts";
import type { Context } from "../../runtime/context.ts";
import { currentTicket } from "../tickets/deadlines.ts";
import { oldestQueued } from "../tickets/sample.ts";
import { withSecrets } from "../tickets/secrets.ts";
import { reportTicket, visibleTo } from "../tickets/status.ts";

/** The oldest tickets of a pool, as read under a queue's settings at the time. */
interface Sample {
  rulebook: Rulebook;
  queued: Candidate[];
  complete: boolean;
}

const SAMPLE = 200;
const SAMPLE_CACHE_MS = 2000;
const MOST_POOLS_READ = 30;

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

/** Such as "this queue with region eu". */
function placeOf({ queue }: Rulebook, { members }: TicketRecord): string {
  const values = Object.keys(queue.partitionBy).map((key) => `${key} ${quote(String(members[0].properties[key]))}`);
  return values.length > 0 ? `this queue with ${values.join(" and ")}` : "this queue";
}

async function isAnyoneInAnotherPool(ctx: Context, { queue }: Rulebook, own: string): Promise<boolean> {
  const pools = poolsOf(queue).filter((pool) => pool !== own);
  await Promise.all(pools.slice(0, MOST_POOLS_READ).map((pool) => ctx.pools.read(pool)));
  return pools.some((pool) => ctx.pools.lineLength(pool) > 0);
}

export async function explainTicket(ctx: Context, ticketId: string, actor: Caller): Promise<Explanation> {
  const { ticket } = visibleTo(await currentTicket(ctx, ticketId), actor);
  const rulebook = await ctx.queues.require(ticket.mode);
  const aside = setAside(ticket, (await reportTicket(ctx, ticket)).position);
  const load = async (): Promise<Sample> => {
    const tickets = (await oldestQueued(ctx, ticket.pool, SAMPLE)).map((leader) => leader.ticket);
    const whole = await Promise.all(
      tickets.filter(({ pausedAt }) => pausedAt === undefined).map((each) => withSecrets(ctx, each)),
    );
    return { rulebook, queued: whole.map((each) => candidateFor(each, rulebook)), complete: tickets.length < SAMPLE };
  };
  const key = `sample:${ticket.pool}` as const;
  const maxAgeMs = ctx.cache.peek<Sample>(key)?.value.rulebook === rulebook ? SAMPLE_CACHE_MS : 0;
  const sample =
    aside?.cause === "finished"
      ? { rulebook, queued: [], complete: true }
      : (await ctx.cache.get(key, maxAgeMs, load)).value;

  const others = sample.queued.filter(({ players }) => players[0] !== ticket.members[0].id);
  const own = candidateFor(await withSecrets(ctx, ticket), sample.rulebook);
  const diagnosis = diagnose(
    own,
    others,
    sample.rulebook,
    ticket.finishedAt ?? ctx.clock.now(),
    placeOf(rulebook, ticket),
  );
  const explanation = { ticket_id: ticketId, ...diagnosis, sampled: others.length, complete: sample.complete };
  if (aside) return { ...explanation, ...aside, rule: null, waiting_helps: aside.cause === "waiting" };
  if (diagnosis.cause === "alone" && (await isAnyoneInAnotherPool(ctx, rulebook, ticket.pool))) {
    const summary = `${diagnosis.summary} The queue's partitionBy keeps you from those with other values, and waiting will not help.`;
    return { ...explanation, cause: "queue_rule", rule: "partitionBy", summary };
  }
  if (sample.complete) return explanation;
  return {
    ...explanation,
    summary: diagnosis.summary.replace(/\.$/, ` (judging by the oldest ${SAMPLE} tickets only).`),
  };
}
