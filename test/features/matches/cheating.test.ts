import { expect, test } from "vitest";
import { DUEL, startGame } from "../../support/game.ts";
import { intercepted } from "../../support/intercepted.ts";
import { inEveryDeployment } from "../../support/stores.ts";

const COOLDOWNS = { dodge: [60], leave: [300] };

async function matched(store, settings, config) {
  const game = await startGame(store, { queues: [{ ...DUEL, cooldowns: COOLDOWNS, ...settings }], ...config });
  await game.queue("duel", "host", "guest");
  await game.tick();
  const { match_id } = await game.matchOf("host");
  return {
    ...game,
    path: `/matches/${match_id}`,
    match: () => game.muster.getMatch(match_id),
    offencesOf: async (name) => (await game.muster.getCooldown(name)).offences,
  };
}

inEveryDeployment("A player who cheats", (store) => {
  test("cannot skip a ready check as its host, and is at fault for letting it lapse", async () => {
    const game = await matched(store, { readyCheckSeconds: 10 });
    await game.as("guest").post(`${game.path}/ready`);
    for (const move of ["starting", "start", "end"])
      expect((await game.as("host").post(`${game.path}/${move}`)).code, move).toBe("invalid_transition");
    await game.tick(10);
    expect([await game.offencesOf("host"), await game.statusOf("guest")]).toEqual([1, "queued"]);
  });

  test("does not cost the others their places by cancelling a ready check", async () => {
    const game = await matched(store, { readyCheckSeconds: 10 });
    await game.as("host").post(`${game.path}/cancel`);
    expect([await game.offencesOf("host"), await game.statusOf("guest")]).toEqual([1, "queued"]);
  });

  test("cannot dodge as its host by starting and ending a match that has no address", async () => {
    const game = await matched(store, { allocator: { type: "host" } });
    await game.as("host").post(`${game.path}/start`);
    expect((await game.as("host").post(`${game.path}/end`)).body).toMatchObject({
      status: "ended",
      at_fault: ["host"],
    });
    expect([await game.offencesOf("host"), await game.offencesOf("guest")]).toEqual([1, 0]);
  });

  test("cannot have the others blamed by starting a match that has no address", async () => {
    const game = await matched(store, { allocator: { type: "host" } });
    await game.as("host").post(`${game.path}/start`);
    expect((await game.as("guest").post(`${game.path}/leave`)).body).toMatchObject({ left: ["guest"], at_fault: [] });
  });

  test("cannot make the others absentees by arriving at a match that has no address", async () => {
    const game = await matched(store, {
      allocator: { type: "host" },
      joinTimeoutSeconds: 5,
      reservationTimeoutSeconds: 20,
    });
    await game.as("host").post(`${game.path}/joined`);
    await game.tick(6);
    expect((await game.match()).status).toBe("starting");
    await game.tick(20);
    expect(await game.match()).toMatchObject({ status: "cancelled", reason: "no_server" });
    expect(await game.statusOf("guest")).not.toBe("idle");
  });

  test("cannot quit for nothing by removing their last opponent first", async () => {
    const game = await matched(store, { allocator: { type: "host" } });
    await game.as("host").put(`${game.path}/server`, { address: "host:1" });
    await game.as("host").post(`${game.path}/start`);
    await game.as("host").post(`${game.path}/leave`, { player_id: "guest" });
    expect((await game.as("host").post(`${game.path}/leave`)).body.at_fault).toEqual(["host"]);
  });

  test("does not quit a rated match for nothing when a server queues their lobby with leave_match", async () => {
    const game = await matched(
      store,
      { ratings: true, timeoutSeconds: 600, cooldowns: { leave: [0] } },
      { modes: ["duel"] },
    );
    await game.muster.putQueue({ gameMode: "casual", maxPlayers: 4 });
    const { lobby_id, code } = (await game.as("friend").post("/lobbies")).body;
    await game.as("guest").post("/lobbies/join", { code });
    expect((await game.admin.post("/matchmaker", { mode: "casual", lobby_id, leave_match: true })).status).toBe(201);
    expect(await game.offencesOf("guest")).toBe(1);
  });

  test("cannot dodge an opponent by removing them", async () => {
    const game = await matched(store, { readyCheckSeconds: 10, allocator: { type: "host" } });
    const kick = () => game.as("host").post(`${game.path}/leave`, { player_id: "guest" });
    expect((await kick()).code).toBe("invalid_transition");
    for (const name of ["host", "guest"]) await game.as(name).post(`${game.path}/ready`);
    expect((await kick()).body).toMatchObject({ status: "cancelled", at_fault: ["host"] });
    expect([await game.offencesOf("host"), await game.statusOf("host")]).toEqual([1, "idle"]);
  });

  test("cannot leave for nothing before the host has had time to give an address", async () => {
    const game = await matched(store, { allocator: { type: "host" } });
    expect((await game.as("guest").post(`${game.path}/leave`)).body.at_fault).toEqual(["guest"]);
  });

  test("cannot keep their own address in place of the studio's server's", async () => {
    const game = await matched(store);
    await game.as("host").put(`${game.path}/server`, { address: "cheater:1" });
    expect((await game.admin.put(`${game.path}/server`, { address: "studio:1" })).body.server.address).toBe("studio:1");
    await game.as("host").put(`${game.path}/server`, { address: "cheater:1" });
    expect((await game.matchOf("guest")).server.address).toBe("studio:1");
  });

  test("has no host's powers through a backend that names them", async () => {
    const game = await matched(store);
    for (const move of ["cancel", "end", "backfill"])
      expect((await game.admin.post(`${game.path}/${move}`, { player_id: "guest" })).code, move).toBe("forbidden");
  });

  test.for([
    ["queues", "/matchmaker", (lobby_id) => ({ mode: "casual", lobby_id, leave_match: true })],
    ["starts", "/lobbies/ID/start", () => ({ mode: "casual", leave_match: true })],
  ])("has left if they hand their lobby to a second account, which %s it", async ([, path, body]) => {
    const casual = { gameMode: "casual", maxPlayers: 2, lobbyStart: true };
    const game = await startGame(store, { queues: [{ ...DUEL, cooldowns: COOLDOWNS }, casual] });
    const { lobby_id, code } = (await game.as("main").post("/lobbies")).body;
    await game.as("main").join("duel", { lobby_id });
    await game.queue("duel", "opponent");
    await game.tick();
    await game.as("second").post("/lobbies/join", { code });
    await game.as("main").patch(`/lobbies/${lobby_id}`, { host: "second" });

    expect((await game.as("second").post(path.replace("ID", lobby_id), body(lobby_id))).status).toBeLessThan(300);
    expect((await game.matchOf("opponent")).at_fault).toEqual(["main"]);
    expect((await game.muster.getCooldown("main")).offences).toBe(1);
  });

  test("cannot be rated against their own party", async () => {
    const game = await startGame(store, { queues: [{ ...DUEL, ratings: true }] });
    const { status, body } = await game.as("main").post("/matchmaker", { mode: "duel", party: ["second"] });
    expect([status, body.error.message]).toEqual([400, expect.stringContaining("rated against each other")]);
  });

  test("is not rated against a party that queued before ratings were switched on", async () => {
    const game = await startGame(store);
    await game.queue("duel", ["main", { party: ["second"] }]);
    await game.muster.patchQueue("duel", { ratings: true });
    await game.tick();
    await game.muster.endMatch((await game.matchOf("main")).match_id, { main: 1, second: 2 });
    expect(await game.muster.getRating("main", "duel")).toMatchObject({ rating: 1000, matches: 0 });
  });

  test.for(["Map failed to load", "lag", "no_server"])("cannot name a metric by cancelling with %j", async (reason) => {
    const game = await matched(store);
    const { status, body } = await game.as("host").post(`${game.path}/cancel`, { reason, requeue: true });
    expect([status, body.reason, await game.statusOf("guest")]).toEqual([200, reason, "queued"]);
    const { text } = await game.muster.getMetrics();
    expect(text.match(/(?<=expired_total\{mode="duel",reason=).*/g)).toEqual([
      '"timeout"} 0',
      '"no_server"} 0',
      '"cancelled"} 1',
    ]);
  });

  test("counts for one match of its mode's size in the popular mode", async () => {
    const game = await startGame(store, { queues: [DUEL, { gameMode: "squads", maxPlayers: 4 }], modes: ["coop"] });
    const beat = (name, mode, player_count) =>
      game.as(name).put(`/heartbeats/${name}`, { mode, address: "a", player_count, max_players: player_count });
    await Promise.all([beat("liar", "duel", 1000), beat("honest", "squads", 3), beat("other", "coop", 1000)]);
    expect((await game.muster.getPopularMode()).tallies.map(({ mode, player_count }) => [mode, player_count])).toEqual([
      ["coop", 16],
      ["squads", 3],
      ["duel", 2],
    ]);
  });
});

inEveryDeployment("An answer that arrives in time", (store) => {
  const isMark = (method, [writes]) =>
    method === "commit" && (writes[0].fields?.ready?.union || writes[0].fields?.joined?.union);
  const isRead = (method, [collection]) => method === "get" && collection === "muster_matches";

  /** An instance on which the deadline passes, and is applied, during the first call that `isSlow`. */
  function slowInstance(game, isSlow) {
    let hasWaited = false;
    const slow = intercepted(game.store, async (method, args, proceed) => {
      if (!hasWaited && isSlow(method, args)) {
        hasWaited = true;
        await game.tick(10);
      }
      return proceed();
    });
    return game.another({}, slow);
  }

  test.for([
    ["commits", isMark],
    ["is read", isRead],
  ])("and %s late is no dodge of a ready check", async ([, isSlow]) => {
    const game = await matched(store, { readyCheckSeconds: 10 });
    await game.as("host").post(`${game.path}/ready`);
    await (await slowInstance(game, isSlow)).as("guest").post(`${game.path}/ready`);
    expect(await game.match()).toMatchObject({ status: "cancelled", at_fault: [] });
    expect(await game.muster.getCooldown("guest")).toMatchObject({ until: null, offences: 0 });
  });

  test("and commits late is no failure to arrive", async () => {
    const allocator = { allocate: () => ({ address: "server:1" }) };
    const game = await matched(store, { allocator, joinTimeoutSeconds: 10 });
    await game.admin.post(`${game.path}/joined`, { player_id: "host" });
    await (await slowInstance(game, isMark)).admin.post(`${game.path}/joined`, { player_id: "guest" });
    expect([(await game.match()).status, await game.offencesOf("guest")]).toEqual(["cancelled", 0]);
  });

  test("is told from one that comes late, which pardons nobody", async () => {
    const game = await matched(store, { readyCheckSeconds: 10 });
    await game.as("host").post(`${game.path}/ready`);
    await game.tick(10);
    await game.as("guest").post(`${game.path}/ready`);
    expect([(await game.match()).at_fault, await game.offencesOf("guest")]).toEqual([["guest"], 1]);
  });
});
