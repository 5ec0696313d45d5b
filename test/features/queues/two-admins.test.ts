import { expect, test } from "vitest";
import { createClient } from "../../../functions/client/index.ts";
import { DUEL, startGame } from "../../support/game.ts";
import { inEveryDeployment } from "../../support/stores.ts";

const change = (game, method, etag, settings, mode = "duel") =>
  game.admin.send(method, `/queues/${mode}`, settings, { "if-match": etag });

inEveryDeployment("Of two admins who read the same settings", (store) => {
  test("the second is told that they are stale, by an instance that has not yet heard of the first", async () => {
    const game = await startGame(store);
    const other = await game.another();
    await other.muster.getQueues();
    const { body: read, headers } = await game.admin.get("/queues/duel");
    expect(read).toMatchObject({ source: "file", etag: headers.get("etag"), settings: { maxPlayers: 2 } });

    const first = await change(game, "PUT", read.etag, { ...read.settings, timeoutSeconds: 30 });
    expect(first.body).toMatchObject({ source: "stored", etag: first.headers.get("etag") });
    for (const refused of [
      await change(other, "PUT", read.etag, { maxPlayers: 6 }),
      await change(other, "DELETE", read.etag),
    ])
      expect(refused).toMatchObject({ status: 412, code: "stale" });

    expect((await other.admin.get("/queues/duel")).body).toEqual(first.body);
    const second = await change(other, "PUT", first.body.etag, { maxPlayers: 6 });
    expect((await change(game, "DELETE", second.body.etag)).body.queues).toEqual([read]);
  });

  test("one wins if they save at once, and a change to another queue troubles neither", async () => {
    const game = await startGame(store);
    const other = await game.another();
    const { etag } = await game.muster.getQueue("duel");
    const [one, two, third] = await Promise.all([
      change(game, "PUT", etag, { maxPlayers: 3 }),
      change(other, "PUT", etag, { maxPlayers: 4 }),
      other.admin.put("/queues/new", {}),
    ]);
    expect([one.status, two.status, third.status].sort()).toEqual([200, 200, 412]);
    expect(await game.muster.getQueue("duel")).toEqual((one.status === 200 ? one : two).body);
  });
});

test("A change that the SDK sends again after a lost answer is not stale, and a late one is", async () => {
  const game = await startGame("memory");
  const sent = [];
  async function losingFirstAnswers(url, request) {
    const response = await fetch(url, request);
    if (sent.push(request.method) > 1 && sent.at(-2) !== request.method) throw new TypeError("The connection broke");
    return response;
  }
  const client = createClient({ url: game.origin, token: "dev-server", fetch: losingFirstAnswers });
  const { etag, settings } = await client.getQueue("duel");
  const saved = await client.putQueue("duel", { ...settings, timeoutSeconds: 5 }, { ifMatch: etag });
  await expect(client.putQueue("duel", settings, { ifMatch: etag })).rejects.toMatchObject({ code: "stale" });
  await expect(game.muster.putQueue(DUEL, { ifMatch: etag })).rejects.toMatchObject({ code: "stale" });
  expect((await client.deleteQueue("duel", { ifMatch: saved.etag })).queues).toMatchObject([{ source: "file" }]);
  expect(sent).toEqual(["GET", "PUT", "PUT", "PUT", "DELETE", "DELETE"]);
});

test("A tag is stale after a deploy that changes the queue, and once the queue is removed", async () => {
  const game = await startGame("memory");
  const { etag } = await game.muster.getQueue("duel");
  const deployed = await game.another({ queueDefaults: { timeoutSeconds: 5 } });
  expect((await change(deployed, "PUT", etag, {})).code).toBe("stale");

  const made = await game.muster.putQueue({ gameMode: "new" });
  await game.muster.deleteQueue("new");
  for (const tag of [made.etag, "*"]) expect((await change(game, "PUT", tag, {}, "new")).code).toBe("stale");
  expect((await game.admin.get("/queues/new")).code).toBe("unknown_mode");
});

test("If-Match takes a tag that a proxy weakened or a shell unquoted, a list, and *", async () => {
  const game = await startGame("memory");
  const spellings = [(tag) => `W/${tag}`, (tag) => tag.slice(1, -1), (tag) => `"old", ${tag}`, () => "*"];
  for (const [maxRetries, spell] of spellings.entries()) {
    const { etag } = await game.muster.getQueue("duel");
    expect((await change(game, "PUT", spell(etag), { maxRetries })).status).toBe(200);
  }
});

test("Only an admin sees a queue's tag, and a page of another origin may read it and send it", async () => {
  const game = await startGame("memory");
  expect((await game.as("ada").get("/queues/duel")).code).toBe("forbidden");
  expect((await game.as("ada").get("/queues")).body.queues[0]).not.toHaveProperty("etag");
  expect((await game.admin.get("/queues/duel")).headers.get("access-control-expose-headers")).toContain("etag");
  for (const headers of [{}, { "access-control-request-headers": "authorization,if-match" }]) {
    const preflight = await fetch(`${game.api}/queues/duel`, { method: "OPTIONS", headers });
    expect(preflight.headers.get("access-control-allow-headers")).toContain("if-match");
  }
});

test("A stored queue keeps its place in the list when it is changed", async () => {
  const { muster } = await startGame("memory");
  for (const gameMode of ["a", "b", "a"]) await muster.putQueue({ gameMode });
  expect((await muster.getQueues()).map(({ mode }) => mode)).toEqual(["duel", "a", "b"]);
});
