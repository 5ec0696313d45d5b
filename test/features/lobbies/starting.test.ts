import { expect, test } from "vitest";
import { startGame } from "../../support/game.ts";
import { inEveryDeployment } from "../../support/stores.ts";

const CUSTOM = { gameMode: "custom", maxPlayers: 2, lobbyStart: true };

inEveryDeployment("A lobby's start", (store) => {
  async function room(config) {
    const game = await startGame(store, { queues: [CUSTOM], ...config });
    const { lobby_id, code } = (await game.as("ada").post("/lobbies", { mode: "custom" })).body;
    await game.as("bob").post("/lobbies/join", { code });
    const path = `/lobbies/${lobby_id}/start`;
    const start = async (body, key) =>
      (await game.as("ada").post(path, body, key && { "idempotency-key": key })).body.match_id;
    return { ...game, lobby_id, path, start };
  }

  test("with leave_match gives the same match when it is resent, and a rematch later", async () => {
    const { start, clock } = await room();
    const first = await start();
    const second = await start({ leave_match: true });
    expect(second).not.toBe(first);
    expect(await start({ leave_match: true })).toBe(second);
    clock.advance(30);
    expect(await start({ leave_match: true })).not.toBe(second);
  });

  test("is told from a rematch by its key, however soon or late it comes", async () => {
    const { start, clock } = await room();
    const first = await start({ leave_match: true }, "one");
    const second = await start({ leave_match: true }, "two");
    expect(second).not.toBe(first);
    clock.advance(60);
    expect(await start({ leave_match: true }, "two")).toBe(second);
  });

  test("keeps the hook's metadata, and tells the hook that a server asked", async () => {
    const game = await room({ beforeTicket: ({ playerId, fromServer }) => ({ metadata: { playerId, fromServer } }) });
    const { tickets } = (await game.admin.post(game.path)).body;
    expect(tickets.map(({ metadata }) => metadata)).toEqual([
      { playerId: "ada", fromServer: true },
      { playerId: "bob", fromServer: true },
    ]);
  });

  test("by a server does not let a member set a private property", async () => {
    const game = await room({ queues: [{ ...CUSTOM, properties: { trust: { private: true } } }] });
    await game.as("bob").patch(`/lobbies/${game.lobby_id}/members/me`, { properties: { trust: 9 } });
    expect((await game.admin.post(game.path)).body.error).toMatchObject({ code: "forbidden", player_id: "bob" });
  });

  test("counts in matches_formed as it does in the metrics", async () => {
    const { start, muster } = await room();
    for (let count = 0; count < 3; count++) await muster.endMatch(await start());
    expect((await muster.getQueue("custom")).matches_formed).toBe(3);
    expect((await muster.getMetrics()).text).toContain('muster_matches_total{mode="custom"} 3');
  });
});
