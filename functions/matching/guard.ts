// The rules' plain checks, apart from the search and its shortcuts. Nothing is committed without passing here.
import { MusterError, quote } from "../model/errors.ts";
import { candidateFor, type Matchable } from "./candidate.ts";
import { type Lineup, type MatchDetails, ticketsIn } from "./lineup.ts";
import { problemWithProperties } from "./properties.ts";
import type { Rule } from "./rule.ts";
import type { Rulebook } from "./rulebook.ts";

export function seatsAnyoneTwice(lineup: Lineup): boolean {
  const players = ticketsIn(lineup).flatMap((ticket) => ticket.players);
  return new Set(players).size < players.length;
}

/** The first rule that a new match breaks. */
export const brokenRule = (lineup: Lineup, { rules }: Rulebook): Rule | undefined =>
  rules.find((rule) => !rule.check(lineup));

/**
 * The first rule that a change of players breaks. Leavers may have broken one already, as by opening a gap between the
 * teams. The change need not mend that, but may not make it worse.
 */
export function brokenByChange(before: Lineup, after: Lineup, rules: readonly Rule[]): Rule | undefined {
  return rules.find((rule) => !rule.check(after) && !(rule.excess && rule.excess(after) <= rule.excess(before)));
}

export function detailsOf(lineup: Lineup, { rules }: Rulebook): MatchDetails {
  const details: MatchDetails = { regions: [], choices: {}, roles: new Map() };
  for (const rule of rules) rule.addDetails?.(lineup, details);
  return details;
}

/** Refuses, at the door, a ticket that no match of this queue could ever hold. */
export function requireMatchable(
  ticket: Matchable,
  rulebook: Rulebook,
  candidate = candidateFor(ticket, rulebook),
): void {
  const { queue, rules } = rulebook;
  let problem = problemWithProperties(ticket.members, queue.properties);
  for (const rule of rules) problem ??= rule.refusal?.(candidate);
  if (problem) throw new MusterError("invalid_request", `${problem} in ${quote(queue.gameMode)}.`);
}
