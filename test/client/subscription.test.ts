import { expect, onTestFinished, test } from "vitest";
import { startGame } from "../support/game.ts";
import { clientOf, refusal, startProxy } from "./proxy.ts";

const soon = (read) => expect.poll(read, { timeout: 15_000, interval: 10 });

function listen(client, overrides) {
  const [states, events, errors] = [[], [], []];
  const stop = client.subscribe({
    onState: (player) => states.push(player.status),
    onEvent: (event) => events.push(event),
    onError: (error, { retrying }) => errors.push([error.code ?? error.message, retrying]),
    ...overrides,
  });
  onTestFinished(stop);
  return { states, events, errors, stop };
}

test("a subscriber gets the state, then each event, and its connection closes when it stops", async () => {
  const game = await startGame("memory");
  const proxy = await startProxy(game);
  let closed = false;
  proxy.next(/events/, async ({ ask, relay }) => relay(await ask()).on("close", () => (closed = true)));
  const ada = listen(clientOf(proxy, "ada"));
  await soon(() => ada.states).toEqual(["idle"]);
  await game.queue("duel", "ada", "bob");
  await soon(() => ada.events[0]).toMatchObject({ type: "ticket.queued" });
  await game.tick();
  await soon(() => ada.events.map(({ type }) => type)).toContain("match.formed");
  ada.stop();
  await soon(() => closed).toBe(true);
  expect(ada.errors).toEqual([]);
});

test("it reconnects after a cut, a busy instance and the stream's own end, and hears what it missed", async () => {
  const game = await startGame("memory", { queueDefaults: { timeoutSeconds: 3600 } });
  const proxy = await startProxy(game);
  const ada = listen(clientOf(proxy, "ada"));
  await soon(() => ada.states).toEqual(["idle"]);
  proxy.next(/events/, async (exchange) => {
    await game.queue("duel", "ada");
    refusal(503, "busy")(exchange);
  });
  proxy.cut();
  await soon(() => ada.states).toEqual(["idle", "queued"]);
  game.clock.advance(301);
  await soon(() => ada.states).toEqual(["idle", "queued", "queued"]);
  expect(ada.errors).toEqual([
    ["network", true],
    ["busy", true],
  ]);
});

test("a refused token is refreshed, and one that stays refused ends the subscription", async () => {
  const game = await startGame("memory");
  const ada = listen(clientOf(game, "ada", { token: ({ refresh }) => (refresh ? "dev:ada" : "stale") }));
  const nobody = listen(clientOf(game, "bob", { token: "stale" }));
  await soon(() => ada.states).toEqual(["idle"]);
  await soon(() => nobody.errors).toEqual([["unauthenticated", false]]);
});

test("an event cut into single bytes arrives whole, after a listener has thrown", async () => {
  const text = 'event: session.state\r\ndata: {}\r\n\r\n:\n\nevent: ticket.left\nid: 1\ndata: {"id":"名前"}\n\n';
  const body = new ReadableStream({
    start(stream) {
      for (const byte of Buffer.from(text)) stream.enqueue(Uint8Array.of(byte));
    },
  });
  const fetch = async () => new Response(body, { headers: { "content-type": "text/event-stream" } });
  const onState = () => {
    throw new Error("bug in the lobby");
  };
  const ada = listen(clientOf({ origin: "http://127.0.0.1:1" }, "ada", { fetch }), { onState });
  await soon(() => ada.events).toEqual([{ id: "名前" }]);
  expect(ada.errors).toEqual([["bug in the lobby", true]]);
});
