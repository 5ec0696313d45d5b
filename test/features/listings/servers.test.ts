import { expect, test } from "vitest";
import { CountingStore } from "../../../functions/simulator/billing/counting-store.ts";
import { DUEL, startGame } from "../../support/game.ts";
import { inEveryDeployment, newStore } from "../../support/stores.ts";

const BEAT = { mode: "duel", address: "10.0.0.1:7777", player_count: 1, max_players: 4 };

async function withServers(store, config) {
  const game = await startGame(store, { serverKeys: ["game-key"], ...config });
  const server = game.withToken("game-key");
  return {
    ...game,
    server,
    beat: (matchId, changes) => server.put(`/heartbeats/${matchId}`, { ...BEAT, ...changes }),
    lookUp: async (matchId) => (await server.get(`/heartbeats/${matchId}`)).status,
  };
}

inEveryDeployment("A dedicated server that gives its server_id", (store) => {
  test("is listed and tallied once after a restart, for one write and no read", async () => {
    const counted = new CountingStore(await newStore(store));
    const game = await withServers(counted);
    await game.beat("before", { server_id: "eu/1" });
    await game.beat("other", { server_id: "eu/2" });
    counted.take();
    await game.beat("after", { server_id: "eu/1" });
    expect(counted.take()).toEqual({ reads: 0, writes: 1, deletes: 0 });
    expect((await game.muster.getOpenMatches()).map(({ match_id }) => match_id).sort()).toEqual(["after", "other"]);
    expect((await game.muster.getPopularMode()).tallies).toEqual([{ mode: "duel", match_count: 2, player_count: 2 }]);
    expect(await game.lookUp("before")).toBe(404);
    await game.server.delete("/heartbeats/before");
    expect(await game.lookUp("after")).toBe(200);
  });

  test("has its listing removed by its match's id, with any from before it gave one, or else by cleanup", async () => {
    const game = await withServers(store);
    await game.beat("m");
    for (const id of ["m", "n", "o"]) await game.beat(id, { server_id: `of-${id}` });
    await game.server.delete("/heartbeats/m");
    await game.admin.delete("/heartbeats/n");
    expect([await game.lookUp("m"), await game.lookUp("n"), await game.lookUp("o")]).toEqual([404, 404, 200]);
    game.clock.advance(40);
    expect((await game.muster.cleanup()).heartbeats).toBe(1);
  });

  test("keeps an overlong match alive until it moves on to another", async () => {
    const game = await withServers(store, { queues: [{ ...DUEL, maxMatchSeconds: 100 }] });
    await game.queue("duel", "ada", "bob");
    await game.tick();
    const { match_id } = await game.matchOf("ada");
    const statusAfter = async (seconds, ...beats) => {
      game.clock.advance(seconds);
      for (const id of beats) await game.beat(id, { server_id: "eu1" });
      await game.muster.cleanup();
      return (await game.muster.getMatch(match_id)).status;
    };
    expect([await statusAfter(101, match_id), await statusAfter(301, match_id, "next")]).toEqual(["active", "ended"]);
  });

  test("cannot be replaced by a player who gives the same, nor hidden by many who claim its match", async () => {
    const game = await withServers(store);
    await game.beat("m", { server_id: "zz" });
    const claim = { mode: "duel", address: "a", playerCount: 1, maxPlayers: 2, serverId: "zz" };
    await Promise.all(Array.from({ length: 201 }, (_, n) => game.muster.putHeartbeat("m", { ...claim, playerId: n })));
    expect(await game.muster.getListing("m")).toMatchObject({ host: null, address: BEAT.address });
    await game.beat("m", { address: "no id" });
    await game.beat("n", { server_id: "zz" });
    expect(await game.muster.getListing("m")).toMatchObject({ host: null, address: "no id" });
  });
});

test("A field that is named nearly server_id is refused", async () => {
  const { body } = await (await withServers("memory")).beat("m", { serverId: "eu-1" });
  expect(body.error.message).toContain('Did you mean "server_id"?');
});

test("maxHostedPlayers keeps one player from flipping the popular mode, and does not bind a server", async () => {
  const game = await withServers("memory", { modes: ["coop"], maxHostedPlayers: 4 });
  const host = (name, changes) => game.as(name).put(`/heartbeats/${name}`, { ...BEAT, mode: "coop", ...changes });
  await game.beat("big", { player_count: 50, max_players: 64 });
  expect((await host("ada", { player_count: 4 })).status).toBe(200);
  const { body } = await host("eve", { player_count: 1000, max_players: 1000 });
  expect(body.error).toMatchObject({ code: "invalid_request", message: expect.stringContaining("maxHostedPlayers") });
  expect((await game.muster.getPopularMode()).mode).toBe("duel");
});
