// A match forms, some of its players leave, and the rest of the pool is offered their places.
import { Backfill, lineupOf } from "../../../functions/matching/backfill.ts";
import { brokenByChange, detailsOf } from "../../../functions/matching/guard.ts";
import { faultInBackfill } from "../checker.ts";
import { NOW, shown } from "./table.ts";

function withoutLeavers(ticket, roles) {
  const players = [ticket, ...(ticket.party ?? [])].filter(({ leaves }) => !leaves).map(({ id }) => id);
  return players.length > 0
    ? { ...ticket, players, held: Object.fromEntries(players.map((id) => [id, roles.get(id)])) }
    : [];
}

export function faultInRefill(table, seen = () => {}) {
  const { queue, rulebook } = table;
  const { lineups, matches } = table.tick();
  if (matches.length === 0) return;
  const { regions, choices, roles } = detailsOf(lineups[0], rulebook);
  const stayers = matches[0].map((team) => team.flatMap((ticket) => withoutLeavers(ticket, roles)));
  if (stayers.flat().length === 0) return;
  const pool = table.pool.filter((ticket) => !matches[0].flat().includes(ticket));
  const match = { region: regions[0], choices, waited: lineups[0].waited, barred: new Set() };
  const running = { ...match, teams: stayers.map((team) => team.map(table.candidateOf)) };
  const filled = new Backfill(pool.map(table.candidateOf), rulebook, NOW).fill(running);

  if (!filled) {
    for (const ticket of pool) {
      for (const teams of stayers.map((team, index) => stayers.with(index, [...team, ticket]))) {
        const fault = faultInBackfill(teams, [ticket], queue, match);
        if (!fault) return `Backfill passes over one who fits: ${ticket.id} in ${shown(teams)}`;
        seen(`refused for ${fault}`);
      }
    }
    return;
  }
  const teams = table.teamsIn(filled);
  const newcomers = teams.flat().filter((ticket) => pool.includes(ticket));
  if (new Set(newcomers).size < newcomers.length) return "Backfill seats a ticket twice";
  if (stayers.some((team, index) => team.some((ticket) => !teams[index].includes(ticket))))
    return "Backfill moves a player";
  const fault =
    faultInBackfill(teams, newcomers, queue, match) ??
    brokenByChange(lineupOf(running, NOW), filled, rulebook.rules)?.name;
  if (fault) return `Backfill breaks ${fault}: ${shown(stayers)} becomes ${shown(teams)}`;
  for (const name of [table.shape, ...(queue.rules ?? []).map(({ type }) => type)]) seen(name);
}
