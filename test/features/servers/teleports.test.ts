import { expect, test, vi } from "vitest";
import { DUEL, startGame } from "../../support/game.ts";
import { inEveryDeployment } from "../../support/stores.ts";
import { openEvents } from "../../support/streams.ts";

/** A match of ada and bob, brought to `starting` by the calls that a program written for broblox makes. */
async function starting(store, settings, service) {
  const trips = [];
  const teleportService = {
    reserveServer: (placeId) => `code for ${placeId}`,
    teleport: (server, players, data) => void trips.push(...players.map((each) => [each, server.access_code, data])),
    ...service,
  };
  const game = await startGame(store, { queues: [{ ...DUEL, ...settings }], teleportService });
  await game.queue("duel", "ada", "bob");
  const { match_id } = await game.muster.tryFormMatch("duel");
  for (const name of ["ada", "bob"]) await game.muster.playerReady(name);
  await game.muster.transitionToStarting(match_id);
  return { ...game, match_id, trips, travellers: () => trips.map(([name]) => name) };
}

const eventsOf = (game, type) => game.events.filter((event) => event.type === type);

inEveryDeployment("A studio that allocates and teleports by hand", (store) => {
  test.each([true, false])(
    "sends each player once, to its place and with its data (autoStart %s)",
    async (autoStart) => {
      const game = await starting(store, { autoStart, readyCheckSeconds: 10 });
      const { muster, match_id } = game;
      expect(await muster.allocateServer(123, match_id, ["ada", "bob"])).toMatchObject({ match_id, place_id: "123" });
      const teleport = await muster.teleportToMatch(match_id, ["ada", "bob"], { map: "dam" });
      expect(teleport).toMatchObject({ match_id, status: "succeeded", error: null });
      await game.tick();
      expect(game.trips).toEqual(["ada", "bob"].map((name) => [name, "code for 123", { map: "dam" }]));
      expect(eventsOf(game, "teleport.initiated").map((event) => event.teleport.request_id)).toEqual([
        teleport.request_id,
      ]);
    },
  );

  test("is told that its place came too late, if a tick has reserved a server in another", async () => {
    const game = await starting(store, { placeId: 7 });
    await game.tick();
    await expect(game.muster.allocateServer(123, game.match_id)).rejects.toMatchObject({
      code: "invalid_transition",
      message: expect.stringMatching(/"123" comes too late.*"7".*autoStart: false/),
    });
    expect((await game.muster.allocateServer(7, game.match_id)).access_code).toBe("code for 7");
    expect((await game.muster.teleportToMatch(game.match_id)).status).toBe("succeeded");
    expect(game.travellers()).toEqual(["ada", "bob"]);
  });
});

test("A place that comes while a server is being reserved is too late, and is not put on that server", async () => {
  const reservation = Promise.withResolvers();
  const reserveServer = vi.fn(() => reservation.promise);
  const game = await starting("memory", {}, { reserveServer });
  const tick = game.tick();
  await vi.waitFor(() => expect(reserveServer).toHaveBeenCalled(), 10_000);
  await expect(game.muster.allocateServer(123, game.match_id)).rejects.toThrow("too late");
  reservation.resolve("anywhere");
  await tick;
  expect((await game.matchOf("ada")).server).toMatchObject({ access_code: "anywhere", place_id: null });
});

test("Players whom a tick has just sent go again only when asked for twice, and data that missed them is logged", async () => {
  const game = await starting("memory");
  await game.muster.allocateServer(123, game.match_id);
  await game.tick();
  await game.muster.teleportToMatch(game.match_id, undefined, { map: "dam" });
  expect(game.travellers()).toEqual(["ada", "bob"]);
  expect(game.logs).toContainEqual(
    expect.objectContaining({ severity: "WARNING", message: expect.stringContaining("data came after") }),
  );
  await game.muster.teleportToMatch(game.match_id, ["bob"]);
  expect(game.travellers()).toEqual(["ada", "bob", "bob"]);
});

test("A studio that leaves the match to Muster can send a player again", async () => {
  const game = await starting("memory");
  await game.tick();
  await game.muster.teleportToMatch(game.match_id, ["bob"]);
  expect(game.travellers()).toEqual(["ada", "bob", "bob"]);
});

test("A player who is asked for alone goes once with their own data, and Muster sends the rest", async () => {
  const game = await starting("memory", { allocator: { type: "host" } });
  await game.muster.setServer(game.match_id, { accessCode: "room" });
  await game.muster.teleportToMatch(game.match_id, ["bob"], { team: "red" });
  await game.tick();
  expect(game.trips).toEqual([
    ["bob", "room", { team: "red" }],
    ["ada", "room", { match_id: game.match_id }],
  ]);
});

test("A teleport of nobody is refused", async () => {
  const game = await starting("memory", { autoStart: false });
  await game.muster.allocateServer(123, game.match_id);
  await expect(game.muster.teleportToMatch(game.match_id, [])).rejects.toThrow("players: must not be empty");
  for (const players of [[], {}])
    expect((await game.admin.post(`/matches/${game.match_id}/teleports`, { players })).code).toBe("invalid_request");
  expect(game.trips).toEqual([]);
});

test.each([
  ["Server is full", () => ({ ok: false, code: 503, message: "Server is full" })],
  ["It answered ok: false", () => ({ ok: false })],
  ["It answered ok: false, with the code 502", () => new Response(null, { status: 502 })],
  ["Flooded", () => Promise.reject(new Error("Flooded"))],
])("A teleport is retried, and then listeners, streams and the log are told: %s", async (error, answer) => {
  const teleport = vi.fn(answer);
  const game = await starting("memory", { maxRetries: 1 }, { teleport });
  const ada = await openEvents(game, "ada");
  await game.tick();
  await game.tick(2);
  const failed = { teleport: { match_id: game.match_id, status: "failed", retry_count: 1, error } };
  expect(eventsOf(game, "teleport.failed")).toMatchObject([failed]);
  const told = (await ada.next("teleport.failed")).payload;
  expect(told).toMatchObject({ teleport: { ...failed.teleport, error: "The teleport failed." } });
  const path = `/matches/${game.match_id}`;
  expect((await game.admin.get(path)).body.teleports).toMatchObject([{ error }]);
  expect((await game.admin.get("/matches")).body.matches[0].teleports).toMatchObject([{ error }]);
  // A player can also listen to the match's document.
  const readable = [told, (await game.as("ada").get(path)).body, await game.store.get("muster_matches", game.match_id)];
  expect(JSON.stringify(readable)).not.toContain(error);
  expect(game.logs).toContainEqual(expect.objectContaining({ event: "teleport.failed", teleport_error: error }));
  expect(teleport).toHaveBeenCalledTimes(2);
});

test("A teleport that its match's end cuts short says so, and each change of status names the one before", async () => {
  const game = await starting("memory");
  const ada = await openEvents(game, "ada");
  await game.muster.allocateServer(123, game.match_id);
  await game.muster.cancelMatch(game.match_id);
  expect(eventsOf(game, "teleport.failed")[0].teleport.error).toBe("The match was cancelled");
  expect(eventsOf(game, "match.status_changed")).toMatchObject([
    { previous_status: "forming", match: { status: "starting" } },
    { previous_status: "starting", match: { status: "cancelled" } },
  ]);
  expect((await ada.next("match.status_changed")).payload.previous_status).toBe("starting");
});

test("reserveServer may answer with ok, and a release that answers ok: false is tried again", async () => {
  const answers = [
    { ok: false, message: "No such place" },
    { ok: true, value: "secret" },
  ];
  const game = await starting("memory", {}, { reserveServer: () => answers.shift() });
  await game.tick();
  await game.tick(2);
  expect(game.logs).toContainEqual(
    expect.objectContaining({ message: "An allocation failed", error: "No such place" }),
  );
  expect((await game.matchOf("ada")).server.access_code).toBe("secret");

  const release = vi.fn().mockReturnValueOnce({ ok: false });
  const own = await starting("memory", { allocator: { allocate: () => ({ address: "game:1" }), release } });
  await own.tick();
  await own.muster.cancelMatch(own.match_id);
  for (const seconds of [0, 2, 2]) await own.tick(seconds);
  expect(release).toHaveBeenCalledTimes(2);
});
