import { expect, test, vi } from "vitest";
import { DUEL, startGame } from "../support/game.ts";
import { clientOf, hangUp, startProxy } from "./proxy.ts";
import { queued, search } from "./searching.ts";

async function setUp() {
  const game = await startGame("memory", { queues: [{ ...DUEL, readyCheckSeconds: 20 }] });
  const proxy = await startProxy(game);
  return { game, proxy, client: clientOf(proxy, "ada") };
}

async function expectGone(game, searching) {
  expect((await searching.error).name).toBe("AbortError");
  expect(await game.muster.getPlayer("ada")).toMatchObject({ status: "idle", ticket: { status: "left" } });
}

test("a signal that is already aborted sends nothing", async () => {
  const { proxy, client } = await setUp();
  await expect(client.findMatch({ mode: "duel", signal: AbortSignal.abort("no") })).rejects.toBe("no");
  expect(proxy.seen()).toEqual([]);
});

test("aborting while queued leaves the queue before it rejects", async () => {
  const { game, client } = await setUp();
  const ada = await queued(client);
  ada.abort();
  await expectGone(game, ada);
});

test.each([
  ["arrives", ({ relay }, answer) => relay(answer)],
  ["is lost", hangUp],
])("aborting while the join is in flight leaves the queue, when its answer %s", async (_, deliver) => {
  const { game, proxy, client } = await setUp();
  proxy.next(/POST/, async (exchange) => {
    ada.abort();
    deliver(exchange, await exchange.ask());
  });
  const ada = search(client);
  await expectGone(game, ada);
  expect(ada.updates).toEqual([]);
});

test("if the match wins the race with the abort, the player leaves it and the opponent is queued again", async () => {
  const { game, proxy, client } = await setUp();
  const ada = await queued(client);
  await game.queue("duel", "bob");
  proxy.next(/DELETE/, async ({ ask, relay }) => {
    await game.tick();
    relay(await ask());
  });
  ada.abort();
  await expectGone(game, ada);
  expect((await game.muster.getPlayer("bob")).ticket).toMatchObject({ status: "queued", reason: "player_left" });
});

test("a ticket that comes back from the match that is being left is taken out too", async () => {
  const { game, proxy, client } = await setUp();
  const ada = await queued(client);
  await game.queue("duel", "bob");
  await game.tick();
  proxy.next(/leave/, async ({ ask, relay }) => {
    await game.muster.removePlayerFromMatch("bob");
    relay(await ask());
  });
  ada.abort();
  await expectGone(game, ada);
});

test("searching again straight after an abort gets a ticket that the abort does not take", async () => {
  const { game, client } = await setUp();
  const first = await queued(client);
  first.abort();
  const second = await queued(client);
  await first.error;
  expect(second.ticket.ticket_id).not.toBe(first.ticket.ticket_id);
  expect(await game.statusOf("ada")).toBe("queued");
});

test("aborting before anything was sent does not leave the match that the player was already in", async () => {
  const { game } = await setUp();
  await game.queue("duel", "ada", "bob");
  await game.tick();
  const token = () => {
    ada.abort();
    return "dev:ada";
  };
  const ada = search(clientOf(game, "ada", { token }));
  expect((await ada.error).name).toBe("AbortError");
  expect(await game.statusOf("ada")).toBe("playing");
});

test("what onUpdate throws ends the search, and leaves the queue", async () => {
  const { game, client } = await setUp();
  const onUpdate = () => {
    throw new Error("bug in the lobby");
  };
  await expect(client.findMatch({ mode: "duel", onUpdate })).rejects.toThrow("bug in the lobby");
  expect(await game.statusOf("ada")).toBe("idle");
});

test("aborting leaves the match of a party member whose leader has queued again", async () => {
  const game = await startGame("memory", {
    queues: [{ ...DUEL, minPlayers: 2, maxPlayers: 3, readyCheckSeconds: 20 }],
  });
  await game.queue("duel", ["leader", { party: ["ada"] }], "other");
  await game.tick();
  await game.muster.joinQueue("leader", "duel", { leaveMatch: true });
  const [stop, watch] = [new AbortController(), vi.spyOn(game.store, "watch")];
  const search = clientOf(await startProxy(game), "ada").resumeMatch({ signal: stop.signal });
  await vi.waitFor(() => expect(watch).toHaveBeenCalled(), 10_000);
  stop.abort("gone");
  await expect(search).rejects.toBe("gone");
  expect(await game.statusOf("ada")).toBe("idle");
});
