// The expressions that tests use, each with a twin that says the same by hand.
import { sum } from "./arithmetic.ts";

const sizeOf = ({ players }) => players.length;

export const EXPRESSIONS = {
  "players.filter(p, p.party_size > 1).size() <= 2": ({ players }) =>
    players.filter(({ ticket }) => sizeOf(ticket) > 1).length <= 2,
  // A player who lacks the property makes it fail, which counts as false.
  "players.map(p, p.properties.level).sum() >= 6": ({ players }) =>
    sum(players.map(({ properties }) => properties.level)) >= 6,
  "players.exists(p, p.party_size == 1)": ({ players }) => players.some(({ ticket }) => sizeOf(ticket) === 1),
  "waited >= 10 || players.all(p, has(p.properties.build) && p.properties.build != 'b')": ({ players, waited }) =>
    waited >= 10 || players.every(({ properties: { build } }) => build !== undefined && build !== "b"),
  "teams.all(name, teams[name].filter(p, has(p.properties.side) && p.properties.side == 'red').size() <= 1)": ({
    teams,
  }) => teams.every((team) => team.filter(({ properties }) => properties.side === "red").length <= 1),
  "players.all(a, players.all(b, a.team != b.team || a.party_size == b.party_size))": ({ teams }) =>
    teams.every((team) => new Set(team.map(({ ticket }) => sizeOf(ticket))).size === 1),
};
