import { expect, test } from "vitest";
import { createClient } from "../../../functions/client/index.ts";
import { poolsWithTickets } from "../../../functions/features/tickets/by-pool.ts";
import { Lease } from "../../../functions/ticker/tick/lease.ts";
import { LoadedPool } from "../../../functions/ticker/tick/loaded-pool.ts";
import { startGame } from "../../support/game.ts";
import { intercepted } from "../../support/intercepted.ts";
import { inEveryDeployment, newStore } from "../../support/stores.ts";

const QUEUES = [
  { gameMode: "duel", maxPlayers: 2 },
  { gameMode: "trio", maxPlayers: 3, timeoutSeconds: 20 },
  { gameMode: "pairs", teamCount: 2, teamSize: 2, timeoutSeconds: 90 },
];
const EVERYWHERE = { alsoModes: ["trio", "pairs"] };

const waitingIn = async (game) =>
  Object.fromEntries((await game.muster.getQueues()).map(({ mode, tickets_waiting }) => [mode, tickets_waiting]));

const ticketOf = async (game, name) => (await game.muster.getPlayer(name)).ticket;

inEveryDeployment("A ticket in several modes", (store) => {
  test("waits in all, takes the first match, and leaves the other pools", async () => {
    const game = await startGame(store, { queues: QUEUES });
    const { body } = await game.as("ada").post("/matchmaker", { mode: "duel", also_modes: ["trio", "pairs"] });
    expect(body).toMatchObject({ mode: "duel", modes: ["duel", "trio", "pairs"], status: "queued" });
    await game.tick();
    expect(await waitingIn(game)).toEqual({ duel: 1, trio: 1, pairs: 1 });

    await game.queue("trio", "bob", "cy");
    await game.tick();
    expect(await game.matchOf("ada")).toMatchObject({ mode: "trio", players: ["ada", "bob", "cy"] });
    expect(await ticketOf(game, "ada")).toMatchObject({ mode: "trio", modes: ["duel", "trio", "pairs"] });

    await game.queue("duel", "di");
    await game.tick();
    expect(await game.statusOf("di")).toBe("queued");
    expect(await waitingIn(game)).toEqual({ duel: 1, trio: 0, pairs: 0 });
  });

  test("is in exactly one match when three instances' tickers race for it, and leaves no trace", async () => {
    const modes = ["a", "b", "c"];
    const game = await startGame(store, { queues: modes.map((gameMode) => ({ gameMode, maxPlayers: 2 })) });
    const instances = [game, await game.another(), await game.another()];
    const names = Array.from({ length: 12 }, (_, index) => `p${index}`);
    await Promise.all(names.map((name, index) => game.muster.joinQueue(name, modes[index % 3], { alsoModes: modes })));

    const tickers = instances.map(({ ctx }, index) => new LoadedPool(ctx, modes[index], new Lease(ctx, modes[index])));
    for (const { lease } of tickers) await lease.acquire(() => true);
    for (let round = 0; round < 6; round++) {
      game.clock.advance(1);
      await Promise.all(tickers.map((ticker) => ticker.tick({ toTheEnd: true })));
    }

    const formed = instances.flatMap(({ events }) => events.filter(({ type }) => type === "match.formed"));
    expect(formed.flatMap(({ match }) => match.players).sort()).toEqual(names.toSorted());
    for (const name of names) {
      const { data } = await game.store.get("muster_players", name);
      expect(data).toMatchObject({ pool: null, other_pools: [], other_pools_key: null, inbox: [] });
    }
    expect(tickers.map(({ isIdle, lease }) => [isIdle, lease.summary.players])).toEqual(modes.map(() => [true, 0]));
  });

  test("is found in its other modes by a ticker that starts later", async () => {
    const game = await startGame(store, { queues: QUEUES });
    await game.queue("duel", ["ada", EVERYWHERE]);
    await game.tick();
    await game.tick();
    const restarted = await game.another();
    await restarted.queue("trio", "bob", "cy");
    await restarted.tick();
    expect((await game.matchOf("ada")).mode).toBe("trio");
  });

  test("returns to all of them when its match falls through", async () => {
    const game = await startGame(store, { queues: QUEUES, queueDefaults: { readyCheckSeconds: 5 } });
    await game.queue("duel", ["ada", EVERYWHERE]);
    await game.queue("trio", "bob", "cy");
    await game.tick();
    await game.muster.removePlayerFromMatch("bob");
    expect(await ticketOf(game, "ada")).toMatchObject({
      status: "queued",
      mode: "duel",
      modes: ["duel", "trio", "pairs"],
    });

    await game.queue("pairs", "di", "eve", "fay");
    await game.tick();
    expect((await game.matchOf("ada")).mode).toBe("pairs");
  });

  test("has a hook's result, a rating and private properties of its own in each", async () => {
    const ranked = { ratings: true, maxMMRDelta: 100, properties: { tier: { private: true } } };
    const queues = ["chess", "go"].map((gameMode) => ({
      gameMode,
      maxPlayers: 2,
      ...ranked,
      rules: [{ type: "same", property: "tier" }],
    }));
    const asked = [];
    const beforeTicket = ({ mode, playerId }) => {
      asked.push(`${playerId} ${mode}`);
      return { properties: { tier: `${mode}-secret` }, metadata: { board: mode } };
    };
    const game = await startGame(store, { queues, beforeTicket });
    await game.muster.setRating("ada", "go", { rating: 1800 });
    await game.muster.setRating("cy", "go", { rating: 1400 });
    await game.queue("chess", ["ada", { alsoModes: ["go"] }]);
    await game.queue("go", "bob", "cy");
    await game.tick();
    expect(asked).toEqual(["ada chess", "ada go", "bob go", "cy go"]);
    expect(await game.statusOf("ada")).toBe("queued");
    expect(JSON.stringify((await game.store.get("muster_players", "ada")).data)).not.toContain("-secret");

    await game.muster.setRating("ada", "go", { rating: 1450 });
    expect((await ticketOf(game, "ada")).properties).toEqual({ skill: 1000 });
    await game.tick();
    const { players, tickets } = await game.matchOf("ada");
    expect(players).toEqual(["ada", "cy"]);
    expect(tickets[0]).toMatchObject({ properties: { skill: 1450 }, metadata: { board: "go" } });
  });
});

test("it leaves each mode at that queue's timeout, and expires with the last", async () => {
  const game = await startGame("memory", { queues: QUEUES });
  await game.queue("trio", ["ada", { alsoModes: ["pairs", "duel"] }]);
  await game.tick(20);
  expect(await ticketOf(game, "ada")).toMatchObject({ status: "queued", mode: "pairs", modes: ["pairs", "duel"] });
  await game.tick(40);
  expect(await ticketOf(game, "ada")).toMatchObject({ status: "queued", modes: ["pairs"] });
  await game.tick(30);
  expect(await ticketOf(game, "ada")).toMatchObject({ status: "expired", reason: "timeout" });
  expect(game.events.map(({ type }) => type)).toEqual(["ticket.queued", "ticket.expired"]);
});

test("with no ticker, a request ends it only after the last timeout", async () => {
  const game = await startGame("memory", { queues: QUEUES });
  await game.queue("trio", ["ada", { alsoModes: ["pairs"] }]);
  game.clock.advance(80);
  expect(await game.statusOf("ada")).toBe("queued");
  game.clock.advance(20);
  expect(await game.statusOf("ada")).toBe("idle");
});

test("a mode that will not take it refuses the whole ticket, by name", async () => {
  const beforeTicket = ({ mode, playerId }) => !(mode === "pairs" && playerId === "banned");
  const game = await startGame("memory", { queues: QUEUES, beforeTicket });
  const refusalOf = async (name, body) => (await game.as(name).post("/matchmaker", body)).body.error;

  expect(await refusalOf("banned", { mode: "duel", also_modes: ["pairs"] })).toEqual({
    code: "forbidden",
    mode: "pairs",
    message: 'In "pairs": The game refused this ticket.',
  });
  expect(await refusalOf("ada", { mode: "trio", also_modes: ["pairs"], party: ["bob", "cy"] })).toMatchObject({
    mode: "pairs",
    message: 'party: 3 players do not fit a team of 2 in "pairs".',
  });
  expect(await refusalOf("ada", { mode: "duel", also_modes: ["due1"] })).toMatchObject({
    code: "unknown_mode",
    mode: "due1",
  });
  expect((await refusalOf("ada", { mode: "duel", also_modes: [..."abcdefgh"] })).message).toMatch(/also_modes.*7/);
  expect([await game.statusOf("ada"), await game.statusOf("banned")]).toEqual(["idle", "idle"]);
});

test("repeats and blanks in the list are ignored, and the same request is the same ticket", async () => {
  const game = await startGame("memory", { queues: QUEUES });
  const join = (also_modes) => game.as("ada").post("/matchmaker", { mode: "duel", also_modes });
  const { body } = await join(["trio", "duel", "", "trio"]);
  expect(body.modes).toEqual(["duel", "trio"]);
  expect((await join(["trio"])).body.ticket_id).toBe(body.ticket_id);
  expect((await join([])).body.error.code).toBe("already_queued");
});

test("a server cannot send a property that one mode keeps private and another would show", async () => {
  const queues = [{ ...QUEUES[0], properties: { blocked: { private: true } } }, QUEUES[1]];
  const game = await startGame("memory", { queues });
  await expect(
    game.muster.joinQueue("ada", "duel", { alsoModes: ["trio"], properties: { blocked: ["bob"] } }),
  ).rejects.toThrow('"blocked" is private in "duel", but players could read it in "trio"');
});

test("an invited member is vetted in each mode, and the party then waits in all", async () => {
  const beforeTicket = ({ mode }) => ({ properties: { kit: mode } });
  const game = await startGame("memory", { queues: QUEUES, beforeTicket });
  const { body } = await game.as("ada").post("/matchmaker", { mode: "trio", also_modes: ["pairs"], party: ["bob"] });
  await game.queue("pairs", "cy", "di");
  await game.tick();
  expect(await game.statusOf("ada")).toBe("inviting");

  await game.as("bob").post(`/matchmaker/${body.ticket_id}/accept`);
  await game.tick();
  const { mode, tickets } = await game.matchOf("bob");
  expect(mode).toBe("pairs");
  expect(tickets.at(-1).members.map(({ properties }) => properties.kit)).toEqual(["pairs", "pairs"]);
});

test("it is queued if any pool has room for it, and waits its turn in the others", async () => {
  const game = await startGame("memory", { queues: [{ ...QUEUES[0], maxQueue: 2 }, QUEUES[1]] });
  await game.queue("duel", ["old", { query: "+never:true" }], "bob", ["ada", { alsoModes: ["trio"] }]);
  await game.tick();
  await game.tick();
  const { ticket_id, status, version } = await ticketOf(game, "ada");
  expect([status, version]).toEqual(["queued", 1]);
  expect(await game.muster.explainTicket(ticket_id)).toMatchObject({ mode: "duel", cause: "waiting" });
  expect(await game.muster.explainTicket(ticket_id, { mode: "trio" })).toMatchObject({ mode: "trio", cause: "alone" });

  await game.muster.leaveQueue("old");
  await game.tick();
  await game.tick();
  expect((await game.matchOf("ada")).players).toEqual(["bob", "ada"]);
});

test("a match formed on request takes it from a mode that it named later", async () => {
  const game = await startGame("memory", { queues: QUEUES });
  await game.queue("trio", ["ada", { alsoModes: ["duel"] }], ["bob", { alsoModes: ["duel"] }]);
  expect(await game.muster.tryFormMatch("duel")).toMatchObject({ mode: "duel", players: ["ada", "bob"] });
});

test("the SDK picks up a match in any mode that it asked for", async () => {
  const game = await startGame("memory", { queues: QUEUES });
  await game.queue("trio", ["ada", { alsoModes: ["duel"] }]);
  await game.queue("duel", "bob");
  await game.tick();
  const client = createClient({ url: game.origin, token: "dev:ada" });
  expect(await client.findMatch({ mode: "trio", alsoModes: ["duel"] })).toMatchObject({ mode: "duel" });
});

test("finding the pools with tickets takes few queries, however many sets of modes players choose", async () => {
  let queries = 0;
  const store = intercepted(await newStore("memory"), (method, _, proceed) => {
    if (method === "query") queries++;
    return proceed();
  });
  const modes = [..."abcdefgh"];
  const game = await startGame(store, {
    queues: [...modes, "y", "z"].map((gameMode) => ({ gameMode, maxPlayers: 200 })),
  });
  for (let set = 1; set < 128; set++)
    await game.queue("a", [`p${set}`, { alsoModes: modes.slice(1).filter((_, index) => (set >> index) & 1) }]);
  await game.queue("a", ["last", { alsoModes: ["z"] }]);
  queries = 0;
  expect((await poolsWithTickets(game.ctx)).sort()).toEqual([...modes, "z"]);
  expect(queries).toBeLessThan(45);
});
