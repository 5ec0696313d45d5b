import { expect, test } from "vitest";
import { DUEL, startGame } from "../../support/game.ts";

test("A start that is sent again with its key gives its own match, whatever has happened since", async () => {
  const game = await startGame("memory", { queues: [{ ...DUEL, lobbyStart: true }] });
  const { lobby_id, code } = (await game.as("ada").post("/lobbies", { mode: "duel" })).body;
  await game.as("bob").post("/lobbies/join", { code });
  const start = async (key) =>
    (await game.as("ada").post(`/lobbies/${lobby_id}/start`, { leave_match: true }, { "idempotency-key": key })).body;

  const first = await start("k1");
  await game.muster.endMatch(first.match_id);
  expect(await start("k1")).toMatchObject({ match_id: first.match_id, status: "ended" });
  const [second, third] = [await start("k2"), await start("k3")];
  expect((await start("k2")).match_id).toBe(second.match_id);
  expect((await game.matchOf("bob")).match_id).toBe(third.match_id);
});

test("Wrong passwords from one address do not keep a neighbour from their first try at a public lobby", async () => {
  const game = await startGame("memory", { rateLimit: { burst: 1000 } });
  const { lobby_id } = (await game.as("ada").post("/lobbies", { public: true, password: "right" })).body;
  for (let guess = 0; guess < 30; guess++)
    await game.as(`rival${guess}`).post("/lobbies/join", { lobby_id, password: "wrong" });
  expect((await game.as("rival0").post("/lobbies/join", { lobby_id, password: "right" })).code).toBe("rate_limited");
  expect((await game.as("bob").post("/lobbies/join", { lobby_id, password: "right" })).status).toBe(200);
});

test("A quick join that asks for a private lobby is refused, and makes no public one", async () => {
  const game = await startGame("memory");
  for (const create of [{ password: "x" }, { public: false }])
    expect((await game.as("ada").post("/lobbies/quick-join", { mode: "duel", create })).body.error.message).toContain(
      "POST /lobbies",
    );
  expect((await game.muster.getLobbies()).lobbies).toEqual([]);
});

test.each([["k1"], [undefined]])(
  "A slow start with the key %s does not end the match that its own repeat has made",
  async (key) => {
    const held = Promise.withResolvers();
    const asked = Promise.withResolvers();
    let isHolding = false;
    async function beforeTicket() {
      if (!isHolding) return;
      isHolding = false;
      asked.resolve();
      await held.promise;
    }
    const game = await startGame("memory", { queues: [{ ...DUEL, lobbyStart: true }], beforeTicket });
    const { lobby_id, code } = (await game.as("ada").post("/lobbies", { mode: "duel" })).body;
    await game.as("bob").post("/lobbies/join", { code });
    await game.muster.startLobby(lobby_id);
    const rematch = () => game.muster.startLobby(lobby_id, { leaveMatch: true, idempotencyKey: key });

    isHolding = true;
    const slow = rematch();
    await asked.promise;
    const { match_id } = await rematch();
    held.resolve();
    expect(await slow).toMatchObject({ match_id, status: "active" });
  },
);
