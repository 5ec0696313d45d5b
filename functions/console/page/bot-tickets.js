/** What a bot lists for an `agreeOn` key. All list the first, so that any of them can agree. */
const CHOICES = ["any", "harbor", "canyon"];
const REGIONS = ["eu", "us"];
const PICKY_SHARE = 0.4;
const PICKY_RANGE = 100;

export const between = (least, most) => least + Math.random() * (most - least);
export const oneOf = (values) => values[Math.floor(Math.random() * values.length)];

/** One role, drawn in proportion to a team's places, and sometimes a second. */
function rolesFrom(places) {
  const seats = Object.entries(places).flatMap(([role, count]) => Array(count).fill(role));
  return [...new Set([oneOf(seats), oneOf(seats)])];
}

/** A request for `POST /matchmaker` with all that this queue demands. */
export function ticketFor({ id, mode, skill: edge }, settings) {
  const { defaultSkill, agreeOn, partitionBy, roles, ratings, maxLatencyMs } = settings;
  const skill = defaultSkill + edge;
  const properties = Object.fromEntries([
    ["skill", skill],
    ...(roles ? [["roles", rolesFrom(roles)]] : []),
    ...agreeOn.map((key) => [key, [...new Set([oneOf(CHOICES), CHOICES[0]])]]),
    // Few bots spread over many pools would never meet.
    ...Object.entries(partitionBy).map(([key, values], index) => [key, oneOf(values.slice(0, index === 0 ? 2 : 1))]),
  ]);
  // Picky bots wait, which gives the charts and explanations something to show. A rating would replace their skill.
  const picky = !ratings && Math.random() < PICKY_SHARE;
  const latency = (region) => [region, Math.round(between(0.2, 1.1) * maxLatencyMs)];
  return {
    player_id: id,
    mode,
    properties,
    query: picky ? `skill:>=${skill - PICKY_RANGE} skill:<=${skill + PICKY_RANGE}` : undefined,
    latencies: maxLatencyMs === undefined ? undefined : Object.fromEntries(REGIONS.map(latency)),
  };
}
