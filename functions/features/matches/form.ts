import type { Candidate } from "../../matching/candidate.ts";
import { brokenRule, DOUBLE_BOOKED } from "../../matching/guard.ts";
import type { Rules } from "../../matching/rulebook.ts";
import { agreementOf } from "../../matching/rules/shared-choice.ts";
import { type Lineup, rolesFor } from "../../matching/search/deal.ts";
import { keptSettings, type MatchRecord, type Seat } from "../../model/match.ts";
import type { Batch } from "../../runtime/batch.ts";
import type { Context } from "../../runtime/context.ts";
import { Conflict } from "../../store/store.ts";
import { allocatorKind } from "../servers/allocators.ts";
import type { Leader } from "../tickets/player-document.ts";
import { revised, saveTicket } from "../tickets/save.ts";
import { saveMatch } from "./change.ts";
import { settle } from "./lifecycle.ts";

/** A player in two tickets means that one was read before it ended, which is a conflict. Any other fault is a bug. */
export function refuseIf(fault: string | undefined): void {
  if (fault) throw new (fault === DOUBLE_BOOKED ? Conflict : Error)(`A match was refused because ${fault}`);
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
  const { id, version, members, metadata, queuedAt } = ticket;
  match.tickets.push({ id, version, members, metadata, waitedMs: Math.max(0, batch.now - queuedAt) });
  for (const member of members) match.seats.push({ player: member.id, ...seatFor(member.id) });
}

/** Each player's team and role, in a mode that has them. */
export function seatsOf(lineup: Lineup, rules: Rules): Map<string, Omit<Seat, "player">> {
  const seats = new Map<string, Omit<Seat, "player">>();
  for (const [team, tickets] of lineup.entries()) {
    const roles = rules.queue.roles && rolesFor(tickets, rules.rolePlaces);
    for (const [index, player] of tickets.flatMap(({ players }) => players).entries()) {
      seats.set(player, {
        team: rules.queue.teamCount === undefined ? undefined : team,
        role: roles && rules.roleNames[roles[index] ?? 0],
      });
    }
  }
  return seats;
}

/** Commits a match and the claims on all its players as one. Throws `Conflict` if any ticket has changed. */
export async function commitMatch(
  ctx: Context,
  batch: Batch,
  rules: Rules,
  lineup: Lineup,
  leaderOf: (ticket: Candidate) => Leader,
  partialNow = false,
): Promise<MatchRecord> {
  const { now } = batch;
  refuseIf(brokenRule(lineup, rules, now, partialNow));
  const tickets = lineup.flat().sort((a, b) => a.order - b.order);
  const leaders = tickets.map(leaderOf);
  const { queue } = rules;
  const allocator = allocatorKind(queue, ctx.settings);
  const teleports = queue.autoStart && ctx.settings.teleportService !== undefined;
  const match: MatchRecord = {
    id: ctx.newId(),
    version: 1,
    mode: queue.gameMode,
    pool: (leaders[0] as Leader).ticket.pool,
    status: "forming",
    rules: Object.assign(keptSettings(queue), { allocator, teleports }),
    tickets: [],
    seats: [],
    ready: [],
    joined: [],
    allReady: queue.readyCheckSeconds === 0 || undefined,
    createdAt: now,
    readyBy: queue.readyCheckSeconds === 0 ? undefined : now + queue.readyCheckSeconds * 1000,
    activeBy: now + queue.reservationTimeoutSeconds * 1000,
    teleports: [],
    choices: {},
    ...agreementOf(tickets, rules),
    timeline: [[now, "forming"]],
  };
  const seats = seatsOf(lineup, rules);
  for (const leader of leaders) seatTicket(ctx, batch, match, leader, (player) => seats.get(player) ?? {});
  settle({ match, now });
  saveMatch(batch, undefined, match, undefined);
  await batch.commit();
  return match;
}
