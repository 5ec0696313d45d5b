import { type Candidate, compatible } from "./candidate.ts";
import type { Rules } from "./rulebook.ts";
import { narrowed, type Options, optionsOf } from "./rules/shared-choice.ts";
import { type Lineup, playerCount, rolesFor, teamGap } from "./search/deal.ts";

/** A running match, as backfill sees it. Its players keep their teams and roles, and the match its region and choices. */
export interface RunningMatch {
  lineup: Lineup;
  options: Options;
  /** Players who were in it once, and are not put back. */
  barred: Set<string>;
}

export interface Placement {
  ticket: Candidate;
  team: number;
}

/** Fills a running match's empty places from a pool given oldest first, the emptiest team first. */
export function fillVacancies(match: RunningMatch, pool: Iterable<Candidate>, rules: Rules): Placement[] {
  const { maxPlayers, maxTeamGap = Infinity } = rules.queue;
  const placements: Placement[] = [];
  let { lineup } = match;
  let seated = lineup.flat();
  let room = maxPlayers - playerCount(seated);
  for (const ticket of pool) {
    if (room <= 0) break;
    if (ticket.size > room || !seated.every((other) => compatible(ticket, other, rules))) continue;
    if (ticket.players.some((player) => match.barred.has(player)) || !narrowed(match.options, optionsOf(ticket, rules)))
      continue;
    // Leavers may have opened a gap already. A newcomer need not close it, but may not widen it.
    const widestGap = Math.max(maxTeamGap, teamGap(lineup));
    const choices = lineup
      .map((tickets, team) => ({
        team,
        players: playerCount(tickets),
        lineup: lineup.with(team, [...tickets, ticket]),
      }))
      .filter((choice) => choice.players + ticket.size <= rules.teamSize && teamGap(choice.lineup) <= widestGap)
      .filter((choice) => !rules.queue.roles || rolesFor(choice.lineup[choice.team]!, rules.rolePlaces))
      .sort((a, b) => a.players - b.players || teamGap(a.lineup) - teamGap(b.lineup));
    if (!choices[0]) continue;
    lineup = choices[0].lineup;
    seated = lineup.flat();
    room -= ticket.size;
    placements.push({ ticket, team: choices[0].team });
  }
  return placements;
}
