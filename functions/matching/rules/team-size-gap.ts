// The teams in use are close in size.
import { playerCount } from "../candidate.ts";
import { gapBetween } from "../lineup.ts";
import { ruleType } from "../rule.ts";
import { scheduled } from "../schedule.ts";
import { count } from "../setting-types.ts";
import { requireTeams, teamLimit } from "./parts/team-limit.ts";

export const teamSizeGap = ruleType(
  "teamSizeGap",
  "The teams in use differ by at most `max` players.",
  { max: scheduled(count(0, 200)) },
  ({ max }, setup) => {
    requireTeams(setup);
    return {
      ...teamLimit(max, (teams) => gapBetween(teams, playerCount)),
      because: "the teams would differ too much in size",
    };
  },
);
