import { expect, test } from "vitest";
import { CountingStore } from "../../../functions/simulator/billing/counting-store.ts";
import { deployment } from "../../support/deployment.ts";
import { DUEL, startGame } from "../../support/game.ts";
import { inEveryDeployment, newStore } from "../../support/stores.ts";

const ids = (count) => Array.from({ length: count }, (_, index) => 1000 + index);
const joinAll = (game, count, mode = "duel") =>
  game.admin.post("/matchmaker/batch", { tickets: ids(count).map((player_id) => ({ player_id, mode })) });
const watch = async (game, players, query = "") => (await game.admin.post(`/players/watch${query}`, { players })).body;
const seenOf = ({ players }) => players.map(({ player_id, version }) => ({ player_id, version }));

inEveryDeployment("A server with many players", (store) => {
  test("queues them in one request, where each ticket stands or falls alone, and may send it again", async () => {
    const game = await startGame(store);
    const tickets = [
      { player_id: 1, mode: "duel", properties: [], idempotency_key: "a" },
      { player_id: 2, mode: "golf" },
      { player_id: 3, mode: "duel", properties: { skill: {} } },
      { player_id: 4, mode: "duel", querry: "" },
      { player_id: 5, mode: "duel", idempotency_key: "b" },
    ];
    const send = async () => (await game.admin.post("/matchmaker/batch", { tickets })).body.results;
    const results = await send();
    expect(results.map(({ ticket, error }) => ticket?.status ?? error.code).join()).toBe(
      "queued,unknown_mode,invalid_request,invalid_request,queued",
    );
    await game.tick();
    expect((await send())[0].ticket).toMatchObject({ ticket_id: results[0].ticket.ticket_id, status: "matched" });
    expect((await game.as("ada").post("/matchmaker/batch", { tickets })).code).toBe("forbidden");
  });

  test("may send a batch again under one Idempotency-Key, without taking anyone out of their new match", async () => {
    const game = await startGame(store);
    const tickets = [1, 2].map((player_id) => ({ player_id, mode: "duel", leave_match: true }));
    const send = () => game.admin.post("/matchmaker/batch", { tickets }, { "idempotency-key": "k" });
    await send();
    await game.tick();
    expect((await send()).body.results.map(({ ticket }) => ticket.status)).toEqual(["matched", "matched"]);
  });

  test("waits for any of them in one request, and is told of each match once", async () => {
    const game = await startGame(
      store,
      { queues: [{ gameMode: "ffa", maxPlayers: 4 }], tickIntervalMs: 50 },
      { live: true },
    );
    await joinAll(game, 3, "ffa");
    const seen = seenOf(
      await watch(
        game,
        [...ids(3), "idle"].map((player_id) => ({ player_id })),
      ),
    );
    expect(await watch(game, seen, "?wait=0.3")).toEqual({ players: [], matches: [] });
    const waiting = watch(game, seen, "?wait=25");
    await game.queue("ffa", "bob");
    expect((await waiting).players.length).toBeGreaterThan(0);
    const { players, matches } = await watch(game, seen);
    expect(matches).toHaveLength(1);
    expect(players).toMatchObject(Array(3).fill({ status: "playing", match_id: matches[0].match_id }));
  });
});

test("waiting on 200 players again costs no reads while nothing changes", async () => {
  const counted = new CountingStore(await newStore("memory"));
  const game = await startGame(
    counted,
    {},
    { clock: { now: Date.now, after: (ms, run) => clearTimeout.bind(null, setTimeout(run, ms)) } },
  );
  await joinAll(game, 200);
  const seen = seenOf(
    await watch(
      game,
      ids(200).map((player_id) => ({ player_id })),
    ),
  );
  await watch(game, seen, "?wait=0.1");
  counted.take();
  await watch(game, seen, "?wait=0.1");
  expect(counted.take().reads).toBe(0);
  await game.muster.leaveQueue(1007);
  expect((await watch(game, seen, "?wait=5")).players).toMatchObject([{ player_id: "1007", status: "idle" }]);
  expect((await joinAll(game, 201)).code).toBe("invalid_request");
});

test("a batch that comes to a quiet deployment is matched in its own request", async () => {
  const game = deployment({ queues: [DUEL] }, { delaysOf: () => [] });
  await game.answer(game.routes.createTickets({ tickets: ids(60).map((playerId) => ({ playerId, mode: "duel" })) }));
  expect(
    new Set((await Promise.all(ids(60).map((id) => game.stored(String(id))))).map(({ status }) => status)),
  ).toEqual(new Set(["matched"]));
});
