// The teams' means are close: in their tickets' skill, or in any numeric property of their players.
import { teamGap, totalSkill } from "../lineup.ts";
import { ruleFromSettings, ruleType } from "../rule.ts";
import { Schedule, scheduled } from "../schedule.ts";
import { amount, propertyName } from "../setting-types.ts";
import { numericProperty } from "./parts/numbers.ts";
import { requireTeams, teamLimit } from "./parts/team-limit.ts";

export const maxTeamGap = ruleFromSettings(
  { maxTeamGap: amount.optional().describe("The largest gap between two teams' mean skills.") },
  ({ maxTeamGap: max }, { teams }) => {
    if (max === undefined || teams.length < 2) return [];
    const because = "the teams would be too far apart in skill";
    return [{ ...teamLimit(max, teamGap), name: "maxTeamGap", cause: "team_gap", because, balanceBy: totalSkill }];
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
      ...teamLimit(max, (teams) => teamGap(teams, totalOf)),
      ...number.parts(new Schedule(max, Infinity).at(0)),
      because: `the teams would be too far apart in ${property}`,
      balanceBy: totalOf,
    };
  },
);
