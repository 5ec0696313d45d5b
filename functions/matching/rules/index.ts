// Every rule, a line each. After a change, run `npm run generate`.

export { avoid } from "./avoid.ts";
export { count } from "./count.ts";
export { different } from "./different.ts";
export { expression } from "./expression.ts";
export { latencyLimit, latencyRule } from "./latency.ts";
export { noRematch } from "./no-rematch.ts";
export { partyGap } from "./party-gap.ts";
export { queries } from "./queries.ts";
export { roles } from "./roles.ts";
export { same } from "./same.ts";
export { agreeOn, shared } from "./shared-choice.ts";
export { sizes } from "./sizes.ts";
export { skillWindow } from "./skill-window.ts";
export { spread } from "./spread.ts";
export { strategy } from "./strategy.ts";
export { maxTeamGap, teamGapRule } from "./team-gap.ts";
export { teamSizeGap } from "./team-size-gap.ts";
export { teams } from "./teams.ts";
