import { describe, expect, test } from "vitest";
import { having, openQueue } from "./queue.ts";

const member = (player_id, properties) => ({ player_id, properties });

describe("A declared property", () => {
  const properties = {
    build: { type: "string", required: true },
    level: { type: "number", default: 1 },
    mic: { type: "boolean" },
    maps: { type: "list" },
  };

  test.each([
    [{}, "properties.build is required"],
    [{ build: 7 }, "properties.build must be a string"],
    [{ build: "7", level: "1,200" }, "properties.level must be a number"],
    [{ build: "7", mic: "yes" }, "properties.mic must be a boolean"],
    [{ build: "7", maps: "dam" }, "properties.maps must be a list"],
  ])("refuses %j, naming it", async (given, message) => {
    const game = await openQueue({ properties });
    const { status, body } = await game.ask("ada", { properties: given });
    expect([status, body.error.message]).toEqual([400, expect.stringContaining(message)]);
    expect(await game.statusOf("ada")).toBe("idle");
  });

  test("has its default and its type, and leaves undeclared ones as they came", async () => {
    const game = await openQueue({ properties });
    const request = { properties: { build: "1.10", mic: "true", hat: "12" } };
    const { body } = await game.ask("ada", request);
    expect(body.properties).toEqual({ build: "1.10", level: 1, mic: true, hat: "12" });
    expect(await game.ask("ada", request)).toMatchObject({ status: 200, body: { ticket_id: body.ticket_id } });
  });

  test("is the leader's for a member who gives none, and is checked for one who does", async () => {
    const game = await openQueue({ properties });
    const { body } = await game.ask("ada", { properties: { build: "7", level: 30 }, party: ["bob"] });
    const accept = (request) => game.as("bob").post(`/matchmaker/${body.ticket_id}/accept`, request);
    expect((await accept({ properties: { level: "high" } })).body.error.message).toContain('level of "bob" must be');
    expect((await accept({})).body.members[1].properties).toEqual({ build: "7", level: 30 });
  });

  test.each([
    ["mean", [10, 20, 60], 30],
    ["max", [10, 60, 20], 60],
    ["min", [20, 10, 60], 10],
    ["leader", [20, 10, 60], 20],
    ["union", [["a"], ["b", "a"], ["c"]], ["a", "b", "c"]],
    ["intersection", [["a", "b", "c"], ["c", "b"], ["b"]], ["b"]],
  ])("is a party's %s, in its ticket and in its match", async (party, [first, second, third], x) => {
    const game = await openQueue({ maxPlayers: 3, properties: { x: { party } } });
    const others = [member("bob", { x: second }), member("cy", { x: third })];
    const [ticket] = await game.join(having("ada", { x: first }, { party: others }));
    await game.tick();
    expect([ticket.properties, (await game.matchOf("ada")).tickets[0].properties]).toEqual([{ x }, { x }]);
  });

  test("is absent where it is the leader's and only a member gave one", async () => {
    const game = await openQueue({ properties: { x: { party: "leader" }, y: { type: "string" } } });
    const [ticket] = await game.join(having("ada", {}, { party: [member("bob", { x: 1, y: "2", z: 3 })] }));
    expect(ticket.properties).toEqual({ z: 3 });
  });

  test("is seen that way by skill and by queries", async () => {
    const game = await openQueue({ maxPlayers: 3, strategy: "skill", properties: { skill: { party: "max" } } });
    await game.join(having("novice", { skill: 400 }, { party: [member("ace", { skill: 2000 })] }));
    await game.join(having("average", { skill: 1200 }), having("rival", { skill: 1900 }, { query: "+skill:>=2000" }));
    await game.tick();
    expect(await game.playing("ace")).toEqual(["ace", "novice", "rival"]);
  });

  test("with `any`, agrees with each other value, but does not join two that differ", async () => {
    const rules = [{ type: "same", property: "mode" }];
    const game = await openQueue({ maxPlayers: 3, properties: { mode: { any: "any" } }, rules });
    await game.join(
      having("open", { mode: "any" }),
      having("flag", { mode: "flag" }),
      having("hill1", { mode: "hill" }),
    );
    expect((await game.tick()).matches).toBe(0);
    await game.join(having("hill2", { mode: "hill" }));
    await game.tick();
    expect(await game.playing("open")).toEqual(["hill1", "hill2", "open"]);
  });
});

describe("A party that breaks a rule by itself", () => {
  const pair = (first, second) => having("ada", first, { party: [member("bob", second)] });
  const apart = [
    "ada",
    { latencies: { eu: 20, us: 200 }, party: [{ player_id: "bob", latencies: { eu: 200, us: 20 } }] },
  ];

  test.each([
    [{ type: "same", property: "x" }, pair({ x: 1 }, { x: 2 })],
    [{ type: "same", property: "x", per: "team" }, pair({ x: 1 }, { x: 2 })],
    [{ type: "different", property: "x", per: "party" }, pair({ x: 1 }, { x: 1 })],
    [{ type: "spread", property: "x", max: { 0: 1, 10: 5 } }, pair({ x: 1 }, { x: 7 })],
    [{ type: "shared", property: "x" }, pair({ x: ["a"] }, { x: ["b"] })],
    [{ type: "count", query: "x:1", max: 1 }, pair({ x: 1 }, { x: 1 })],
    [{ type: "count", query: "x:1", min: 1, per: "team" }, pair({ x: 2 }, { x: 2 })],
    [{ type: "avoid", property: "x" }, pair({ x: [] }, { x: ["ada"] })],
    [{ type: "latency", max: 50 }, apart],
  ])("is refused at once by %j, which is named", async (rule, party) => {
    const game = await openQueue({ teamCount: 2, teamSize: 2, rules: [{ ...rule, name: "house rule" }] });
    await expect(game.join(party)).rejects.toMatchObject({
      code: "invalid_request",
      message: expect.stringContaining('"house rule"'),
    });
    expect([await game.statusOf("ada"), await game.statusOf("bob")]).toEqual(["idle", "idle"]);
  });

  test.each([[{ max: { 0: 1, 10: 6 } }], [{ max: { 0: 1, 10: null } }], [{ max: 1, untilSeconds: 10 }]])(
    "waits, if %j lets it in later",
    async (limit) => {
      const game = await openQueue({ maxPlayers: 2, rules: [{ type: "spread", property: "x", ...limit }] });
      await game.join(pair({ x: 1 }, { x: 7 }));
      await game.expectMatchAfter(10);
    },
  );

  test("is refused when the member who breaks it accepts, and the invitation stays open", async () => {
    const game = await openQueue({ rules: [{ type: "same", property: "build" }] });
    const { body } = await game.ask("ada", { properties: { build: "8" }, party: ["bob"] });
    const accept = (build) => game.as("bob").post(`/matchmaker/${body.ticket_id}/accept`, { properties: { build } });
    expect((await accept("7")).body.error.message).toContain('"same build"');
    expect((await accept("8")).body.status).toBe("queued");
  });

  test("is refused if no one team accepts all of it", async () => {
    const game = await openQueue({
      teams: ["cat", "mouse"].map((name) => ({ name, size: 2, accepts: `side:${name}` })),
    });
    await expect(game.join(pair({ side: "cat" }, { side: "mouse" }))).rejects.toThrow(
      "No team accepts this whole party",
    );
  });
});

describe("`prefer`", () => {
  const waiting = [
    having("first", { level: 50, conduct: 5, deaths: 5 }),
    having("far", { level: 10, conduct: 4, deaths: 6 }),
    having("near", { level: 52, conduct: 3, deaths: 7 }),
    having("kind", { level: 90, conduct: 9, deaths: 8 }),
    having("careful", { level: 20, conduct: 2, deaths: 1 }),
  ];

  test.each([
    [[], "far"],
    [[{ close: "level" }], "near"],
    [[{ high: "conduct" }], "kind"],
    [[{ low: "deaths" }], "careful"],
    [[{ high: "absent" }, { close: "level" }], "near"],
  ])("of %j gives the oldest ticket the opponent %s", async (prefer, opponent) => {
    const game = await openQueue({ maxPlayers: 2, prefer });
    await game.join(...waiting);
    expect((await game.tick()).matches).toBe(2);
    expect(await game.playing("first")).toEqual(["first", opponent].sort());
  });

  test("refuses nobody, not even a player who lacks the property", async () => {
    const game = await openQueue({ maxPlayers: 3, prefer: [{ close: "level" }] });
    await game.join(having("a", { level: 1 }), "b", having("c", { level: 9000 }));
    await game.expectMatchAfter(1);
  });
});

test("`shared` chooses the value that all the players together rank highest", async () => {
  const game = await openQueue({ maxPlayers: 3, rules: [{ type: "shared", property: "maps" }] });
  const party = [member("cy", { maps: ["dam", "docks", "mall", "dust"] })];
  await game.join(having("ada", { maps: ["dust", "dam"] }), having("bob", { maps: ["dust", "dam"] }, { party }));
  await game.tick();
  expect((await game.matchOf("ada")).choices).toEqual({ maps: "dam" });
});

test("A tank's friend who lists no roles takes any place, though `roles` is declared", async () => {
  const game = await openQueue({
    maxPlayers: 2,
    roles: { tank: 1, healer: 1 },
    properties: { roles: { type: "list" } },
  });
  await game.join(having("ada", { roles: ["tank"] }, { party: ["bob"] }));
  await game.tick();
  expect((await game.matchOf("ada")).roles).toEqual({ ada: "tank", bob: "healer" });
});
