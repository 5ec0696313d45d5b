// The teams' means are close: in their tickets' skill, or in any numeric property of their players.

import { type Measure, teamGap, totalSkill } from "../lineup.ts";
import { type Rule, ruleFromSettings, ruleType, type Setup } from "../rule.ts";
import { Schedule, type Scheduled, scheduled } from "../schedule.ts";
import { amount, propertyName } from "../setting-types.ts";
import { rangeWithin } from "./parts/extent.ts";
import { numericProperty } from "./parts/numbers.ts";
import { requireTeams, teamLimit } from "./parts/team-limit.ts";

function gapRule(max: Scheduled, measure: Measure, { teams }: Setup): Omit<Rule, "name"> {
  // Where each team is one player, the gap is between players, and the index can find those who are near enough.
  const isBetweenPlayers = teams.every(({ size }) => size === 1);
  const range = rangeWithin(new Schedule(max, Infinity), (ticket) => ({
    lowest: measure(ticket),
    highest: measure(ticket),
  }));
  return {
    ...teamLimit(max, (dealt) => teamGap(dealt, measure)),
    balanceBy: measure,
    range: isBetweenPlayers ? range : undefined,
  };
}

export const maxTeamGap = ruleFromSettings(
  { maxTeamGap: amount.optional().describe("The largest gap between two teams' mean skills.") },
  ({ maxTeamGap: max }, setup) => {
    if (max === undefined || setup.teams.length < 2) return [];
    const because = "the teams would be too far apart in skill";
    return [{ ...gapRule(max, totalSkill, setup), name: "maxTeamGap", cause: "team_gap", because }];
  },
);

export const teamGapRule = ruleType(
  "teamGap",
  "The teams' means are at most `max` apart.",
  { property: propertyName, max: scheduled(amount) },
  ({ property, max }, setup) => {
    requireTeams(setup);
    const number = numericProperty(property, setup);
    const totalOf = setup.derive(({ members }) => members.reduce((sum, member) => sum + number.of(member), 0));
    return {
      ...gapRule(max, totalOf, setup),
      ...number.parts(new Schedule(max, Infinity).at(0)),
      because: `the teams would be too far apart in ${property}`,
    };
  },
);
