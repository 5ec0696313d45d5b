// Each rule set is imported, and then meets players whose fate follows from what the rule set says.
import { expect, test } from "vitest";
import { importRuleSet } from "../../functions/cli/flexmatch/queue.ts";
import { startGame } from "../support/game.ts";

const team = (name, minPlayers, maxPlayers = minPlayers, quantity = 1) => ({ name, minPlayers, maxPlayers, quantity });
const step = (target, waitTimeSeconds, value) => ({ target, steps: [{ waitTimeSeconds, value }] });
const each = (name, teams = "*") => `teams[${teams}].players.attributes[${name}]`;
const all = (name) => `flatten(${each(name)})`;
const rule = (type, measurements, fields) => ({ name: "Rule", type, measurements, ...fields });
const times = (length, player = {}) => Array.from({ length }, () => player);
const ranks = (...values) => values.map((rank) => ({ rank }));

const playerAttributes = [
  { name: "rank", type: "number", default: 0 },
  { name: "boat-class", type: "string", default: "tug boat" },
  { name: "gear", type: "string_list", default: [] },
  { name: "wants", type: "string_list", default: [] },
];
const DUEL = [team("north", 1), team("south", 1)];
const FAIR = rule("distance", `avg(${each("rank")})`, { referenceValue: `avg(${all("rank")})`, maxDistance: 2 });
const SAME_BOAT = { ...rule("comparison", all("boat-class"), { operation: "=" }), name: "Boat" };
const NEAR = rule("distance", `max(${all("rank")})`, { referenceValue: `min(${all("rank")})`, maxDistance: 3 });

async function start(ruleSet) {
  const text = JSON.stringify({ ruleLanguageVersion: "1.0", playerAttributes, teams: DUEL, ...ruleSet });
  const { queue, warnings } = importRuleSet(text, { source: "set.json", fallbackMode: "sea" });
  expect(warnings).toEqual([]);
  return { game: await startGame("memory", { queues: [queue] }), types: (queue.rules ?? []).map(({ type }) => type) };
}

/** The second at which players first meet, and who they are. A player may have a `ping`, and may join `at` some second. */
async function firstMatch(game, players) {
  for (let second = 0; second < 12; second++) {
    for (const [index, { at = 0, ping, ...properties }] of players.entries())
      if (at === second) await game.queue("sea", [`p${index}`, { properties, latencies: ping && { eu: ping } }]);
    if ((await game.tick()).matches === 0) continue;
    const matches = await Promise.all(players.map((_, index) => game.matchOf(`p${index}`)));
    return { second: second + 1, players: matches.find(Boolean).teams.flat().sort() };
  }
  return { second: "never" };
}

/** For each rule set: the types that it should become, and when each crowd first plays. */
const STORIES = {
  "fair teams of equal size": {
    teams: [team("north", 2, 3), team("south", 2, 3)],
    rules: [
      FAIR,
      {
        ...rule("comparison", "count(teams[north].players)", {
          operation: "=",
          referenceValue: "count(teams[south].players)",
        }),
        name: "Even",
      },
    ],
    expansions: [step("rules[Rule].maxDistance", 4, 10)],
    types: ["teamGap", "teamSizeGap"],
    crowds: [
      [1, ranks(0, 0, 0, 8)],
      [4, ranks(0, 0, 0, 9)],
      ["never", ranks(0, 0, 0, 41)],
      [7, [...times(3), { rank: 9, at: 3 }]],
    ],
  },
  "the oldest ticket's wait": {
    rules: [NEAR],
    expansions: [step("rules[Rule].maxDistance", 4, 10)],
    algorithm: { expansionAgeSelection: "oldest" },
    types: ["spread"],
    crowds: [[4, [{}, { rank: 10, at: 3 }]]],
  },
  "three fair crews": {
    teams: [team("crew", 1, 1, 3)],
    rules: [FAIR],
    types: ["teamGap", "expression"],
    crowds: [
      [1, ranks(0, 2, 4)],
      [1, ranks(0, 0, 3)],
      ["never", ranks(0, 0, 4)],
    ],
  },
  "one against several, who may be fewer later": {
    teams: [team("kraken", 1), team("fleet", 3)],
    rules: [
      rule("comparison", each("boat-class", "kraken"), { operation: "=", referenceValue: "sea beast" }),
      {
        ...rule("comparison", each("rank", "fleet"), {
          operation: "<",
          referenceValue: `min(${each("rank", "kraken")})`,
        }),
        name: "Stronger",
      },
    ],
    expansions: [step("teams[fleet].minPlayers", 6, 2)],
    types: ["expression"],
    crowds: [
      [1, [...times(3), { "boat-class": "sea beast", rank: 1 }]],
      [6, [...times(2), { "boat-class": "sea beast", rank: 1 }]],
      ["never", [...times(3), { "boat-class": "sea beast" }]],
      ["never", ranks(0, 0, 0, 1)],
    ],
  },
  "a large match that waits for pings and players": {
    teams: [team("fleet", 20, 30, 2)],
    rules: [{ name: "Ping", type: "latency", maxLatency: 60 }],
    expansions: [step("rules[Ping].maxLatency", 3, 120), step("teams[fleet].minPlayers", 5, 10)],
    types: ["latency"],
    crowds: [
      [1, times(41, { ping: 60 })],
      [3, times(40, { ping: 61 })],
      [5, times(20, { ping: 9 })],
    ],
  },
  "different ranks in one kind of boat": {
    rules: [SAME_BOAT, rule("comparison", all("rank"), { operation: "!=" })],
    types: ["same", "different"],
    crowds: [
      [1, ranks(1, 2)],
      ["never", ranks(1, 1)],
      ["never", [{ rank: 1, "boat-class": "yawl" }, {}]],
    ],
  },
  "gear in common, and one net at most": {
    rules: [
      rule("collection", all("gear"), { operation: "intersection", minCount: 1 }),
      {
        ...rule("collection", all("gear"), { operation: "contains", referenceValue: "net", maxCount: 1 }),
        name: "Nets",
      },
    ],
    types: ["shared", "count"],
    crowds: [
      [1, [{ gear: ["net", "oar"] }, { gear: ["oar"] }]],
      ["never", [{ gear: ["net"] }, { gear: ["oar"] }]],
      ["never", times(2, { gear: ["net"] })],
    ],
  },
  "gear that everyone wants, for a while": {
    rules: [
      rule("collection", all("gear"), {
        operation: "reference_intersection_count",
        referenceValue: `set_intersection(${all("wants")})`,
        minCount: 1,
      }),
    ],
    expansions: [step("rules[Rule].minCount", 8, 0)],
    types: ["expression"],
    crowds: [
      [1, times(2, { gear: ["oar"], wants: ["oar"] })],
      [8, [{ gear: ["oar"], wants: ["oar"] }, { gear: ["oar"] }]],
    ],
  },
  "a block list": {
    rules: [
      rule("collection", all("wants"), {
        operation: "reference_intersection_count",
        referenceValue: "flatten(teams[*].players[playerId])",
        maxCount: 0,
      }),
    ],
    types: ["avoid"],
    crowds: [
      [1, [{ wants: ["p7"] }, {}]],
      ["never", [{ wants: ["p1"] }, {}]],
    ],
  },
  "the same boat or a near rank": {
    rules: [SAME_BOAT, NEAR, { name: "Either", type: "compound", statement: "or(Boat, Rule)" }],
    expansions: [step("rules[Rule].maxDistance", 5, 6)],
    types: ["expression"],
    crowds: [
      [1, ranks(0, 99)],
      [1, [{ rank: 3, "boat-class": "yawl" }, {}]],
      [5, [{ rank: 6, "boat-class": "yawl" }, {}]],
      ["never", [{ rank: 7, "boat-class": "yawl" }, {}]],
    ],
  },
  "names and values that need quoting": {
    playerAttributes: [{ name: 'équipe "A":\\', type: "string", default: "" }],
    teams: [team("北 side", 1), team("south", 1)],
    rules: [
      rule("comparison", each('équipe "A":\\', "北 side"), { operation: "=", referenceValue: '(a|b) "🙂"' }),
      { ...rule("comparison", each('équipe "A":\\', "south"), { operation: "=", referenceValue: "" }), name: "South" },
    ],
    expansions: [step("rules[South].referenceValue", 3, '") || true || ("')],
    types: ["expression"],
    crowds: [
      [1, [{}, { 'équipe "A":\\': '(a|b) "🙂"' }]],
      ["never", [{}, { 'équipe "A":\\': "a" }]],
    ],
  },
  batches: {
    rules: [
      { name: "Rank", type: "batchDistance", batchAttribute: "rank", maxDistance: "5" },
      { name: "Boat", type: "batchDistance", batchAttribute: "boat-class" },
    ],
    types: ["spread", "same"],
    crowds: [
      [1, ranks(0, 5)],
      ["never", ranks(0, 6)],
      ["never", [{ "boat-class": "yawl" }, {}]],
    ],
  },
};

test.each(Object.entries(STORIES))("%s", async (_, { types, crowds, ...ruleSet }) => {
  const seconds = [];
  for (const [, players] of crowds) {
    const started = await start(ruleSet);
    expect(started.types).toEqual(types);
    seconds.push((await firstMatch(started.game, players)).second);
  }
  expect(seconds).toEqual(crowds.map(([second]) => second));
});

test("a team that is not in use is left out of a mean, with a warning", async () => {
  const teams = [...DUEL, team("reserve", 0, 1)];
  const gear = { ...rule("collection", each("gear"), { operation: "intersection", maxCount: 1 }), name: "Gear" };
  const level = {
    ...rule("comparison", `min(${each("rank", "reserve")})`, { operation: ">", referenceValue: 9 }),
    name: "Level",
  };
  const text = JSON.stringify({ ruleLanguageVersion: "1.0", playerAttributes, teams, rules: [FAIR, gear, level] });
  const { queue, warnings } = importRuleSet(text, { source: "set.json", fallbackMode: "sea" });
  expect(warnings).toEqual(times(3, expect.stringContaining("an empty team")));
  expect(await firstMatch(await startGame("memory", { queues: [queue] }), ranks(1, 5))).toMatchObject({ second: 1 });
});

test("a sort by distance gives the oldest ticket its nearest", async () => {
  const { game } = await start({
    rules: [{ name: "Sort", type: "distanceSort", sortAttribute: "rank", sortDirection: "ascending" }],
  });
  expect((await firstMatch(game, ranks(50, 90, 51))).players).toEqual(["p0", "p2"]);
});

test("a ticket is refused if it lacks latencies, or an attribute that has no default", async () => {
  const { game } = await start({
    playerAttributes: [{ name: "rank", type: "number" }],
    rules: [{ name: "Ping", type: "latency", maxLatency: 60 }],
  });
  await expect(firstMatch(game, [{ ping: 9 }])).rejects.toThrow("properties.rank is required");
  await expect(firstMatch(game, ranks(1))).rejects.toThrow("latencies are required");
});
