// What large lobbies, and players who ask too much, may cost.

import { expect, test } from "vitest";
import { lobbyFeed } from "../../../functions/features/lobbies/following.ts";
import { CountingStore } from "../../../functions/simulator/billing/counting-store.ts";
import { MemoryStore } from "../../../functions/store/memory-store.ts";
import { intercepted } from "../../support/intercepted.ts";
import { SECRET, standIn } from "../../support/stand-in.ts";
import { codeOf, startLobbyGame } from "./lobby-game.ts";

const names = (count) => Array.from({ length: count }, (_, index) => `p${index}`);

test("a full lobby outlives the silence of many members, and a webhook hears of each", async () => {
  const { url } = await standIn(() => [204]);
  const webhooks = [{ url, secret: SECRET, events: ["lobby.left", "lobby.host_changed"] }];
  const game = await startLobbyGame("memory", { webhooks });
  const lobby = await game.create("p0", { max_players: 200 });
  const member_properties = Object.fromEntries(names(16).map((key) => [key, "x".repeat(240)]));
  for (const name of names(200).slice(1))
    await game.muster.joinLobby({ playerId: name, code: lobby.code, member_properties });
  game.clock.advance(60);
  for (const name of names(200).slice(20)) await game.post(name, lobby, "heartbeat");
  game.clock.advance(31);
  expect((await game.lobbyOf("p20")).members).toHaveLength(180);
  const owed = await game.store.query({ collection: "muster_events", where: [], limit: 100 });
  expect(owed.map(({ data }) => JSON.parse(data.body).lobby_id)).toEqual(names(21).map(() => lobby.lobby_id));
}, 120_000);

test("a large lobby's lesser changes are gathered up, and a new host is told at once", async () => {
  const game = await startLobbyGame("memory");
  const lobby = await game.gather(names(20), { max_players: 20 });
  const seen = [];
  const stop = lobbyFeed(game.ctx, lobby.lobby_id)(({ version }) => seen.push(version - lobby.version), console.error);
  for (const name of names(20)) await game.changeOwn(name, lobby, { ready: true });
  await game.change("p0", lobby, { host: "p1" });
  await expect.poll(() => seen).toEqual([0, 21]);
  stop();
});

test("an instance reads each message once, and two sends with one key arrive as one", async () => {
  const store = new CountingStore(new MemoryStore());
  const game = await startLobbyGame(store);
  const lobby = await game.gather(["ada", "bob"]);
  const send = (data) => game.muster.sendLobbyMessage(lobby.lobby_id, { playerId: "ada", data, idempotencyKey: data });
  for (const data of names(20)) await send(data);
  await game.read("bob", lobby, "/messages");
  store.take();
  expect((await game.read("bob", lobby, "/messages")).body.messages).toHaveLength(20);
  expect(store.take().reads).toBe(2);

  const slow = intercepted(store, async (method, _, proceed) => {
    if (method === "get") game.clock.advance(0.001);
    return proceed();
  });
  const other = await startLobbyGame(slow, {}, { clock: game.clock });
  const twice = { playerId: "ada", data: "twice", idempotencyKey: "twice" };
  await Promise.all([1, 2].map(() => other.muster.sendLobbyMessage(lobby.lobby_id, twice)));
  expect((await game.read("bob", lobby, "/messages?after=20")).body.messages).toHaveLength(1);
});

test("once a guesser is limited, a right code takes the same reads as a wrong one; a typing slip is no guess", async () => {
  const store = new CountingStore(new MemoryStore());
  const game = await startLobbyGame(store);
  const [{ code }, own] = [await game.create("ada"), await game.create("eve")];
  for (let slip = 0; slip < 9; slip++) expect(codeOf(await game.join("eve", { code: "ABC" }))).toBe("not_found");
  for (let guess = 0; guess < 5; guess++) await game.join("eve", { code: "AAAAAA" });
  const outcomes = [];
  for (const tried of ["AAAAAA", code]) {
    store.take();
    outcomes.push([codeOf(await game.join("eve", { code: tried })), store.take().reads]);
  }
  expect(outcomes).toEqual([["rate_limited", outcomes[0][1]], outcomes[0]]);
  expect(codeOf(await game.join("eve", { code: own.code }))).toBe(200);
});

test("cleanup deletes a seat whose lobby was deleted by hand", async () => {
  const game = await startLobbyGame("memory");
  const { lobby_id } = await game.create("ada");
  await game.store.commit([{ kind: "delete", collection: "muster_lobbies", id: lobby_id }]);
  game.clock.advance(100);
  await game.muster.cleanup();
  expect(await game.store.get("muster_lobby_parts", "seat_ada")).toBeUndefined();
});
