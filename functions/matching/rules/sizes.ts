// A match has as many players as its queue asks for by now, in whole parties.

import type { KeptTeam, MatchRules } from "../../model/match.ts";
import { type Candidate, playerCount } from "../candidate.ts";
import type { Running } from "../lineup.ts";
import { bySize, type Rule, ruleFromSettings, type Setup } from "../rule.ts";
import { isOptional, leastOf, type Team } from "../team-list.ts";
import { type Answers, PackingTracker } from "./parts/packing-tracker.ts";

export const SIZES = "sizes";

/** Whether newcomers would be alone in a team that a match can do without, and fewer than such a team ever has. */
function opensShort(tickets: readonly Candidate[], team: Team, { newcomers }: Running): boolean {
  if (tickets.length === 0 || !tickets.every((ticket) => newcomers.includes(ticket))) return false;
  return isOptional(team) && playerCount(tickets) < leastOf(team.kind).minSize;
}

function sizesRule({ teams, hasTeams, shapes, queue }: Setup): Rule {
  const room = teams.map(({ size }) => size);
  const largest = Math.max(...room);
  const answers: Answers = new Map();
  return {
    name: SIZES,
    cause: "no_team_fit",
    because: `their parties and yours do not fit whole into ${hasTeams ? "teams" : "a match"} of ${[...new Set(room)].join(" and ")}`,
    changesAt: shapes.changesAt,
    canBeMended: true,
    check({ teams: dealt, waited, hurried, running }) {
      const sizes = dealt.map(playerCount);
      if (sizes.length !== room.length) return false;
      if (running)
        return dealt.every((own, team) => sizes[team]! <= room[team]! && !opensShort(own, teams[team]!, running));
      return Object.values(shapes.at(hurried ? Infinity : waited)).some((shape) => shape?.allows(sizes));
    },
    refusal({ size }) {
      if (size > largest) return `party: ${size} players do not fit a ${hasTeams ? "team" : "match"} of ${largest}`;
      // Otherwise one account could lose to another at will.
      if (size > 1 && queue.ratings && !hasTeams)
        return "party: its members would be rated against each other, as there are no teams";
    },
    // Otherwise a match's wait, and so its shape, may turn out other than its search took it to be.
    isExact: shapes.changesAt.length === 0,
    classOf: bySize,
    tracker: (pool) =>
      pool.freeBySize[1] === pool.tickets.length ? undefined : new PackingTracker(pool, room, answers),
  };
}

export const sizes = ruleFromSettings({}, (_, setup) => {
  const late = setup.shapes.changesAt.find((at) => at > setup.queue.timeoutSeconds && at < Infinity);
  if (late) setup.warn(`a match may be smaller after ${late} s, which is past timeoutSeconds and so never comes`);
  return [sizesRule(setup)];
});

/** The teams as a match keeps them, so that a later change to the queue does not change the match. */
export const keptTeams = (teams: readonly Team[]): KeptTeam[] =>
  teams.map(({ name, size, kind }) => ({ name, size, kind: kind.name, ...leastOf(kind) }));

/**
 * Whether a match that has not begun can go on with teams of these `sizes`, once some of those it `had` have gone.
 * It must be as large as the smallest that its queue ever forms, and nobody may be left without an opponent.
 */
export function canGoOn(
  sizes: number[],
  had: number[],
  { minPlayers, teams }: Pick<MatchRules, "minPlayers" | "teams">,
): boolean {
  const inUse = (counts: number[]): number => counts.filter((count) => count > 0).length;
  if (sizes.reduce((sum, size) => sum + size, 0) < minPlayers) return false;
  if (!teams) return minPlayers === 1 || inUse(sizes) >= Math.min(2, inUse(had));
  const copiesLargeEnough = ({ kind, minSize }: KeptTeam): number =>
    teams.filter((other, team) => other.kind === kind && sizes[team]! >= minSize).length;
  return teams.every(
    (own, team) => (sizes[team] === 0 || sizes[team]! >= own.minSize) && copiesLargeEnough(own) >= own.minCount,
  );
}
