import { expect, test } from "vitest";
import { DUEL, startGame } from "../../support/game.ts";
import { inEveryDeployment } from "../../support/stores.ts";

const inRegion = (name, region) => [name, { properties: { region } }];
const BY_REGION = { ...DUEL, partitionBy: { region: ["eu", "us"] } };
const TRIO = { gameMode: "duel", maxPlayers: 3 };
const ticketOf = async (game, name) => (await game.muster.getPlayer(name)).ticket;

inEveryDeployment("When partitionBy changes", (store) => {
  test("tickets move to their new pools in their old order, and one that has none expires", async () => {
    const game = await startGame(store, { queues: [{ ...DUEL, maxPlayers: 9 }] });
    await game.queue("duel", inRegion("ada", "eu"), inRegion("bob", "us"), "cy", inRegion("dee", "eu"));
    await game.tick();
    await game.muster.putQueue(BY_REGION);
    await game.queue("duel", inRegion("eve", "us"));
    await game.muster.leaveQueue("eve");
    await game.tick();
    await game.queue("duel", inRegion("fay", "eu"));
    await game.tick();
    expect((await game.matchOf("ada")).players).toEqual(["ada", "dee"]);
    expect([await game.statusOf("bob"), await game.statusOf("cy")]).toEqual(["queued", "queued"]);
    await game.tick(10);
    expect(await ticketOf(game, "cy")).toMatchObject({ status: "expired", reason: "partition_removed" });
    expect(await ticketOf(game, "bob")).toMatchObject({ status: "queued", position: 1, waited_seconds: 13 });
  });

  test("tickets of pools that are merged meet, and the queue's totals carry on", async () => {
    const game = await startGame(store, { queues: [BY_REGION] });
    const status = async () => (await game.muster.getQueues())[0];
    await game.queue("duel", inRegion("ada", "eu"), inRegion("bob", "eu"), inRegion("cy", "eu"), inRegion("dee", "us"));
    await game.tick();
    expect(await status()).toMatchObject({ matches_formed: 1, players_waiting: 2 });
    await game.muster.putQueue(DUEL);
    expect(await status()).toMatchObject({ matches_formed: 1, players_waiting: 2 });
    await game.tick();
    await game.tick();
    expect((await game.matchOf("cy")).players).toEqual(["cy", "dee"]);
    const other = await game.another();
    expect((await other.muster.getQueues())[0]).toMatchObject({ matches_formed: 2, players_waiting: 0 });
  });

  test("a running match is refilled from its new pool", async () => {
    const game = await startGame(store);
    await game.queue("duel", inRegion("ada", "eu"), inRegion("bob", "eu"));
    await game.tick();
    const { match_id } = await game.matchOf("ada");
    await game.muster.setBackfill(match_id, true);
    await game.muster.putQueue(BY_REGION);
    await game.muster.removePlayerFromMatch("bob");
    await game.queue("duel", inRegion("cy", "us"), inRegion("dee", "eu"));
    await game.tick();
    expect((await game.matchOf("ada")).players).toEqual(["ada", "dee"]);
  });
});

inEveryDeployment("When timeoutSeconds changes", (store) => {
  test("a shorter one ends tickets that are waiting", async () => {
    const game = await startGame(store);
    await game.queue("duel", "ada");
    await game.muster.putQueue({ ...DUEL, timeoutSeconds: 10 });
    expect(await game.tick(9)).toMatchObject({ expired: 0 });
    expect(await game.tick(1)).toMatchObject({ expired: 1 });
  });

  test("a longer one keeps tickets and invitations from ticks, requests and cleanup", async () => {
    const game = await startGame(store, { queues: [TRIO] });
    await game.queue("duel", "ada");
    await game.as("bob").join("duel", { party: ["cy"] });
    await game.muster.putQueue({ ...TRIO, timeoutSeconds: 1000 });
    await game.tick(999);
    await game.muster.cleanup();
    expect([await game.statusOf("ada"), await game.statusOf("bob")]).toEqual(["queued", "inviting"]);
    expect((await game.muster.getPlayer("cy")).invitations).toHaveLength(1);
    expect(await game.tick(1)).toMatchObject({ expired: 2 });
  });

  test("a ticket that a match gave back has the new one, counted from its return", async () => {
    const game = await startGame(store, { queues: [{ ...DUEL, readyCheckSeconds: 30 }] });
    await game.queue("duel", "ada", "bob");
    await game.tick(20);
    await game.muster.removePlayerFromMatch("bob");
    await game.muster.putQueue({ ...DUEL, timeoutSeconds: 15 });
    expect(await game.tick(14)).toMatchObject({ expired: 0 });
    expect(await game.tick(1)).toMatchObject({ expired: 1 });
  });
});

test("After partitionBy changes, tryFormMatch needs no ticker, and a dead ticker's waiters are not counted for ever", async () => {
  const game = await startGame("memory", { queues: [{ ...TRIO, timeoutSeconds: 600 }] });
  await game.queue("duel", inRegion("ada", "eu"), inRegion("bob", "eu"));
  await game.tick();
  await game.muster.putQueue({ ...BY_REGION, timeoutSeconds: 600 });
  expect((await game.muster.tryFormMatch("duel")).players).toEqual(["ada", "bob"]);
  game.clock.advance(61);
  expect((await game.muster.getQueues())[0]).toMatchObject({ players_waiting: 0, matches_formed: 1 });
});
