import { describe, expect, test } from "vitest";
import { inEveryDeployment } from "../../support/stores.ts";
import { codeOf, membersOf, QUEUES, startLobbyGame } from "./lobby-game.ts";

const PARTY = ["ada", "bob", "cy"];
const queueLobby = (game, { lobby_id }, mode = "trios", name = "ada") =>
  game.as(name).post("/matchmaker", { mode, lobby_id });
const withQueue = (mode, settings) => ({
  queues: QUEUES.map((queue) => (queue.gameMode === mode ? { ...queue, ...settings } : queue)),
});

inEveryDeployment("A lobby that queues", (store) => {
  test("plays five matches in a row with no invitation, and a member's own build and ping count in each", async () => {
    const game = await startLobbyGame(
      store,
      withQueue("trios", { maxLatencyMs: 60, rules: [{ type: "same", property: "build" }] }),
    );
    const lobby = await game.gather(PARTY);
    const anywhere = { eu: 20, us: 20 };
    await game.changeOwn("cy", lobby, { properties: { build: "0.9" } });
    for (let round = 0; round < 5; round++) {
      const [build, region] = [`1.${round}`, ["eu", "us"][round % 2]];
      for (const name of ["ada", "bob"])
        await game.changeOwn(name, lobby, { properties: { build }, latencies: anywhere });
      expect((await queueLobby(game, lobby)).body.error.message).toMatch(/breaks the rule "same build"/);

      await game.changeOwn("cy", lobby, { properties: { build }, latencies: { eu: 200, us: 200, [region]: 30 } });
      const { body: ticket } = await queueLobby(game, lobby);
      expect(ticket).toMatchObject({ status: "queued", players: PARTY });
      expect(await game.lobbyOf("cy")).toMatchObject({ ticket_id: ticket.ticket_id, match_id: null });
      await game.queue(
        "trios",
        ...["x", "y", "z"].map((name) => [name, { properties: { build }, latencies: anywhere }]),
      );
      await game.tick();
      const match = await game.matchOf("cy");
      expect(match.region).toBe(region);
      expect(await game.lobbyOf("cy")).toMatchObject({ ticket_id: null, match_id: match.match_id });
      await game.muster.endMatch(match.match_id);
      expect(await game.lobbyOf("cy")).toMatchObject({ ticket_id: null, match_id: null });
    }
    expect(game.events.filter(({ type }) => type === "ticket.invited")).toEqual([]);
  });

  test("loses its ticket when its members change, and does not get it back from a match after that", async () => {
    const game = await startLobbyGame(store, withQueue("trios", { readyCheckSeconds: 10 }));
    const lobby = await game.gather(["ada", "bob"]);
    const { ticket_id } = (await queueLobby(game, lobby)).body;
    expect((await queueLobby(game, lobby)).body.ticket_id).toBe(ticket_id);
    expect((await game.join("cy", { code: lobby.code })).body.ticket_id).toBeNull();
    expect(await game.muster.getTicket(ticket_id)).toMatchObject({ status: "left", reason: "lobby_changed" });

    const second = (await queueLobby(game, lobby)).body.ticket_id;
    await game.queue("trios", "x", "y", "z");
    await game.tick();
    await game.muster.removePlayerFromMatch("x");
    expect(await game.lobbyOf("ada")).toMatchObject({ ticket_id: second, match_id: null });

    await game.queue("trios", "w");
    await game.tick();
    await game.remove("cy", lobby);
    await game.muster.removePlayerFromMatch("w");
    expect(await game.muster.getTicket(second)).toMatchObject({ status: "left", reason: "lobby_changed" });
    expect(await game.lobbyOf("ada")).toMatchObject({ ticket_id: null, match_id: null });
  });

  test("or starts a private, unrated match on its host's teams, whatever the rules say", async () => {
    const game = await startLobbyGame(
      store,
      withQueue("trios", { minPlayers: 2, ratings: true, rules: [{ type: "same", property: "build" }] }),
    );
    const lobby = await game.gather(PARTY, { mode: "trios", member_properties: { build: "odd" } });
    const started = await game.post("ada", lobby, "start", { teams: [["bob"], ["cy", "ada"]] });
    const { match_id } = started.body;
    expect(started.body).toMatchObject({
      status: "active",
      host: "ada",
      teams: [["bob"], ["ada", "cy"]],
      join_token: expect.any(String),
    });
    expect((await game.post("ada", lobby, "start")).body.match_id).toBe(match_id);
    expect((await game.lobbyOf("cy")).match_id).toBe(match_id);
    expect(codeOf(await game.as("ada").post(`/matches/${match_id}/backfill`))).toBe("forbidden");

    expect((await game.as("ada").post(`/matches/${match_id}/leave`, { player_id: "cy" })).body.players).toEqual([
      "ada",
      "bob",
    ]);
    await game.muster.endMatch(match_id, { ada: 1, bob: 2 });
    expect((await game.muster.getRating("ada", "trios")).matches).toBe(0);
    expect(await game.lobbyOf("cy")).toMatchObject({ match_id: null, members: { length: 3 } });
  });
});

test("its ticket's expiry, or a member's leaving the queue, frees the lobby", async () => {
  const game = await startLobbyGame("memory");
  const lobby = await game.gather(PARTY);
  await queueLobby(game, lobby);
  await game.muster.leaveQueue("bob");
  expect((await game.lobbyOf("ada")).ticket_id).toBeNull();
  await game.admin.post("/matchmaker", { mode: "trios", lobby_id: lobby.lobby_id });
  expect(await game.statusOf("cy")).toBe("queued");
  await game.tick(60);
  expect((await game.lobbyOf("ada")).ticket_id).toBeNull();
});

describe.each([
  ["queueing", (game, lobby, name) => queueLobby(game, lobby, "coop", name)],
  ["starting", (game, lobby, name = "ada") => game.post(name, lobby, "start")],
])("Before %s", (_, go) => {
  test("it must be the host who asks, and every member free, and in a public lobby ready", async () => {
    const game = await startLobbyGame("memory");
    const lobby = await game.gather(PARTY, { mode: "coop", public: true });
    expect(codeOf(await go(game, lobby, "bob"))).toBe("forbidden");
    for (const name of ["ada", "bob"]) await game.changeOwn(name, lobby, { ready: true });
    expect((await go(game, lobby)).body.error).toMatchObject({ code: "not_ready", player_id: "cy" });
    await game.changeOwn("cy", lobby, { ready: true });
    await game.queue("duel", "bob", "x");
    expect((await go(game, lobby)).body.error).toMatchObject({ code: "already_queued", player_id: "bob" });
    await game.tick();
    expect((await go(game, lobby)).body.error).toMatchObject({ code: "already_in_match", player_id: "bob" });
  });

  test("each member passes beforeTicket, and can give themselves no private property", async () => {
    const beforeTicket = ({ playerId, properties, lobby }) =>
      !properties.cheat && { properties: { seen: `${playerId} in ${lobby.members.length}` } };
    const game = await startLobbyGame("memory", {
      ...withQueue("coop", { properties: { trust: { private: true } } }),
      beforeTicket,
    });
    const lobby = await game.gather(PARTY, { mode: "coop" });
    await game.changeOwn("cy", lobby, { properties: { cheat: true } });
    expect((await go(game, lobby)).body.error).toEqual({
      code: "forbidden",
      player_id: "cy",
      message: 'For "cy": The game refused this ticket.',
    });
    await game.changeOwn("cy", lobby, { properties: { cheat: null, trust: 9 } });
    expect((await go(game, lobby)).body.error.message).toMatch(/properties.trust is private/);
    await game.changeOwn("cy", lobby, { properties: { trust: null } });
    await go(game, lobby);
    expect((await game.muster.getPlayer("cy")).ticket.members.at(-1).properties).toEqual({ seen: "cy in 3" });
  });
});

test("a start needs the queue's leave and its team sizes, deals teams evenly, and never reaches the queue", async () => {
  const game = await startLobbyGame("memory", withQueue("trios", { minPlayers: 4, readyCheckSeconds: 5 }));
  const lobby = await game.gather(PARTY);
  const refusalOf = async (body) =>
    (await game.post("ada", lobby, "start", { mode: "trios", ...body })).body.error.message;
  expect(await refusalOf({ mode: null })).toBe("mode: this lobby has none, so name one.");
  expect(await refusalOf({ mode: "duel" })).toMatch(/needs lobbyStart: true/);
  expect(await refusalOf()).toBe('The lobby has 3 members, and "trios" is for 4 to 6.');
  await game.join("di", { code: lobby.code });
  expect(await refusalOf({ teams: [[...PARTY, "di"]] })).toBe("teams[0]: it has room for 3.");
  expect(await refusalOf({ teams: [PARTY, []] })).toBe('teams: "di" is in none.');
  expect(await refusalOf({ teams: [PARTY, ["di", "ada"]] })).toMatch(/"ada" is listed twice/);

  const { teams } = (await game.post("ada", lobby, "start", { mode: "trios" })).body;
  expect(teams.map(({ length }) => length)).toEqual([2, 2]);
  await game.muster.removePlayerFromMatch("di");
  expect([await game.statusOf("ada"), (await game.lobbyOf("ada")).match_id]).toEqual(["idle", null]);
  expect(membersOf(await game.lobbyOf("di"))).toHaveLength(4);
});

async function hostedMatch(store, settings) {
  const game = await startLobbyGame(store, withQueue("coop", { partialAfterSeconds: 1, ...settings }));
  await game.queue("coop", ...PARTY);
  await game.tick();
  const path = `/matches/${(await game.matchOf("ada")).match_id}`;
  await game.as("ada").put(`${path}/server`, { address: "ada:1" });
  return { game, path };
}

inEveryDeployment("A player-hosted match", (store) => {
  test("gets a new host when its own falls silent, and takes newcomers only while it has an address", async () => {
    const { game, path } = await hostedMatch(store, { hostTimeoutSeconds: 15, autoBackfill: true });
    const { version } = await game.matchOf("bob");
    await game.tick(10);
    expect((await game.as("ada").post(`${path}/heartbeat`)).body.version, "A beat wakes nobody").toBe(version);
    await game.as("bob").post(`${path}/heartbeat`);
    await game.tick(14);
    expect(game.events.at(-1).match.host).toBe("ada");

    await game.tick(1);
    expect(game.events.at(-1).match).toMatchObject({ status: "starting", host: "bob", left: ["ada"], server: null });
    await game.queue("coop", "di");
    await game.tick();
    expect(await game.statusOf("di")).toBe("queued");
    await game.as("bob").put(`${path}/server`, { address: "bob:1" });
    await game.tick();
    expect(await game.matchOf("di")).toMatchObject({ players: ["bob", "cy", "di"], server: { address: "bob:1" } });
  });
});

test("its host may remove a player, unless it is rated, and nobody else may", async () => {
  for (const [ratings, outcome] of [
    [false, 200],
    [true, "forbidden"],
  ]) {
    const { game, path } = await hostedMatch("memory", { ratings });
    expect(codeOf(await game.as("bob").post(`${path}/leave`, { player_id: "cy" }))).toBe("forbidden");
    expect(codeOf(await game.as("ada").post(`${path}/leave`, { player_id: "cy" }))).toBe(outcome);
    expect(await game.statusOf("cy")).toBe(ratings ? "playing" : "idle");
  }
});

describe("Playing again", () => {
  const start = async (game, lobby, body) => (await game.post("ada", lobby, "start", { mode: "trios", ...body })).body;

  test("a start with other teams is no repeat, and leave_match makes it a rematch", async () => {
    const game = await startLobbyGame("memory", withQueue("trios", { minPlayers: 4 }));
    const lobby = await game.gather([...PARTY, "di"]);
    const teams = [
      ["ada", "di"],
      ["bob", "cy"],
    ];
    const first = await start(game, lobby, {
      teams: [
        ["ada", "bob", ""],
        ["cy", "di"],
      ],
    });
    expect((await start(game, lobby)).match_id).toBe(first.match_id);
    expect((await start(game, lobby, { teams })).error.code).toBe("already_in_match");
    expect((await start(game, lobby, { teams: [["nobody"]], leave_match: true })).error.code).toBe("invalid_request");
    expect((await game.matchOf("bob")).match_id).toBe(first.match_id);

    expect((await start(game, lobby, { teams, leave_match: true })).teams).toEqual(teams);
    expect((await game.muster.getMatch(first.match_id)).players).toEqual([]);
  });

  test.each([
    [false, 201],
    [true, "already_in_match"],
  ])("the host's leave_match takes the party along unless the match is rated (%s)", async (ratings, outcome) => {
    const game = await startLobbyGame("memory", withQueue("trios", { ratings }));
    const lobby = await game.gather(PARTY);
    await queueLobby(game, lobby);
    await game.queue("trios", "x", "y", "z");
    await game.tick();
    const again = await game
      .as("ada")
      .post("/matchmaker", { mode: "trios", lobby_id: lobby.lobby_id, leave_match: true });
    expect(codeOf(again)).toBe(outcome);
  });
});

test("a host cannot queue a stranger unasked by making the lobby private", async () => {
  const game = await startLobbyGame("memory");
  const lobby = await game.gather(["ada", "bob"], { mode: "trios", public: true });
  await game.quickJoin("cy", { mode: "trios" });
  await game.change("ada", lobby, { public: false });
  expect((await queueLobby(game, lobby)).body.error).toMatchObject({ code: "not_ready", player_id: "cy" });
  await game.changeOwn("cy", lobby, { ready: "True" });
  expect(codeOf(await queueLobby(game, lobby))).toBe(201);
});

test("a start that meets a conflict calls each member's hook once", async () => {
  const vetted = [];
  let meddle;
  const beforeTicket = ({ playerId }) => (vetted.push(playerId) === 1 ? meddle() : undefined);
  const game = await startLobbyGame("memory", { beforeTicket }, { live: true });
  const lobby = await game.gather(PARTY, { mode: "coop" });
  meddle = async () => void (await game.change("ada", lobby, { locked: true }));
  expect(codeOf(await game.post("ada", lobby, "start"))).toBe(200);
  expect(vetted).toEqual(PARTY);
});
