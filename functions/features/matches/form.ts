import type { Candidate } from "../../matching/candidate.ts";
import { brokenRule, detailsOf, seatsAnyoneTwice } from "../../matching/guard.ts";
import { type Lineup, type MatchDetails, oldestFirst, ticketsIn } from "../../matching/lineup.ts";
import type { Rule } from "../../matching/rule.ts";
import type { Rulebook } from "../../matching/rulebook.ts";
import { keptTeams } from "../../matching/rules/sizes.ts";
import { quote } from "../../model/errors.ts";
import { keptSettings, type MatchRecord, type Seat } from "../../model/match.ts";
import type { Batch } from "../../runtime/batch.ts";
import type { Context } from "../../runtime/context.ts";
import { isProbe } from "../../runtime/probe.ts";
import { Conflict } from "../../store/store.ts";
import { allocatorKind } from "../servers/allocators.ts";
import { homePool } from "../tickets/home-pool.ts";
import type { Leader } from "../tickets/player-document.ts";
import { revised, saveTicket } from "../tickets/save.ts";
import { saveMatch } from "./change.ts";
import { settle } from "./lifecycle.ts";

/** Clients choose the names of regions, and each costs a call to the allocator. */
const MOST_REGIONS_TRIED = 4;

/** A player in two tickets means that one was read before it ended, which is a conflict. A broken rule is a bug. */
export function guard(lineup: Lineup, broken: Rule | undefined): void {
  if (seatsAnyoneTwice(lineup)) throw new Conflict("A match was refused because a player is in it twice");
  if (broken) throw new Error(`A match was refused because it breaks the rule ${quote(broken.name)}`);
}

/** Claims a ticket's players for a match, in the batch that writes the match. */
export function seatTicket(
  ctx: Context,
  batch: Batch,
  match: MatchRecord,
  leader: Leader,
  seatFor: (player: string) => Omit<Seat, "player">,
): void {
  const ticket = revised(leader.ticket, {
    status: "matched",
    matchId: match.id,
    finishedAt: batch.now,
    reason: undefined,
  });
  saveTicket(ctx, batch, leader, ticket);
  const { id, version, members, properties, hasSecrets, secretsSlot, lobbyId, metadata, queuedAt } = ticket;
  const waitedMs = Math.max(0, batch.now - queuedAt);
  const shown = members.map((member) => ({ id: member.id, properties: member.properties })) as typeof members;
  match.tickets.push({ id, version, members: shown, properties, hasSecrets, secretsSlot, lobbyId, metadata, waitedMs });
  for (const member of members) match.seats.push({ player: member.id, ...seatFor(member.id) });
}

/** Each player's team and role, in a mode that has them. */
export function seatsIn({ teams }: Lineup, { roles }: MatchDetails, { queue }: Rulebook) {
  const teamOf = new Map<string, number>();
  for (const [team, tickets] of queue.teamCount === undefined ? [] : teams.entries())
    for (const { players } of tickets) for (const player of players) teamOf.set(player, team);
  return (player: string): Omit<Seat, "player"> => ({ team: teamOf.get(player), role: roles.get(player) });
}

/** Adds to a batch a new match, and the claims on all its players. */
export function addMatch(
  ctx: Context,
  batch: Batch,
  rulebook: Rulebook,
  lineup: Lineup,
  leaderOf: (ticket: Candidate) => Leader,
  { isPrivate, startedBy }: Pick<MatchRecord, "isPrivate" | "startedBy"> = {},
): MatchRecord {
  guard(lineup, brokenRule(lineup, rulebook));
  const [{ now }, { queue }] = [batch, rulebook];
  const leaders = oldestFirst(ticketsIn(lineup)).map(leaderOf);
  const { members, pool } = (leaders[0] as Leader).ticket;
  const details = detailsOf(lineup, rulebook);
  const [region, ...otherRegions] = details.regions.slice(0, MOST_REGIONS_TRIED);
  const match: MatchRecord = {
    id: ctx.newId(),
    version: 1,
    mode: queue.gameMode,
    pool: homePool(queue, members) ?? pool,
    status: "forming",
    rules: Object.assign(keptSettings(queue), {
      // A party may have queued before `ratings` was switched on.
      ratings:
        queue.ratings && (queue.teamCount !== undefined || leaders.every(({ ticket }) => ticket.members.length === 1)),
      allocator: allocatorKind(queue, ctx.settings),
      teleports: queue.autoStart && ctx.settings.teleportService !== undefined,
      historyDays: (!isProbe(queue.gameMode) && ctx.settings.historyDays) || undefined,
      teams: queue.teams && keptTeams(rulebook.teams),
    }),
    tickets: [],
    seats: [],
    ready: [],
    joined: [],
    allReady: queue.readyCheckSeconds === 0 || undefined,
    createdAt: now,
    readyBy: queue.readyCheckSeconds === 0 ? undefined : now + queue.readyCheckSeconds * 1000,
    activeBy: now + queue.reservationTimeoutSeconds * 1000,
    teleports: [],
    isPrivate,
    startedBy,
    region,
    otherRegions: otherRegions.length > 0 ? otherRegions : undefined,
    choices: details.choices,
    timeline: [[now, "forming"]],
  };
  const seatFor = seatsIn(lineup, details, rulebook);
  for (const leader of leaders) seatTicket(ctx, batch, match, leader, seatFor);
  settle({ match, now });
  saveMatch(batch, undefined, match, undefined);
  return match;
}
