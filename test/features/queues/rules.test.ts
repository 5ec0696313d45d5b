import { describe, expect, test } from "vitest";
import { createMatchmakingService } from "../../../functions/library.ts";
import { DUEL, startGame } from "../../support/game.ts";

const register = (queue, queueDefaults) =>
  createMatchmakingService({ queueDefaults, log: false }).registerQueue({ gameMode: "m", ...queue });

const HUNT = [
  { name: "monster", size: 1 },
  { name: "hunters", size: 5, minSize: { 0: 5, 30: 3 } },
];
const HUNT_SIZES = { minPlayers: 4, maxPlayers: 6, teamCount: 2, teamSize: undefined };

describe("`teams` and the shorthand", () => {
  test("`teams` gives the sizes, whatever shorthand queueDefaults has", () => {
    const queueDefaults = { teamCount: 3, teamSize: 2, minPlayers: 2, maxPlayers: 6, roles: { tank: 2 } };
    const { minPlayers, maxPlayers, teamCount, teamSize, roles } = register({ teams: HUNT }, queueDefaults);
    expect({ minPlayers, maxPlayers, teamCount, teamSize, roles }).toEqual(HUNT_SIZES);
  });

  test("a queue has the teams of queueDefaults, unless it has a shorthand of its own", () => {
    expect(register({}, { teams: HUNT })).toMatchObject({ teams: HUNT, maxPlayers: 6 });
    const { teams, maxPlayers } = register({ teamCount: 2, teamSize: 2 }, { teams: HUNT });
    expect({ teams, maxPlayers }).toEqual({ maxPlayers: 4 });
    expect(() => register({ minPlayers: 2 }, { teams: HUNT })).toThrow("minPlayers is 2, but by teams it is 4");
  });

  test("both ways of saying 2v2 make the same match", async () => {
    const queues = [
      { gameMode: "short", teamCount: 2, teamSize: 2 },
      { gameMode: "long", teams: [{ name: "team", count: 2, size: 2 }] },
    ];
    const game = await startGame("memory", { queues });
    for (const { gameMode } of queues) {
      await game.queue(gameMode, ..."abcd");
      await game.tick();
      const { match_id, teams, team_names } = await game.matchOf("a");
      expect([teams.map((team) => team.join("")), team_names]).toEqual([
        ["ac", "bd"],
        ["team_1", "team_2"],
      ]);
      await game.muster.endMatch(match_id);
    }
  });
});

describe("Settings that were read are accepted back", () => {
  const rich = {
    teams: HUNT,
    properties: { level: { type: "number", default: 1, party: "max" }, trust: { private: true } },
    rules: [{ type: "spread", property: "level", max: { 0: 5, 20: 15, 45: null } }],
    prefer: [{ close: "level" }],
    regions: ["eu"],
    waitOf: "newest",
  };

  test.each([
    ["unequal teams and rules", rich, {}],
    ["copies of a team", { teams: [{ name: "squad", size: 4, minSize: 1, count: 9, minCount: 2 }] }, {}],
    ["teams, over a shorthand in queueDefaults", { teams: HUNT }, { teamCount: 3, teamSize: 3 }],
    ["a shorthand, over teams in queueDefaults", { maxPlayers: 3 }, { teams: HUNT }],
    ["no teams, with maxTeamGap in queueDefaults", {}, { maxTeamGap: 100 }],
  ])("for %s", async (_, settings, queueDefaults) => {
    const queue = register(settings, queueDefaults);
    expect(register(queue, queueDefaults)).toEqual(queue);

    const game = await startGame("memory", { queues: [{ gameMode: "m", ...settings }], queueDefaults });
    const [status] = (await game.admin.get("/queues")).body.queues;
    const stored = { ...status, source: "stored", etag: expect.any(String) };
    expect((await game.admin.put("/queues/m", status.settings)).body).toEqual(stored);
  });

  test("and a player sees the sizes that follow from teams", async () => {
    const game = await startGame("memory", { queues: [{ gameMode: "m", teams: HUNT }] });
    expect((await game.as("ada").get("/queues")).body.queues).toMatchObject([
      { min_players: 4, max_players: 6, team_count: 2, team_size: null },
    ]);
  });
});

describe("A wrong setting", () => {
  const SOUND = { type: "same", property: "build" };
  const second = (rule) => ({ rules: [SOUND, rule] });
  const spread = (max) => second({ type: "spread", property: "level", max });
  const team = (fields) => ({ teams: [HUNT[0], { name: "rest", size: 2, ...fields }] });

  test.each([
    [second({ type: "similar" }), "rules[1].type: expected one of"],
    [second({ type: "same" }), "rules[1].property: expected string, but it is missing"],
    [second({ ...SOUND, pre: "team" }), 'unknown setting "rules[1].pre"'],
    [second({ ...SOUND, name: "one build", per: "squad" }), 'rules[1] ("one build"): per:'],
    [second({ type: "count", name: "medics", query: "job:", min: 1 }), 'rules[1] ("medics"): query: at position 5'],
    [second({ type: "count", query: "a:b", min: { 0: 1, 9: 3 }, max: 2 }), "min is more than max at 9 s"],
    [second({ type: "teamGap", property: "level", max: 1 }), 'rules[1] ("teamGap level"): it compares teams'],
    [{ rules: [0, 1].map(() => ({ ...SOUND, name: "twin" })) }, 'rules[1]: another rule is named "twin"'],
    [{ ...spread(1), properties: { level: { type: "list" } } }, 'rules[1] ("spread level"): it needs a number'],
    [spread("wide"), "rules[1].max: expected a number, or a schedule"],
    [spread([5, 10]), "rules[1].max: expected a number, or a schedule"],
    [spread({ 10: 5 }), "rules[1].max: a schedule needs a step at 0 seconds"],
    [spread({ 0: 5, soon: 6 }), 'rules[1].max: "soon" is not a number of seconds'],
    [spread({ 0: 5, 10: 6, "10.0": 7 }), "rules[1].max: two steps are at the same second"],
    [spread({ 0: 5, 10: -1 }), "rules[1].max.10:"],
    [team({ minSize: { 0: 2, 10: 3 } }), "teams[1].minSize (3) is more than its size (2)"],
    [team({ minCount: 2 }), "teams[1].minCount (2) is more than its count (1)"],
    [team({ size: { 0: 2, 10: null } }), "teams[1].size cannot be lifted"],
    [team({ accepts: "side:" }), "teams[1].accepts: at position 6"],
    [team({ roles: { tank: 1 } }), 'add up to the 2 places of the team "rest"'],
    [team({ name: "monster" }), 'two are named "monster"'],
    [team({ count: 100 }), "teams hold 201 players"],
    [{ teams: HUNT, maxPlayers: 7 }, "maxPlayers is 7, but by teams it is 6"],
    [{ teams: HUNT, minPlayers: 2 }, "minPlayers is 2, but by teams it is 4"],
    [{ teams: HUNT, teamCount: 3 }, "teamCount is 3, but by teams it is 2"],
    [{ teams: HUNT, teamSize: 5 }, "teamSize is 5, but by teams it is not one number"],
    [{ teams: HUNT, roles: { tank: 1 } }, "roles cannot go beside teams"],
    [{ properties: { level: { type: "int" } } }, "properties.level.type"],
    [{ properties: { level: { type: "number", default: "low" } } }, "properties.level.default is not a number"],
    [{ properties: { clan: { type: "string", party: "max" } } }, "properties.clan.party"],
    [{ properties: { tier: { private: true } }, partitionBy: { tier: ["a"] } }, "partitionBy.tier"],
    [{ prefer: [{ near: "level" }] }, 'prefer[0]: expected one of { close: "name" }'],
    [{ prefer: [{ high: "clan" }], properties: { clan: { type: "string" } } }, "prefer[0]: it needs a number"],
  ])("%j is refused at start-up and from an admin, and the old queue goes on", async (wrong, place) => {
    const settings = { timeoutSeconds: 50, ...wrong };
    const start = () => createMatchmakingService({ queues: [{ gameMode: "duel", ...settings }] });
    expect(start).toThrow('Queue "duel": ');
    expect(start).toThrow(place);

    const game = await startGame("memory", { queues: [] });
    const before = (await game.admin.put("/queues/duel", DUEL)).body;
    const { status, body } = await game.admin.put("/queues/duel", settings);
    expect([status, body.error.message]).toEqual([400, expect.stringContaining(place)]);
    game.clock.advance(5);
    expect(await game.muster.getQueues()).toEqual([before]);
    await game.queue("duel", "ada", "bob");
    expect(await game.tick(5)).toEqual({ matches: 1, expired: 0 });
  });
});

test("A rule that is added applies to the tickets that already wait, with its property's default", async () => {
  const game = await startGame("memory", { queues: [{ ...DUEL, maxPlayers: 3 }] });
  await game.queue("duel", ["ada", { properties: { level: 50 } }], "bob");
  await game.tick();
  await game.admin.put("/queues/duel", {
    maxPlayers: 2,
    properties: { level: { default: 1 } },
    rules: [{ type: "spread", property: "level", max: 5 }],
  });
  await game.queue("duel", ["cy", { properties: { level: 3 } }]);
  await game.tick();
  expect((await game.matchOf("bob")).players).toEqual(["bob", "cy"]);
});
