import { hash } from "node:crypto";
import type { Rules } from "../../matching/rulebook.ts";
import { MusterError } from "../../model/errors.ts";
import { canonicalJson } from "../../model/json.ts";
import { poolFor } from "../../model/pool-id.ts";
import type { TicketRequest } from "../../model/requests.ts";
import type { Ticket } from "../../model/resources.ts";
import { isLive, type Member, type Members, type TicketRecord, ticketIdFor } from "../../model/ticket.ts";
import { Batch } from "../../runtime/batch.ts";
import type { Context } from "../../runtime/context.ts";
import { retrying } from "../../runtime/retry.ts";
import { Conflict } from "../../store/store.ts";
import { leaveTogether } from "../matches/moves.ts";
import { currentPlayer, requireIdle } from "../players/availability.ts";
import { admit } from "../tickets/admit.ts";
import { saveTicket, viewOf } from "../tickets/save.ts";
import { reportTicket } from "../tickets/status.ts";
import { partyOf, requireMatchable, vetted, withRating } from "./vetting.ts";

export interface Submission {
  playerId: string;
  request: TicketRequest;
  fromServer: boolean;
  idempotencyKey?: string;
  overSocket?: boolean;
}

type Contents = Pick<TicketRecord, "pool" | "members" | "query" | "metadata" | "latencies">;

function fingerprintOf({
  mode,
  members,
  query,
  metadata,
  latencies,
}: Omit<Contents, "pool" | "members"> & { mode: string; members: Member[] }): string {
  return hash("sha256", canonicalJson([mode, members, query, metadata, latencies]), "base64url").slice(0, 16);
}

async function contentsOf(
  ctx: Context,
  rules: Rules,
  { playerId, request, fromServer }: Submission,
  party: Member[],
): Promise<Contents> {
  const { mode, properties = {}, query = "", metadata = {}, latencies } = request;
  if (!fromServer && party.some((member) => Object.keys(member.properties).length > 0)) {
    throw new MusterError(
      "forbidden",
      "party: only a server may give other members' properties. List their ids; each sends their own on accepting.",
    );
  }
  const draft = await vetted(ctx, {
    action: "join",
    playerId,
    mode,
    properties,
    query,
    metadata,
    latencies,
    party: party.map(({ id }) => id),
    fromServer,
  });
  const others =
    fromServer || rules.queue.trustParties ? party : party.map((member): Member => ({ ...member, invited: true }));
  let members: Members = [{ id: playerId, properties: draft.properties }, ...others];
  requireMatchable(members, rules);
  const pool = poolFor(rules.queue, draft.properties);
  if (rules.queue.ratings)
    members = (await Promise.all(members.map((member) => withRating(ctx, rules, member)))) as Members;
  return { pool, members, query: draft.query, metadata: draft.metadata, latencies: draft.latencies };
}

/** Makes a ticket, or returns the one that this same request already made. */
export async function submitTicket(
  ctx: Context,
  submission: Submission,
): Promise<{ ticket: Ticket; created: boolean }> {
  const { playerId, request, fromServer, idempotencyKey } = submission;
  const { mode, properties = {}, query = "", metadata = {}, latencies, leave_match } = request;
  const rules = await ctx.queues.require(mode);
  const party = partyOf(playerId, request);
  const asked = { mode, members: [{ id: playerId, properties }, ...party], query, metadata, latencies };
  // A ticket that stays just as it was asked for is its own record of the request.
  const mayDiffer = party.length > 0 || rules.queue.ratings || ctx.settings.beforeTicket !== undefined;
  // Each attempt has an id of its own, so that one which landed unseen, and has since ended, is never brought back.
  const attempted: string[] = [];
  let contents: Contents | undefined;

  return retrying(ctx, async () => {
    const leader = await currentPlayer(ctx, playerId);
    const last = leader.ticket;
    const repeats =
      last && (attempted.includes(last.id) || (idempotencyKey !== undefined && last.idempotencyKey === idempotencyKey));
    if (last && (repeats || (isLive(last) && (last.fingerprint ?? fingerprintOf(last)) === fingerprintOf(asked)))) {
      return { ticket: await reportTicket(ctx, last), created: attempted.includes(last.id) };
    }
    contents ??= await contentsOf(ctx, rules, submission, party);
    const others = await Promise.all(party.map((member) => currentPlayer(ctx, member.id)));
    const claimed = [leader, ...others.filter((_, index) => !contents?.members[index + 1]?.invited)];
    // After a commit has been tried, a match that holds them is one formed since, and not the one they asked to leave.
    const leaving = claimed.filter(
      (player) =>
        leave_match && attempted.length === 0 && player.status === "playing" && (fromServer || player === leader),
    );
    for (const player of claimed)
      if (!leaving.includes(player)) requireIdle(player, { discreet: !fromServer && player !== leader });
    const place = await admit(ctx, rules.queue, contents.pool);
    if (leaving.length > 0) {
      const playerIds = leaving.map(({ id }) => id);
      for (const matchId of new Set(leaving.map((player) => player.matchId as string)))
        await leaveTogether(ctx, matchId, playerIds);
      throw new Conflict("Read the players again");
    }

    const batch = new Batch(ctx);
    const ticket: TicketRecord = {
      id: ticketIdFor(ctx.newId(), playerId),
      version: 1,
      mode,
      status: claimed.length <= party.length ? "inviting" : place.status,
      pool: contents.pool,
      members: contents.members,
      query: contents.query,
      metadata: contents.metadata,
      latencies: contents.latencies,
      createdAt: place.queuedAt,
      queuedAt: place.queuedAt,
      order: place.order,
      expiresAt: place.expiresAt,
      fingerprint: mayDiffer ? fingerprintOf(asked) : undefined,
      idempotencyKey,
      overSocket: submission.overSocket || undefined,
    };
    saveTicket(ctx, batch, leader, ticket, { newcomers: others });
    attempted.push(ticket.id);
    await batch.commit();
    return { ticket: viewOf(ctx, ticket), created: true };
  });
}
