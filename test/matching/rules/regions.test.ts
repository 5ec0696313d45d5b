import { describe, expect, test } from "vitest";
import { openQueue } from "./queue.ts";

const at = (name, latencies, options) => [name, { latencies, ...options }];
const rules = [{ type: "latency", max: 80 }];

describe("A party member's own latencies", () => {
  const LEADER = { eu: 10, us: 70 };
  const MEMBER = { eu: 150, us: 20 };

  test.each([[{ rules }], [{ maxLatencyMs: 80 }]])("count in a queue with %j, when they accept", async (settings) => {
    const game = await openQueue({ maxPlayers: 2, ...settings });
    const { body } = await game.ask("ada", { latencies: LEADER, party: ["bob"] });
    await game.as("bob").post(`/matchmaker/${body.ticket_id}/accept`, { latencies: MEMBER });
    await game.tick();
    expect((await game.matchOf("ada")).region).toBe("us");
  });

  test("may come from a server, and a member who has none has the leader's", async () => {
    const game = await openQueue({ maxPlayers: 2, rules });
    await game.join(at("ada", LEADER, { party: [{ player_id: "bob", latencies: MEMBER }] }));
    await game.join(at("cy", LEADER, { party: ["di"] }));
    await game.tick();
    expect([(await game.matchOf("ada")).region, (await game.matchOf("cy")).region]).toEqual(["us", "eu"]);
  });

  test("may not come from their leader", async () => {
    const game = await openQueue({ maxPlayers: 2, rules });
    expect((await game.ask("ada", { party: [{ player_id: "bob", latencies: MEMBER }] })).code).toBe("forbidden");
  });
});

test("A latency rule's `spread` takes the region that is fair over the one that is nearest", async () => {
  const game = await openQueue({ maxPlayers: 2, rules: [{ type: "latency", max: 80, spread: 20 }] });
  await game.join(at("ada", { eu: 5, us: 70 }), at("bob", { eu: 50, us: 75 }));
  await game.tick();
  expect((await game.matchOf("ada")).region).toBe("us");
});

test("`regions` drops any other name, from leaders and members alike", async () => {
  const game = await openQueue({ maxPlayers: 3, regions: ["eu", "us"], rules });
  const { body } = await game.ask("ada", { latencies: { moon: 1, eu: 60 }, party: ["bob"] });
  await game.as("bob").post(`/matchmaker/${body.ticket_id}/accept`, { latencies: { moon: 1, eu: 70 } });
  expect((await game.ask("cy", { latencies: { EU: 900 } })).body.error.message).toContain('which has "eu", "us"');
  await game.join("cy");
  await game.tick();
  expect([body.latencies, (await game.matchOf("cy")).region]).toEqual([{ eu: 60 }, "eu"]);
});

describe("When the best region has no server", () => {
  const players = [at("ada", { eu: 10, us: 50, sa: 70, asia: 20 }), at("bob", { eu: 20, us: 40, sa: 60, asia: 200 })];

  test.each([
    ["returns nothing", () => null],
    ["throws", () => Promise.reject(new Error("No capacity"))],
  ])("an allocator that %s is asked for the next that suits everyone", async (_, refuse) => {
    const asked = [];
    const allocate = ({ region }) => (asked.push(region) < 3 ? refuse() : { address: `${region}:7777` });
    const game = await openQueue({ maxPlayers: 2, rules, allocator: { allocate } });
    await game.join(...players);
    await game.tick();
    expect(asked).toEqual(["eu", "us", "sa"]);
    expect(await game.matchOf("ada")).toMatchObject({ region: "sa", server: { address: "sa:7777" } });
  });

  test.each([
    ["no other region without a limit or a list", {}, ["r0"]],
    ["four regions at most", { rules }, ["r0", "r1", "r2", "r3"]],
  ])("an attempt asks about %s", async (_, settings, expected) => {
    const asked = [];
    const latencies = Object.fromEntries(Array.from({ length: 9 }, (_, index) => [`r${index}`, 10 + index]));
    const game = await openQueue({
      maxPlayers: 2,
      ...settings,
      allocator: { allocate: ({ region }) => void asked.push(region) },
    });
    await game.join(at("ada", latencies), at("bob", latencies));
    await game.tick();
    expect(asked).toEqual(expected);
  });

  test("a pool server elsewhere is taken only if its region suits everyone", async () => {
    const game = await openQueue({ maxPlayers: 2, rules, allocator: { type: "pool" } });
    const register = (region) =>
      game.muster.registerServer(region, { modes: ["m"], address: region, properties: { region } });
    await register("asia");
    await game.join(...players);
    await game.tick();
    expect(await game.matchOf("ada")).toMatchObject({ region: "eu", server: null });
    await register("us");
    await game.tick(2);
    expect(await game.matchOf("ada")).toMatchObject({ region: "us", server: { server_id: "us" } });
  });
});
