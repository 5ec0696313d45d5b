import { expect, test } from "vitest";
import { having, openQueue } from "./queue.ts";

const byClan = { group: (tickets) => [...Map.groupBy(tickets, ({ properties }) => properties.clan).values()] };
const near = (latencies) => ({ latencies });
const of = (properties) => ({ properties });
const DUEL = { teamCount: 2, teamSize: 1 };
const rule = (entry) => ({ ...DUEL, rules: [entry] });

// Each row: the queue, the player who stays, the one who leaves, and one who may not take that place.
test.each([
  [
    "a strategy's groups",
    { ...DUEL, strategy: "byClan" },
    of({ clan: "red" }),
    of({ clan: "red" }),
    of({ clan: "blue" }),
  ],
  ["its region", { ...DUEL, maxLatencyMs: 50 }, near({ eu: 20, us: 40 }), near({ eu: 20 }), near({ us: 10 })],
  ["its choice", { ...DUEL, agreeOn: ["map"] }, of({ map: ["a", "b"] }), of({ map: ["a"] }), of({ map: ["b"] })],
  ["maxTeamGap", { ...DUEL, maxTeamGap: 50 }, of({ skill: 1000 }), of({ skill: 1040 }), of({ skill: 1400 })],
  ["skillWindow", { ...DUEL, strategy: "skill" }, of({ skill: 1000 }), of({ skill: 1040 }), of({ skill: 1400 })],
  ["same", rule({ type: "same", property: "x" }), of({ x: 1 }), of({ x: 1 }), of({ x: 2 })],
  ["different", rule({ type: "different", property: "x" }), of({ x: 1 }), of({ x: 2 }), of({ x: 1 })],
  ["spread", rule({ type: "spread", property: "x", max: 2 }), of({ x: 1 }), of({ x: 3 }), of({ x: 4 })],
  ["teamGap", rule({ type: "teamGap", property: "x", max: 2 }), of({ x: 1 }), of({ x: 3 }), of({ x: 4 })],
  ["shared", rule({ type: "shared", property: "x" }), of({ x: ["a", "b"] }), of({ x: ["a"] }), of({ x: ["b"] })],
  ["count's max", rule({ type: "count", query: "x:1", max: 1 }), of({ x: 1 }), of({ x: 2 }), of({ x: 1 })],
  ["avoid", rule({ type: "avoid", property: "x" }), of({ x: ["unfit"] }), {}, {}],
  ["latency", rule({ type: "latency", max: 50 }), near({ eu: 20, us: 40 }), near({ eu: 20 }), near({ us: 10 })],
  [
    "what a team accepts",
    { teams: ["cat", "mouse"].map((name) => ({ name, size: 1, accepts: `side:${name}` })) },
    of({ side: "cat" }),
    of({ side: "mouse" }),
    of({ side: "cat" }),
  ],
])("Backfill keeps to %s", async (_, settings, stayer, leaver, unfit) => {
  const game = await openQueue(settings, { strategies: { byClan } });
  await game.join(["stayer", stayer], ["leaver", leaver]);
  await game.tick();
  await game.muster.setBackfill((await game.muster.removePlayerFromMatch("leaver")).match_id, true);
  await game.join(["unfit", unfit]);
  await game.tick();
  expect(await game.playing("stayer")).toEqual(["stayer"]);
  await game.join(["fit", leaver]);
  await game.tick();
  expect(await game.playing("stayer")).toEqual(["fit", "stayer"]);
  expect(game.logs.filter(({ severity }) => severity !== "INFO")).toEqual([]);
});

test("Backfill keeps the last place for the kind of player that a count asks for", async () => {
  const game = await openQueue({ maxPlayers: 2, rules: [{ type: "count", query: "job:medic", min: 1 }] });
  await game.join("ada", having("doc", { job: "medic" }));
  await game.tick();
  await game.muster.setBackfill((await game.muster.removePlayerFromMatch("doc")).match_id, true);
  await game.join("bob", having("nurse", { job: "medic" }));
  await game.tick();
  expect(await game.playing("ada")).toEqual(["ada", "nurse"]);
});

test("Backfill opens an unused squad only for enough players to make one", async () => {
  const teams = [{ name: "squad", size: 2, count: 3, minCount: { 0: 2 } }];
  const game = await openQueue({ teams });
  await game.join("a", "b", "c", "d");
  await game.tick();
  await game.muster.setBackfill((await game.matchOf("a")).match_id, true);
  await game.join("eve");
  await game.tick();
  expect(await game.playing("eve")).toBeUndefined();
  await game.join("fay");
  await game.tick();
  expect(await game.teamsOf("a")).toContainEqual(["eve", "fay"]);
});

test("Backfill fills the squads that are in play before it opens another", async () => {
  const game = await openQueue({
    teams: [{ name: "squad", size: 2, minSize: { 0: 1 }, count: 3, minCount: { 0: 2 } }],
  });
  await game.join("a", "b", "c");
  await game.tick();
  await game.muster.setBackfill((await game.matchOf("a")).match_id, true);
  await game.join("di");
  await game.tick();
  expect((await game.matchOf("a")).open_places).toEqual([0, 0, 2]);
});

test.each([
  [
    "throws away small groups",
    (tickets) => byClan.group(tickets).filter(({ length }) => length >= 4),
    ["a", "b", "red"],
  ],
  [
    "cuts the pool into matches",
    (tickets, { maxPlayers }) => [tickets.slice(0, maxPlayers), tickets.slice(maxPlayers)],
    ["a", "b", "blue", "red"],
  ],
])("Backfill works with a strategy that %s", async (_, group, expected) => {
  const game = await openQueue({ maxPlayers: 4, strategy: "own" }, { strategies: { own: { group } } });
  await game.join(...["a", "b", "c", "d"].map((name) => having(name, { clan: "red" })));
  await game.tick();
  await game.muster.removePlayerFromMatch("c");
  await game.muster.setBackfill((await game.muster.removePlayerFromMatch("d")).match_id, true);
  await game.join(having("blue", { clan: "blue" }), having("red", { clan: "red" }));
  await game.tick();
  expect(await game.playing("a")).toEqual(expected);
});
