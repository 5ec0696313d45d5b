// Requests that would otherwise be taken to mean what their sender did not.
import { expect, test } from "vitest";
import { createClient } from "../../../functions/client/index.ts";
import { DUEL, startGame } from "../../support/game.ts";
import { oneTick } from "../../support/one-tick.ts";
import { runMuster, scratchFile } from "../../support/processes.ts";
import { openSocket } from "../../support/streams.ts";

const TEAMS = { teamCount: 2, teamSize: 1 };

test.for([
  ["skill", { strategy: "skill" }],
  ["skill", { maxMMRDelta: 50 }],
  ["skill", { ...TEAMS, maxTeamGap: 50 }],
  ["skill", { ...TEAMS, teamAssignment: "balanced" }],
  ["skill", { rules: [{ type: "spread", property: "skill", max: 50 }] }],
  ["level", { prefer: [{ close: "level" }] }],
  ["level", { properties: { level: { party: "max" } } }],
  ["level", { expansion: { level: { step: 1 } } }],
  ["level", { rules: [{ type: "count", query: "level:>=1000", max: 1 }] }],
  ["level", {}, "level:>=1000"],
])('A %s of "1,200" is refused by name in a queue with %j', async ([key, settings, query]) => {
  const { muster } = await startGame("memory", { queues: [{ ...DUEL, ...settings }] });
  await expect(muster.joinQueue("ada", "duel", { properties: { [key]: "1,200" }, query })).rejects.toMatchObject({
    code: "invalid_request",
    message: `properties.${key} must be a number, written like 1200 or 1200.5, in "duel".`,
  });
});

test("Any unreadable notation is refused, a member's too, but not a word, nor text that nothing reads as a number", async () => {
  const queues = [DUEL, { ...DUEL, gameMode: "ranked", strategy: "skill" }];
  const game = await startGame("memory", { queues });
  let players = 0;
  const statusOf = async (skill, mode = "ranked") =>
    (await game.as(`p${players++}`).post("/matchmaker", { mode, properties: { skill } })).status;
  for (const skill of ["1200,5", "1 200", "1.200,5", " 1200", "١٢٠٠", "−5", "0x4B0", "1.2k", "1e999"])
    expect(await statusOf(skill), skill).toBe(400);
  for (const skill of ["1200.5", "1.2e3", "unranked", "gold3", ""]) expect(await statusOf(skill), skill).toBe(201);
  expect(await statusOf("1,200", "duel")).toBe(201);

  const { ticket_id } = await game.as("ada").join("ranked", { party: ["bob"] });
  const { body } = await game.as("bob").post(`/matchmaker/${ticket_id}/accept`, { properties: { skill: "1,200" } });
  expect(body.error.message).toContain('properties.skill of "bob"');
});

test("A pattern in a query is refused, while a path and quoted text are values", async () => {
  const game = await startGame("memory");
  const join = (name, query) => game.as(name).post("/matchmaker", { mode: "duel", query });
  expect((await join("ada", "-blocked:/bob/")).body.error).toMatchObject({ code: "invalid_query", position: 10 });
  expect((await join("ada", "map:(dam|/d.m/)")).body.error).toMatchObject({ code: "invalid_query", position: 10 });
  expect((await game.admin.get("/open-matches?query=map:/dam/")).code).toBe("invalid_query");
  expect((await join("ada", 'map:/Game/Maps/Dam folder:"/Game/" root:/')).status).toBe(201);
});

test("A pattern that is already stored is still text, and in a queue's settings is warned of", async () => {
  const pool = [
    { player_id: "ada", mode: "duel", query: "map:/dam/" },
    { player_id: "bob", mode: "duel", properties: { map: "/dam/" } },
  ];
  expect(oneTick(DUEL, pool)).toHaveLength(1);
  const rules = [{ type: "count", query: "map:/dam/", max: 1 }];
  const { logs } = await startGame("memory", { queues: [{ ...DUEL, rules }] });
  expect(logs).toMatchObject([{ severity: "WARNING", message: expect.stringContaining("patterns are not supported") }]);
});

test.for([
  ["match", { querry: "a:b" }, 'Did you mean "query"?'],
  ["simulate", { query: "-blocked:/bob/" }, "patterns are not supported"],
])("muster %s refuses a line with %j, as the service would", async ([command, fields, message]) => {
  const file = scratchFile("pool.jsonl", { player_id: "ada", mode: "duel", at: 0, ...fields });
  const { status, stderr } = await runMuster([command, file]);
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
});

test('{"ready": false} neither readies a player nor drops them, by any way in', async () => {
  const game = await startGame("memory", { queues: [{ ...DUEL, readyCheckSeconds: 9 }] });
  await game.queue("duel", "ada", "bob");
  await game.tick();
  const { match_id } = await game.matchOf("ada");
  const post = async (name, body) => (await game.as(name).post(`/matches/${match_id}/ready`, body)).body;
  const answers = [
    await post("ada", { ready: false }),
    await post("ada", { ready: "False" }),
    await post("ada", { isReady: 0 }),
    (await (await openSocket(game, "ada")).ask("match.ready", { ready: false })).payload,
    await createClient({ url: game.api, token: "dev:ada" }).ready(match_id, { ready: false }),
    await game.muster.ready(match_id, { playerId: "ada", ready: false }),
  ];
  for (const answer of answers) expect(answer).toMatchObject({ status: "forming", ready: [], left: [] });
  expect((await post("eve", { ready: false })).error.code).toBe("forbidden");
  await post("ada", { ready: true });
  expect((await post("bob", { ready: 1 })).status).toBe("active");
});

test("A body that says no accepts no invitation, records no arrival, and stops backfill", async () => {
  const game = await startGame("memory");
  const { ticket_id } = await game.as("ada").join("duel", { party: ["bob"] });
  const accept = async (body) => (await game.as("bob").post(`/matchmaker/${ticket_id}/accept`, body)).body.status;
  expect([await accept({ accept: false }), await accept({ accept: true })]).toEqual(["inviting", "queued"]);
  await game.tick();
  const { match_id } = await game.matchOf("ada");
  const post = async (action, body) => (await game.admin.post(`/matches/${match_id}/${action}`, body)).body;
  expect((await post("joined", { player_id: "ada", joined: false })).joined).toEqual([]);
  expect((await post("backfill", { backfill: true })).backfill).toBe(true);
  expect((await post("backfill", { backfill: false })).backfill).toBe(false);
});
