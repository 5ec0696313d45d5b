// Faults that random cases once found, each shrunk to its smallest.
import { expect, test } from "vitest";
import { faultInRefill } from "./cases/backfill.ts";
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

test("by the newest ticket's wait, a duo that could start alone faces a newer duo that could join it", () => {
  const queue = { teams: [{ name: "team", size: 3, count: 2, minSize: { 5: 2, 15: null } }], waitOf: "newest" };
  const duos = solos({ a: 20, b: 10 }).map((leader) => ({ ...leader, party: [{ id: `${leader.id}2` }] }));
  expect(matchesOf(queue, duos)).toEqual(["a v b"]);
});

test("a match can be formed on request in a queue whose teams grow with waiting", () => {
  const queue = { teams: [{ name: "team", size: 1, count: { 0: 2, 10: 3 } }] };
  expect(matchesOf(queue, solos({ a: 0, b: 0, c: 0 }), { hurried: true })).toEqual(["a v b v c"]);
});

test("two lone players are not passed over because a duo of their side has no room beside one of them", () => {
  const queue = {
    teams: [
      { name: "red", size: 2, accepts: "side:red" },
      { name: "rest", size: 3, accepts: "-side:red" },
    ],
  };
  const red = { side: "red" };
  const tickets = [
    { id: "a", properties: red },
    { id: "b", properties: red, party: [{ id: "b2" }] },
    ...solos({ c: 0, d: 0, e: 0 }),
    { id: "f", party: [{ id: "f2" }] },
    { id: "g", properties: red },
    { id: "h" },
  ];
  expect(matchesOf(queue, tickets)).toHaveLength(2);
});

test("a party's list for agreeOn is its leader's, even where the leader has none", () => {
  const tickets = [{ id: "a", party: [{ id: "b", properties: { map: ["dust"] } }] }];
  const table = new Table({ queue: { maxPlayers: 2, agreeOn: ["map"] }, tickets });
  expect(table.refusalOf(table.tickets[0])).toMatch(/properties.map must list at least one choice/);
});

test.each([
  [
    "a rule",
    {
      rules: [
        { type: "latency", max: { 0: 80, 15: null } },
        { type: "latency", spread: 20 },
      ],
    },
  ],
  ["maxLatencyMs", { maxLatencyMs: 80, rules: [{ type: "latency", spread: 20 }] }],
])("a far-off player may wait for %s to widen, though another limit on latency never does", (_, limits) => {
  expect(matchesOf({ maxPlayers: 2, ...limits }, [{ id: "a", age: 60, latencies: { ap: 90 } }, { id: "b" }])).toEqual([
    "a b",
  ]);
});

test("a party that has lost its medic does not keep other medics out of the match", () => {
  const queue = { maxPlayers: 2, rules: [{ type: "count", query: "job:medic", per: "party", min: 1 }] };
  const properties = { job: "medic" };
  const tickets = [
    { id: "a", properties, leaves: true, party: [{ id: "b", properties: { job: "cook" } }] },
    { id: "c", properties },
  ];
  expect(faultInRefill(new Table({ queue, tickets }))).toBeUndefined();
});

test("backfill takes no newcomer whose short wait would outlaw the one before", () => {
  const queue = { teamCount: 3, teamSize: 2, waitOf: "newest", rules: [{ type: "partyGap", max: { 0: 0, 10: 1 } }] };
  const duo = (id, leaves) => ({ id, age: 10, leaves, party: [{ id: `${id}2`, leaves }] });
  const table = new Table({ queue, tickets: [duo("a"), duo("b", true), duo("c"), ...solos({ d: 10, e: 0 })] });
  expect(faultInRefill(table)).toBeUndefined();
});
