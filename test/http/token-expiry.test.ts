import { once } from "node:events";
import { expect, test, vi } from "vitest";
import WebSocket from "ws";
import { startGame } from "../support/game.ts";
import { openSocket } from "../support/streams.ts";

const SECRET_OF_GUEST = "g".repeat(32);

async function guestGame() {
  const game = await startGame("memory");
  const signIn = async (secret = SECRET_OF_GUEST) => (await game.withToken("").post("/guests", { secret })).body.token;
  const socket = await openSocket(game);
  const { player } = (await socket.ask("session.connect", { token: await signIn() })).payload;
  /** Slowly enough for the socket to answer its pings. */
  async function wait(seconds) {
    for (let left = seconds; left > 0 && socket.raw.readyState === WebSocket.OPEN; left -= 20) {
      game.clock.advance(Math.min(20, left));
      await Promise.race([once(socket.raw, "ping"), socket.closed]);
      await Promise.race([socket.ask("session.heartbeat"), socket.closed]);
    }
  }
  return { ...game, signIn, socket, wait, playerId: player.player_id };
}

test("A socket is told that its token will expire, and is closed when it does", async () => {
  const { socket, wait } = await guestGame();
  await wait(3560);
  expect(socket.messages.filter(({ type }) => type === "session.expiring")).toHaveLength(1);
  await wait(60);
  expect((await socket.next("error")).payload.code).toBe("unauthenticated");
  expect(await socket.closed).toBe(1013);
});

test("A socket that is renewed goes on, but not as another player", async () => {
  const { socket, wait, signIn } = await guestGame();
  await wait(3560);
  expect((await socket.ask("session.connect", { token: await signIn("h".repeat(32)) })).payload.code).toBe("forbidden");
  expect((await socket.ask("session.connect", { token: await signIn() })).type).toBe("session.renewed");
  await wait(120);
  expect((await socket.ask("matchmaker.add", { mode: "duel" })).payload.status).toBe("queued");
});

test("An event stream ends when its token expires", async () => {
  const game = await startGame("memory");
  const { token } = (await game.withToken("").post("/guests", { secret: SECRET_OF_GUEST })).body;
  game.clock.advance(3590);
  const reader = (await fetch(`${game.api}/events?token=${token}`)).body.getReader();
  await reader.read();
  game.clock.advance(15);
  await vi.waitFor(async () => expect((await reader.read()).done).toBe(true));
});
