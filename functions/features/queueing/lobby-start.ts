// A lobby's host starts a private match. Each member gets a ticket of their own, which is matched from the first.

import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { candidateFor } from "../../matching/candidate.ts";
import { privateLineup } from "../../matching/private-lineup.ts";
import type { Rulebook } from "../../matching/rulebook.ts";
import { MusterError, quote } from "../../model/errors.ts";
import { flag, id, listOf, playerId } from "../../model/fields.ts";
import { LIMITS } from "../../model/limits.ts";
import type { StartRequest } from "../../model/match.ts";
import { holds, type MatchRecord, takenSeats } from "../../model/match.ts";
import { idempotencyKey } from "../../model/requests.ts";
import { matchSchema } from "../../model/resources.ts";
import { type Member, type Members, type TicketRecord, ticketIdFor } from "../../model/ticket.ts";
import { Batch } from "../../runtime/batch.ts";
import { actorOf } from "../../runtime/caller.ts";
import type { Context } from "../../runtime/context.ts";
import { READS_PER_WRITE, reserveReads } from "../../runtime/metering.ts";
import { operation } from "../../runtime/operation.ts";
import { retrying } from "../../runtime/retry.ts";
import { Conflict } from "../../store/store.ts";
import type { StoredLobby } from "../lobbies/lobby-document.ts";
import { saveLobby } from "../lobbies/save.ts";
import { matchFor } from "../matches/access.ts";
import { addMatch } from "../matches/form.ts";
import { leaveTogether } from "../matches/moves.ts";
import { currentPlayer, requireIdle } from "../players/availability.ts";
import { requireOpen } from "../queues/closing.ts";
import type { Leader } from "../tickets/player-document.ts";
import { contentsOf } from "./contents.ts";
import type { Departure, VettedMember } from "./lobby-party.ts";
import { departureOf, forMember, type LobbyParty, lobbyParty, matchOfLobby, vettedLobby } from "./lobby-party.ts";

async function rulebookFor(ctx: Context, mode: string | undefined): Promise<Rulebook> {
  if (mode === undefined) throw new MusterError("invalid_request", "mode: this lobby has none, so name one.");
  const rulebook = await ctx.queues.require(mode);
  if (!rulebook.queue.lobbyStart)
    throw new MusterError("forbidden", `The queue ${quote(mode)} needs lobbyStart: true for this.`);
  await requireOpen(ctx, mode);
  return rulebook;
}

async function ticketFor(
  ctx: Context,
  rulebook: Rulebook,
  { member, metadata }: VettedMember,
  lobbyId: string,
  order: number,
) {
  const request = {
    mode: rulebook.queue.gameMode,
    members: [member] as [Member],
    query: "",
    metadata,
    latencies: member.latencies,
  };
  const { whole, fields } = await contentsOf(ctx, rulebook, request);
  const now = ctx.clock.now();
  const times = { createdAt: now, queuedAt: now, expiresAt: now, order };
  // Nothing will read its private properties, since no rule is asked again.
  const ticket: TicketRecord = {
    ...fields,
    ...times,
    id: ticketIdFor(ctx.newId(), member.id),
    version: 0,
    status: "matched",
    lobbyId,
    hasSecrets: undefined,
  };
  return { ticket, candidate: candidateFor({ ...ticket, members: whole }, rulebook) };
}

interface Start {
  lobby: StoredLobby;
  members: VettedMember[];
  teams: string[][] | undefined;
  /** From the lobby's last match. */
  departure: Departure | undefined;
  request: StartRequest;
}

async function start(ctx: Context, rulebook: Rulebook, { lobby, members, teams, departure, request }: Start) {
  const leaving = departure?.players ?? [];
  const players = await Promise.all(members.map(({ member }) => currentPlayer(ctx, member.id)));
  for (const player of players) if (!leaving.includes(player.id)) requireIdle(player, { discreet: true });
  const tickets = await Promise.all(
    members.map((each, order) => forMember(each.member.id, () => ticketFor(ctx, rulebook, each, lobby.id, order))),
  );
  const batch = new Batch(ctx);
  const lineup = privateLineup(
    tickets.map(({ candidate }) => candidate),
    rulebook,
    batch.now,
    teams,
  );
  // Only now is it known that the new match can be made.
  if (leaving.length > 0) {
    await leaveTogether(ctx, lobby.matchId as string, leaving, departure?.answerable);
    throw new Conflict("Read the players again");
  }
  // Rules that happen to hold still give the match its region, choices and roles.
  const rules = rulebook.rules.filter((rule) => rule.check(lineup));
  const queue = { ...rulebook.queue, ratings: false, cooldowns: undefined, autoBackfill: undefined };
  // Nobody has waited, however long the reads above took.
  const leaderOf = ({ order }: { order: number }): Leader =>
    ({ ...players[order], ticket: { ...tickets[order]?.ticket, queuedAt: batch.now } }) as Leader;
  const match = addMatch(ctx, batch, { ...rulebook, rules, queue }, lineup, leaderOf, {
    isPrivate: true,
    startedBy: request,
  });
  await saveLobby(ctx, batch, lobby, { ...lobby, ticketId: undefined, matchId: match.id });
  await batch.commit();
  return match;
}

/** Whether a request to start would only make this match again. */
function isRepeatOf(
  match: MatchRecord,
  { members }: LobbyParty,
  mode: string | undefined,
  teams: string[][] = [],
): boolean {
  const teamOf = new Map(takenSeats(match).map(({ player, team }) => [player, team ?? 0]));
  const isSeatedAsAsked = teams.every((players, team) => players.every((player) => teamOf.get(player) === team));
  const hasSamePlayers = teamOf.size === members.length && members.every(({ id }) => holds(match, id));
  return !!match.isPrivate && match.mode === mode && hasSamePlayers && isSeatedAsAsked;
}

/** SDKs stop resending a request well within this. */
const RESENT_WITHIN_MS = 30_000;

/**
 * Whether this very request made the match, and has been sent again after a lost answer. Without a key, that can be told
 * from asking for a rematch only by how soon it comes.
 */
function wasStartedBy({ startedBy, createdAt }: MatchRecord, request: StartRequest, now: number): boolean {
  if (!startedBy || startedBy.key !== request.key) return false;
  return request.key !== undefined || (startedBy.leavesMatch && now - createdAt < RESENT_WITHIN_MS);
}

export const startLobby = operation({
  name: "startLobby",
  route: "POST /lobbies/{lobby_id}/start",
  frame: { type: "lobby.start", reply: "lobby.started" },
  summary: "As its host or a server, make a lobby's members a private, unrated match.",
  access: "anyone",
  forPlayer: true,
  body: z.object({
    mode: id.optional().describe("By default, the lobby's."),
    teams: listOf(listOf(z.literal("").or(playerId), LIMITS.matchPlayers), LIMITS.matchPlayers)
      .optional()
      .describe("Each team's players, in the order of the queue's teams. By default they are dealt evenly."),
    leave_match: flag.optional().describe("First take the members out of the lobby's match, unless that is rated."),
  }),
  headers: z.object({ idempotency_key: idempotencyKey.optional() }),
  result: matchSchema,
  repeatable: true,
  async run(call) {
    const [{ ctx, input }, actor] = [call, actorOf(call)];
    const teams = input.teams?.length ? input.teams.map((team) => team.filter(Boolean)) : undefined;
    const request = { key: input.idempotency_key, leavesMatch: input.leave_match ?? false };
    const fromServer = call.caller.role !== "player";
    let vetted: { before: Members; after: VettedMember[] } | undefined;
    let hasLeft = !input.leave_match;
    const match = await retrying(ctx, async () => {
      const party = await lobbyParty(ctx, input.lobby_id, actor);
      const { lobby, members } = party;
      const last = await matchOfLobby(ctx, party);
      const mode = input.mode ?? lobby.mode;
      const isResent = last !== undefined && wasStartedBy(last, request, ctx.clock.now());
      if (isResent && request.key !== undefined) return last;
      if (last && (hasLeft || isResent) && isRepeatOf(last, party, mode, teams)) return last;
      const rulebook = await rulebookFor(ctx, mode);
      if (!vetted) reserveReads(members.length * (1 + READS_PER_WRITE));
      if (!vetted || !isDeepStrictEqual(vetted.before, members))
        vetted = { before: members, after: await vettedLobby(ctx, rulebook.queue, party, { fromServer }) };
      const departure = hasLeft ? undefined : departureOf(party, last);
      hasLeft = true;
      return start(ctx, rulebook, { lobby, members: vetted.after, teams, departure, request });
    });
    return matchFor(ctx, match, actor);
  },
});
