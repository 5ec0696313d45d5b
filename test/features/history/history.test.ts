import { expect, test } from "vitest";
import { CountingStore } from "../../../functions/simulator/billing/counting-store.ts";
import { startGame } from "../../support/game.ts";
import { runMuster, scratchFile } from "../../support/processes.ts";
import { inEveryDeployment, newStore } from "../../support/stores.ts";

const DAY = 86_400;
const queues = [
  { gameMode: "ranked", maxPlayers: 2, ratings: true },
  { gameMode: "squad", maxPlayers: 4, trustParties: true, rules: [{ type: "avoid", property: "blocked" }] },
];

async function evening(game) {
  await game.queue("ranked", ["ada", { query: "+map:dam" }], "bob", "cy");
  await game.tick();
  const { match_id } = await game.matchOf("bob");
  await game.muster.endMatch(match_id, { bob: 1, cy: 2 });
  await game.queue("ranked", "di");
  await game.tick(59);
  await game.tick(2);
  await game.queue("ranked", "ada", "bob");
  await game.tick();
  await game.muster.endMatch((await game.matchOf("ada")).match_id, { ada: 1, bob: 2 });
}

async function daysLater(game, days) {
  await game.tick(days * DAY);
  await game.muster.cleanup();
}

const stored = async (game, collection) => (await game.store.query({ collection, where: [], limit: 9 })).length;

inEveryDeployment("History", (store) => {
  test("says a day later why a ticket expired, and whom a player met with what change of rating", async () => {
    const game = await startGame(store, { queues, historyDays: 2 });
    await evening(game);
    await daysLater(game, 1);
    const support = (await game.another()).admin;
    const [met, expired, ...rest] = (await support.get("/players/ada/history")).body.entries;
    expect(met.match).toMatchObject({ players: ["ada", "bob"], status: "ended", ranks: { ada: 1, bob: 2 } });
    expect(met.rating_changes.ada).toBeCloseTo((await game.muster.getRating("ada", "ranked")).rating - 1000, 1);
    expect(met.rating_changes.bob).toBeLessThan(0);
    expect(expired.ticket).toMatchObject({ status: "expired", reason: "timeout", query: "+map:dam" });
    expect(JSON.stringify(expired.explanation)).toContain("+map:dam");
    expect(rest).toEqual([]);

    const first = (await game.as("ada").get("/players/me/history?limit=1")).body;
    const second = (await game.as("ada").get(`/players/me/history?limit=1&cursor=${first.next_cursor}`)).body;
    expect([first.entries[0].at, second.entries[0].at, second.next_cursor]).toEqual([met.at, expired.at, null]);
    expect((await game.as("bob").get("/players/ada/history")).code).toBe("forbidden");
    expect((await support.get("/players/ada/history?cursor=nonsense")).code).toBe("invalid_request");

    await daysLater(game, 1.1);
    expect((await support.get("/players/ada/history")).body.entries).toEqual([]);
    expect([await stored(game, "muster_history"), await stored(game, "muster_matches")]).toEqual([0, 0]);
  });

  test("keeps nothing while it is off", async () => {
    const game = await startGame(store, { queues });
    await evening(game);
    expect(await stored(game, "muster_history")).toBe(0);
    await daysLater(game, 0.1);
    expect((await game.admin.get("/players/ada/history")).body.entries).toEqual([]);
    expect(await stored(game, "muster_matches")).toBe(0);
  });

  test("takes no result after an hour, though the match is kept", async () => {
    const game = await startGame(store, { queues, historyDays: 2 });
    await game.queue("ranked", "ada", "bob");
    await game.tick();
    const { match_id } = await game.muster.endMatch((await game.matchOf("ada")).match_id);
    await daysLater(game, 1);
    await game.admin.post(`/matches/${match_id}/end`, { ranks: { ada: 1 } });
    expect((await game.muster.getRating("ada", "ranked")).matches).toBe(0);
  });

  test("does not read a long line to explain one who leaves it", async () => {
    const counted = new CountingStore(await newStore(store));
    const game = await startGame(counted, { queues: [{ gameMode: "raid", maxPlayers: 40 }], historyDays: 2 });
    await game.queue("raid", ...Array.from({ length: 30 }, (_, index) => `p${index}`));
    await game.tick(6);
    counted.take();
    await game.muster.leaveQueue("p0");
    expect(counted.take().reads).toBeLessThan(6);
  });

  test("gives muster simulate every ticket once, and no player's id", async () => {
    const game = await startGame(store, { queues, historyDays: 2 });
    const person = (index) => `person-${index}`;
    for (let index = 0; index < 60; index += 3) {
      const options = { party: [person(index + 1)], properties: { level: index, blocked: ["person-x"] } };
      await game.queue("squad", [person(index), options], [person(index + 2), { query: "-player_id:person-y" }]);
      await game.tick(7);
    }
    await game.queue("ranked", "person-z");
    await game.tick(9);
    await game.muster.leaveQueue("person-z");
    await game.tick(61);
    const { stdout, stderr } = await runMuster(["traffic", "--url", game.api, "--key", "dev-server"]);
    expect(stderr).toContain("41 tickets, of 61 players.");
    expect(stdout).not.toContain("person");
    const lines = stdout.trim().split("\n").map(JSON.parse);
    expect([lines[0].properties, lines[0].party.length, lines.at(-1).patience_seconds]).toEqual([{ level: 0 }, 1, 9]);
    const files = [scratchFile("traffic.jsonl", stdout), "--config", scratchFile("config.json", { queues })];
    const replay = await runMuster(["simulate", ...files, "--no-bill"]);
    expect(replay).toMatchObject({ status: 0, stdout: expect.stringMatching(/squad/) });
    expect((await runMuster(["traffic", "--url", game.api, "--key", "dev:ada"])).status).toBe(1);
  });
});
