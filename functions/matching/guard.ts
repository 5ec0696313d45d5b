// The hard rules, stated plainly and apart from the search. Nothing is committed without passing here.

import { type Candidate, compatible } from "./candidate.ts";
import type { Rules } from "./rulebook.ts";
import { commonOptions } from "./rules/shared-choice.ts";
import { type Lineup, playerCount, rolesFor, teamGap } from "./search/deal.ts";

export const DOUBLE_BOOKED = "a player is in it twice";

/** Whether a ticket has waited long enough for a match of fewer than `maxPlayers`. */
export function settlesForPartial({ queuedAt }: Candidate, { queue }: Rules, now: number): boolean {
  return queue.partialAfterSeconds > 0 && now - queuedAt >= queue.partialAfterSeconds * 1000;
}

/** The first rule that seating `newcomers` in this lineup breaks, whether the match is new or running. */
export function brokenSeatingRule(lineup: Lineup, newcomers: Candidate[], rules: Rules): string | undefined {
  const tickets = lineup.flat();
  const players = tickets.flatMap((ticket) => ticket.players);
  if (new Set(players).size < players.length) return DOUBLE_BOOKED;
  if (lineup.length !== rules.teamCount || lineup.some((team) => playerCount(team) > rules.teamSize))
    return "a team is too large";
  const checked = new Set<Candidate>();
  for (const a of newcomers) {
    checked.add(a);
    if (!tickets.every((b) => checked.has(b) || compatible(a, b, rules))) return "two tickets do not accept each other";
  }
  if (rules.queue.roles && !lineup.every((team) => rolesFor(team, rules.rolePlaces)))
    return "a team's roles cannot be filled";
  return undefined;
}

/** The first rule that a new match breaks. With `partialNow`, nobody need have waited for a partial one. */
export function brokenRule(lineup: Lineup, rules: Rules, now: number, partialNow = false): string | undefined {
  const { minPlayers, maxPlayers, maxTeamGap = Infinity } = rules.queue;
  const tickets = lineup.flat();
  const players = playerCount(tickets);
  const sizes = lineup.map(playerCount);
  if (players < minPlayers || players > maxPlayers) return "it has the wrong number of players";
  if (players < maxPlayers && !partialNow && !tickets.some((ticket) => settlesForPartial(ticket, rules, now))) {
    return "it is too early for a partial match";
  }
  if (Math.max(...sizes) - Math.min(...sizes) > 1) return "its teams are uneven";
  if (teamGap(lineup) > maxTeamGap) return "its teams are too far apart in skill";
  if (!commonOptions(tickets, rules)) return "its tickets share no region or choice";
  return brokenSeatingRule(lineup, tickets, rules);
}
