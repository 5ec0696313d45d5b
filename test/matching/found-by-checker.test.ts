// Faults that random cases once found, each shrunk to its smallest.
import { expect, test } from "vitest";
import { shown, Table } from "./cases/table.ts";

const matchesOf = (queue, tickets, options) => new Table({ queue, tickets, ...options }).tick().matches.map(shown);
const solos = (ages) => Object.entries(ages).map(([id, age]) => ({ id, age }));

test("a player is kept from those on their block list, and plays anyone else", () => {
  const tickets = [{ id: "a", properties: { blocked: ["b"] } }, { id: "b" }, { id: "c" }];
  expect(matchesOf({ maxPlayers: 2, rules: [{ type: "avoid", property: "blocked" }] }, tickets)).toEqual(["a c"]);
});

test("by the newest ticket's wait, those who could play short still fill a match with newcomers", () => {
  const queue = { maxPlayers: 4, minPlayers: 2, waitOf: "newest" };
  expect(matchesOf(queue, solos({ a: 10, b: 10, c: 0, d: 0 })).map((match) => match.split(" ").sort())).toEqual([
    ["a", "b", "c", "d"],
  ]);
});

test("a match can be formed on request in a queue whose teams grow with waiting", () => {
  const queue = { teams: [{ name: "team", size: 1, count: { 0: 2, 10: 3 } }] };
  expect(matchesOf(queue, solos({ a: 0, b: 0, c: 0 }), { hurried: true })).toEqual(["a v b v c"]);
});

test("a party's list for agreeOn is its leader's, even where the leader has none", () => {
  const tickets = [{ id: "a", party: [{ id: "b", properties: { map: ["dust"] } }] }];
  const table = new Table({ queue: { maxPlayers: 2, agreeOn: ["map"] }, tickets });
  expect(table.refusalOf(table.tickets[0])).toMatch(/properties.map must list at least one choice/);
});
