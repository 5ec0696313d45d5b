import { expect, test } from "vitest";
import { deployment } from "../../support/deployment.ts";
import { DUEL, startGame } from "../../support/game.ts";
import { seededRandom } from "../../support/random.ts";
import { inEveryDeployment } from "../../support/stores.ts";

inEveryDeployment("A closed queue", (store) => {
  const queues = [{ ...DUEL, readyCheckSeconds: 30 }];

  test("refuses joins with its message, drains, lets matches play on, and opens again", async () => {
    const game = await startGame(store, { queues: [...queues, { gameMode: "other", maxPlayers: 2 }] });
    await game.queue("duel", "a", "b", ["c", { query: "+never:true" }]);
    const closed = await game.admin.post("/queues/duel/close", { message: "Back at 6 <b>", drain_seconds: 20 });
    expect(closed.body).toMatchObject({ source: "file", closed: { message: "Back at 6 <b>" } });
    const refusal = await game.as("d").post("/matchmaker", { mode: "other", also_modes: ["duel"] });
    expect(refusal).toMatchObject({ status: 409, body: { error: { code: "queue_closed", message: "Back at 6 <b>" } } });
    await game.tick(19);
    expect([await game.statusOf("a"), await game.statusOf("c")]).toEqual(["playing", "queued"]);
    await game.tick(2);
    expect((await game.as("c").state()).ticket).toMatchObject({ status: "expired", reason: "queue_closed" });

    await game.as("a").post(`/matches/${(await game.matchOf("a")).match_id}/leave`);
    await game.tick();
    expect((await game.as("b").state()).ticket).toMatchObject({ status: "expired", reason: "queue_closed" });
    await game.admin.patch("/queues/duel", { timeoutSeconds: 90 });
    expect((await game.as("d").get("/queues")).body.queues[0].closed).toMatchObject({ message: "Back at 6 <b>" });
    expect((await game.as("d").post("/queues/duel/open")).code).toBe("forbidden");
    await game.admin.post("/queues/duel/open");
    await game.as("d").join("duel");
  });
});

test.each([
  ["on demand", 1500],
  ["by a ticker", 60],
])("A queue that is ticked %s, and closed under load, strands nobody on any instance", async (_, gapMs) => {
  const game = deployment({ queues: [{ gameMode: "five", maxPlayers: 5, timeoutSeconds: 3000 }] });
  const [instances, random] = [[game, game.instance(), game.instance()], seededRandom(3)];
  const [taken, refused] = [[], []];
  for (let index = 0; index * gapMs < 60_000; index++) {
    const joining = instances[index % 3].muster.joinQueue(`p${index}`, "five", {
      query: random() < 0.2 ? "+never:true" : "",
    });
    joining.then(
      () => taken.push(`p${index}`),
      ({ code }) => refused.push(code),
    );
    if (index * gapMs === 30_000) game.routes.closeQueue("five", { drainSeconds: 3 });
    await game.clock.run(gapMs);
  }
  await game.clock.run(20_000);
  const endings = await Promise.all(taken.map(game.stored));
  expect(new Set(endings.map(({ status, reason }) => reason ?? status))).toEqual(new Set(["matched", "queue_closed"]));
  expect(new Set(refused)).toEqual(new Set(["queue_closed"]));

  await game.answer(game.routes.openQueue("five"));
  for (const [index, { muster }] of instances.entries()) await game.answer(muster.joinQueue(`next${index}`, "five"));
  await game.clock.run(20_000);
  for (const index of instances.keys()) expect((await game.stored(`next${index}`)).status).toBe("queued");
});

inEveryDeployment("Admins who edit at once", (store) => {
  test("each keep their change, on two instances", async () => {
    const game = await startGame(store);
    const [one, two] = [game.admin, (await game.another()).admin];
    await Promise.all([
      one.patch("/queues/duel", { timeoutSeconds: 99 }),
      two.patch("/queues/duel", { cooldowns: { dodge: [5] } }),
      one.post("/queues/duel/close", {}),
      two.patch("/queues/duel", { cooldowns: { leave: [7] } }),
      one.put("/queues/fresh", { maxPlayers: 3 }),
    ]);
    const settings = { maxPlayers: 2, timeoutSeconds: 99, cooldowns: { dodge: [5], leave: [7] } };
    expect((await two.get("/queues/duel")).body).toMatchObject({ source: "stored", settings, closed: {} });
    expect((await two.get("/queues/fresh")).status).toBe(200);
    expect((await one.patch("/queues/duel", { cooldowns: null })).body.settings.cooldowns).toBeUndefined();
    expect((await one.patch("/queues/duel", { timeoutSecs: 5 })).body.error.message).toContain("timeoutSecs");
    expect((await one.patch("/queues/none", { maxPlayers: 2 })).status).toBe(404);
  });

  test("leave a queue the file's if they change nothing, and hear of a misspelt null", async () => {
    const { admin } = await startGame(store);
    for (const changes of [{}, { maxPlayers: 2, cooldowns: null }])
      expect((await admin.patch("/queues/duel", changes)).body.source).toBe("file");
    expect((await admin.patch("/queues/duel", { cooldown: null })).body.error.message).toContain('"cooldown"');
  });

  test("keep the rest of an inherited setting when they change a part of it", async () => {
    const allocator = { type: "http", url: "http://127.0.0.1:9/a", secret: "s".repeat(32) };
    const { admin } = await startGame(store, { queueDefaults: { cooldowns: { dodge: [60] }, allocator } });
    await admin.patch("/queues/duel", { cooldowns: { forgetAfterHours: 48 } });
    const { body } = await admin.patch("/queues/duel", { allocator: { url: "http://127.0.0.1:9/b" } });
    expect(body.settings.cooldowns).toMatchObject({ dodge: [60], forgetAfterHours: 48 });
    expect(body.settings.allocator).toMatchObject({ type: "http", url: "http://127.0.0.1:9/b" });
    const other = await startGame(store, { queueDefaults: { allocator } });
    await other.admin.patch("/queues/duel", { allocator: { url: "http://127.0.0.1:9/b" } });
    const { queues } = (await other.store.get("muster_settings", "queues")).data;
    expect([queues.includes("9/b"), queues.includes("sss")]).toEqual([true, false]);
  });

  test("are told, with If-Match, that another came first", async () => {
    const game = await startGame(store);
    const admins = [game.admin, (await game.another()).admin];
    const etag = (await game.admin.get("/queues/duel")).headers.get("etag");
    const answers = await Promise.all(
      admins.map((admin, index) => admin.patch("/queues/duel", { maxQueue: 5 + index }, { "if-match": etag })),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 412]);
    const winner = answers.find(({ status }) => status === 200);
    expect((await game.admin.get("/queues/duel")).body.settings.maxQueue).toBe(winner.body.settings.maxQueue);
  });
});

inEveryDeployment("A draining server", (store) => {
  test("finishes its match, and gets no other until it says so", async () => {
    const game = await startGame(store, { queues: [{ ...DUEL, allocator: { type: "pool" } }] });
    const beat = async (more) =>
      (await game.admin.put("/servers/s", { modes: ["duel"], address: "a:1", ...more })).body;
    await beat();
    await game.queue("duel", "a", "b");
    await game.tick();
    await game.tick();
    const { match } = await beat({ draining: true });
    for (const player_id of "ab") await game.admin.post(`/matches/${match.match_id}/joined`, { player_id });
    await game.muster.endMatch(match.match_id);
    await beat();
    await game.queue("duel", "c", "d");
    await game.tick();
    await game.tick(2);
    expect((await beat()).match).toBeNull();
    expect((await game.admin.get("/servers")).body.servers).toMatchObject([{ server_id: "s", draining: true }]);
    const { last_seen_at } = (await game.admin.get("/servers")).body.servers[0];
    await game.tick();
    const resumed = await game.admin.patch("/servers/s", { draining: false });
    expect(resumed.body).toMatchObject({ draining: false, last_seen_at });
    expect((await game.admin.patch("/servers/none", { draining: true })).code).toBe("not_found");
    await beat();
    await game.tick(5);
    expect((await beat()).match.players).toEqual(["c", "d"]);
  });
});
