// Unity's JsonUtility writes every field of a class, set or not.
import { expect, test } from "vitest";
import { z } from "zod";
import { createClient } from "../../../functions/client/index.ts";
import { OPERATIONS } from "../../../functions/features/operations.ts";
import { DUEL, startGame } from "../../support/game.ts";
import { openSocket } from "../../support/streams.ts";

const isOptional = (field) => field.safeParse(undefined).success;
const validFor = (field) => ["a", 1, ["a"], {}].find((value) => field.safeParse(value).success);

test("In every operation, a blank that an optional field cannot take is absent, and any other is kept or refused", () => {
  const dropped = [];
  for (const { name, fields, schema } of OPERATIONS) {
    const required = Object.entries(fields).filter(([, field]) => !isOptional(field));
    const least = Object.fromEntries(required.map(([key, field]) => [key, validFor(field)]));
    for (const [key, field] of Object.entries(fields)) {
      for (const blank of ["", 0]) {
        const sent = { ...least, [key]: blank };
        const strictly = z.object(fields).safeParse(sent);
        const isAbsent = !strictly.success && isOptional(field);
        if (isAbsent) dropped.push(`${name} ${key} ${JSON.stringify(blank)}`);
        expect(schema.safeParse(sent).data, `${name} ${key}`).toEqual(isAbsent ? schema.parse(least) : strictly.data);
      }
    }
  }
  expect(dropped).toEqual(expect.arrayContaining(['putHeartbeat country ""', "putRating deviation 0"]));
  expect(dropped).not.toContain("getMatch version 0");
});

test("A ticket with every field left blank is an ordinary one, by every way in", async () => {
  const game = await startGame("memory");
  const blanks = { mode: "duel", query: "", party: [], properties: "", metadata: 0, latencies: "" };
  const onTheWire = { ...blanks, player_id: "", leave_match: false, idempotency_key: "" };
  const inCode = { ...blanks, playerId: "", idempotencyKey: "" };
  const tickets = [
    (await game.as("a").post("/matchmaker", onTheWire)).body,
    (await game.admin.post("/matchmaker?player_id=b", onTheWire)).body,
    (await (await openSocket(game, "c")).ask("matchmaker.add", onTheWire)).payload,
    await createClient({ url: game.api, token: "dev:d" }).createTicket(inCode),
    await game.muster.joinQueue("e", "duel", inCode),
  ];
  expect(tickets).toMatchObject([..."abcde"].map((name) => ({ players: [name], properties: {}, latencies: null })));
  expect((await game.admin.post("/matchmaker", onTheWire)).body.error.message).toContain("must name the player");
});

test("A frame's blank player_id or match_id is absent", async () => {
  const game = await startGame("memory", { queues: [{ ...DUEL, readyCheckSeconds: 9 }] });
  await game.queue("duel", "ada", "bob");
  await game.tick();
  const socket = await openSocket(game);
  expect((await socket.ask("session.connect", { token: "dev:ada", player_id: "" })).type).toBe("session.state");
  expect((await socket.ask("match.ready", { match_id: "" })).payload.ready).toEqual(["ada"]);
});

test("A party's empty places and its members' blanks are absent, but a member with no id is refused", async () => {
  const game = await startGame("memory");
  const join = (player_id, party) => game.admin.post("/matchmaker", { mode: "duel", player_id, party });
  const nobody = { player_id: "", properties: { skill: 0, roles: [], ranked: false } };
  expect((await join("a", [{ player_id: "b", latencies: "" }, nobody, ""])).body.players).toEqual(["a", "b"]);
  expect((await join("c", [{ ...nobody, properties: { skill: 5 } }])).body.error.message).toContain("party[0]");
  expect((await join("c", [{ player_id: "d", propertes: {} }])).body.error.message).toContain('mean "properties"');
});

test("A blank of the wrong type for a declared property is absent, and one of the right type is a value", async () => {
  const properties = {
    level: { type: "number", default: 7 },
    wins: { type: "number", default: 7 },
    maps: { type: "list" },
    build: { type: "string", required: true },
  };
  const { muster } = await startGame("memory", { queues: [{ ...DUEL, properties }] });
  const join = (build) => muster.joinQueue("ada", "duel", { properties: { level: "", wins: 0, maps: "", build } });
  await expect(join(0)).rejects.toThrow("properties.build is required");
  expect((await join("")).properties).toEqual({ level: 7, wins: 0, build: "" });
});

test("A heartbeat's blanks are absent, and a blank host never stands for every host", async () => {
  const game = await startGame("memory");
  const beat = { mode: "duel", country: "", address: "a:1", player_count: 0, max_players: 2, server_id: "" };
  expect((await game.as("ada").put("/heartbeats/m", beat)).body).toMatchObject({ country: null, player_count: 0 });
  await game.muster.removeHeartbeat("m", "");
  const { matches } = await createClient({ url: game.api, token: "dev:bob" }).getOpenMatches({ limit: 0, mode: "" });
  expect(matches).toMatchObject([{ host: "ada" }]);
});

test("A player may ping 100 regions, and those that did not answer are ignored", async () => {
  const game = await startGame("memory", { queues: [{ ...DUEL, maxLatencyMs: 100 }] });
  const far = Object.fromEntries(Array.from({ length: 99 }, (_, index) => [`r${index}`, 300]));
  const { latencies } = await game.as("ada").join("duel", { latencies: { ...far, eu: -1, asia: "", us: 40 } });
  expect(latencies).toEqual({ ...far, us: 40 });
  await game.queue("duel", ["bob", { latencies: { eu: 5, us: 60, asia: Infinity } }]);
  await game.tick();
  expect((await game.matchOf("ada")).region).toBe("us");
});
