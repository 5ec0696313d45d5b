import { resolveQueue } from "../../functions/matching/queue-settings.ts";
import { faultIn, termsIn } from "../matching/checker.ts";

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const spread = (values) => Math.max(...values) - Math.min(...values);

/** Judges matches, each a list of teams of player ids, by the brute-force checker, and measures their quality. */
export function judge(settings, pool, matches, age = 0) {
  const queue = resolveQueue(settings, {}, {});
  const ticketOf = new Map();
  for (const { player_id, party, properties, query, latencies } of pool) {
    const ticket = { players: [player_id, ...party], properties, terms: termsIn(query), latencies, age };
    for (const id of ticket.players) ticketOf.set(id, ticket);
  }
  const players = matches.flat(2);
  const faults = matches.flatMap((teams) => {
    const tickets = teams.map((team) => [...new Set(team.map((id) => ticketOf.get(id)))]);
    const whole = tickets.every(
      (team, index) => team.flatMap((ticket) => ticket.players).length === teams[index].length,
    );
    return whole ? (faultIn(queue.teamCount ? tickets : [tickets.flat()], queue) ?? []) : "party split";
  });
  if (new Set(players).size < players.length) faults.push("player used twice");
  const skills = (ids) => ids.map((id) => ticketOf.get(id).properties.skill);
  return {
    faults,
    matchedPercent: (100 * players.length) / ticketOf.size,
    spread: mean(matches.map((teams) => spread(skills(teams.flat())))),
    teamGap: queue.teamCount && mean(matches.map((teams) => spread(teams.map((team) => mean(skills(team)))))),
  };
}
