// What a request goes through before it becomes a ticket: the studio's hook, ratings, and the queue's own demands.
import { z } from "zod";
import { choicesOf } from "../../matching/candidate.ts";
import { parseQuery } from "../../matching/query/parse.ts";
import type { Rules } from "../../matching/rulebook.ts";
import { assignRoles, roleMaskOf } from "../../matching/rules/roles.ts";
import { MusterError, quote } from "../../model/errors.ts";
import { checkDataSize, latencies, metadata, properties, queryText } from "../../model/fields.ts";
import type { TicketDraft, TicketRewrite } from "../../model/plugins.ts";
import type { TicketRequest } from "../../model/requests.ts";
import type { Member, Members } from "../../model/ticket.ts";
import { validate } from "../../model/validate.ts";
import type { Context } from "../../runtime/context.ts";
import { warn } from "../../runtime/core.ts";
import { getRating } from "../ratings/ratings.ts";

const rewriteSchema = z.object({ properties, query: queryText, metadata, latencies: latencies.optional() });

function checkTicketData({ properties, metadata, query }: TicketRewrite): void {
  checkDataSize("properties and metadata", properties, metadata);
  parseQuery(query);
}

/** Lets `beforeTicket` rewrite or refuse. */
export async function vetted(ctx: Context, draft: TicketDraft): Promise<TicketRewrite> {
  checkTicketData(draft);
  const { beforeTicket } = ctx.settings;
  if (!beforeTicket) return draft;
  const copy = structuredClone(draft);
  let answer: Awaited<ReturnType<typeof beforeTicket>>;
  try {
    answer = await beforeTicket(copy);
  } catch (error) {
    if (error instanceof MusterError) throw error;
    // A bare Error is the hook saying no. Anything else is a fault, whose message is not for players.
    if (error instanceof Error && error.constructor === Error && !("code" in error))
      throw new MusterError("forbidden", error.message);
    warn(ctx, "beforeTicket failed")(error);
    throw new MusterError("unavailable", "The game could not check this ticket. It is safe to retry.");
  }
  if (answer === false) throw new MusterError("forbidden", "The game refused this ticket.");
  const rewrite = validate(
    rewriteSchema,
    { ...copy, ...(typeof answer === "object" && answer) },
    "beforeTicket's result",
  );
  const result = { latencies: undefined, ...rewrite };
  checkTicketData(result);
  return result;
}

/** In a rated queue a player's rating is their skill, whatever they sent. */
export async function withRating(ctx: Context, { queue }: Rules, member: Member): Promise<Member> {
  if (!queue.ratings || member.invited) return member;
  const { rating } = await getRating(ctx, member.id, queue.gameMode);
  return { ...member, properties: { ...member.properties, skill: Math.round(rating) } };
}

export function partyOf(leader: string, { party = [] }: Pick<TicketRequest, "party">): Member[] {
  const seen = new Set([leader]);
  return party.map((entry) => {
    const member =
      typeof entry === "string"
        ? { id: entry, properties: {} }
        : { id: entry.player_id, properties: entry.properties ?? {} };
    if (seen.has(member.id))
      throw new MusterError(
        "invalid_request",
        `party: ${quote(member.id)} is in it twice. List only the other members, once each.`,
      );
    seen.add(member.id);
    checkDataSize(`The properties of ${quote(member.id)}`, member.properties);
    return member;
  });
}

/** Refuses a ticket that no match of this queue could ever hold. */
export function requireMatchable(members: Members, rules: Rules): void {
  const { queue, teamSize, roleNames } = rules;
  const refuse = (message: string): never => {
    throw new MusterError("invalid_request", `${message} in ${quote(queue.gameMode)}.`);
  };
  if (members.length > teamSize)
    refuse(`party: ${members.length} players do not fit a ${queue.teamCount ? "team" : "match"} of ${teamSize}`);
  for (const key of queue.agreeOn) {
    const listed = choicesOf({ mode: queue.gameMode, players: [], properties: members[0].properties }, key);
    if (listed.length === 0) refuse(`properties.${key} must list at least one choice`);
  }
  if (!queue.roles) return;
  const unknown = members
    .flatMap(({ properties }) => properties.roles ?? [])
    .find((role) => !roleNames.includes(String(role)));
  if (unknown !== undefined)
    refuse(`properties.roles: ${quote(String(unknown))} is not one of ${roleNames.map(quote).join(", ")}`);
  const masks = members.map(({ properties }) => roleMaskOf(properties, roleNames));
  if (!assignRoles(masks, rules.rolePlaces)) refuse("party: its members' roles do not fit one team");
}
