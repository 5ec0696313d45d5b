import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { caller } from "../support/api.ts";
import { DUEL, startGame } from "../support/game.ts";
import { runMuster, serveMuster } from "../support/processes.ts";

const KEY = "k".repeat(32);
const ISSUER = { issuer: "https://id.example", jwksUrl: "http://127.0.0.1:9/keys", audience: "game" };

async function statusOfLocalKey(config, ...args) {
  const { api } = await serveMuster({ config: { queues: [DUEL], ...config }, args });
  return (await caller(api, "dev-server").get("/queues/duel")).status;
}

test.for([
  ["a key", { serverKeys: [KEY] }],
  ["an issuer", { issuers: [ISSUER] }],
  ["a Firebase project", { firebaseProjectId: "my-game" }],
])("muster serve refuses local tokens once %s is set", async ([, config]) => {
  expect(await statusOfLocalKey(config)).toBe(401);
});

test("muster serve takes local tokens with --dev, or where no key is set", async () => {
  expect([
    await statusOfLocalKey({ serverKeys: [KEY] }, "--dev"),
    await statusOfLocalKey({ serverKeys: [""] }),
  ]).toEqual([200, 200]);
  const { status, stderr } = await runMuster(["serve", "--dev", "--production", "--port", "0"]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("--dev needs")]);
});

test("Local tokens are refused in a request as a stock nginx forwards it", async () => {
  const { port } = new URL((await startGame("memory")).origin);
  const socket = connect(port, "127.0.0.1");
  socket.write(
    `GET /api/v1/queues/duel HTTP/1.0\r\nHost: 127.0.0.1:${port}\r\nConnection: close\r\nAuthorization: Bearer dev-server\r\n\r\n`,
  );
  expect(await text(socket)).toMatch(/^HTTP\/1.1 401/);
});
