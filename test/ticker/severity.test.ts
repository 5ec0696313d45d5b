import { expect, test } from "vitest";
import { MusterError } from "../../functions/library.ts";
import { scheduledTick } from "../../functions/ticker/drivers/schedule.ts";
import { DUEL, startGame } from "../support/game.ts";
import { runningGame } from "../support/running-game.ts";
import { SECRET, standIn } from "../support/stand-in.ts";

const entryOf = (logs, message) => logs.find((entry) => entry.message === message);
const ERROR = { severity: "ERROR", stack_trace: expect.stringMatching(/\n\s+at /) };
const asks =
  (field) =>
  (method, [query]) =>
    method === "query" && query.where.some(([name]) => name === field);
const deletes = (method, [writes]) => method === "commit" && writes[0].kind === "delete";
const readsPool = (method, [collection]) => method === "get" && collection === "muster_pools";

test.for([
  ["Due work failed", asks("ticker")],
  ["Looking for work failed", asks("pool")],
  ["Due work failed", deletes],
  ["A due document was skipped", (method, [collection]) => method === "get" && collection === "muster_players"],
  ["A ticker failed", readsPool],
  ["The schedule could not tick a pool", readsPool],
])('"%s" is an error with a stack for a fault in code, and a warning for an outage', async ([message, strikes]) => {
  for (const [error, expected] of [
    [new TypeError("x is not a function"), ERROR],
    [new MusterError("unavailable", "Down."), { severity: "WARNING" }],
  ]) {
    const game = runningGame({ queues: [DUEL] }, (method, args, proceed) =>
      strikes(method, args) ? Promise.reject(error) : proceed(),
    );
    const { muster } = game.instance({ skewMs: -200_000 });
    await muster.storeHeartbeat({ matchId: "m", mode: "duel", address: "a:1", playerCount: 1, maxPlayers: 2 });
    await muster.joinQueue("a", "duel");
    if (strikes === deletes || message.endsWith("skipped")) await game.muster.cleanup();
    void game.ctx.scheduler.launchTicker("duel");
    void scheduledTick(game.ctx, game.clock.now() + 52_000);
    await game.clock.run(2000);
    expect(entryOf(game.logs, message)).toMatchObject(expected);
  }
});

test.for([
  ["has a fault", (match) => match.lobby.address, ERROR],
  ["says no", () => Promise.reject(new Error("The fleet is full")), { severity: "WARNING" }],
])("An allocator that %s is logged as such", async ([, allocate, expected]) => {
  const game = await startGame("memory", { queues: [{ ...DUEL, allocator: { allocate } }] });
  await game.queue("duel", "a", "b");
  await game.tick();
  expect(entryOf(game.logs, "An allocation failed")).toMatchObject(expected);
});

test.for([
  [
    "cannot be made",
    (url) => url.replace("//", "//user:password@"),
    { ...ERROR, stack_trace: expect.stringMatching(/^TypeError/) },
  ],
  ["is cut off", (url) => url, { severity: "WARNING" }],
])("A webhook's request that %s is logged as such", async ([, urlFrom, expected]) => {
  const { url } = await standIn(() => "drop");
  const game = await startGame("memory", { webhooks: [{ url: urlFrom(url), secret: SECRET }] });
  await game.queue("duel", "a");
  await game.tick();
  expect(entryOf(game.logs, "A webhook failed")).toMatchObject(expected);
});

test.each([
  [undefined, ["INFO", "WARNING", "ERROR"]],
  ["warning", ["WARNING", "ERROR"]],
  ["ERROR ", ["ERROR"]],
])("with logLevel %s, the log keeps %s", (logLevel, kept) => {
  const { ctx, logs } = runningGame({ logLevel });
  for (const severity of ["INFO", "WARNING", "ERROR"]) ctx.log({ severity, message: "A line" });
  expect(logs.map(({ severity }) => severity)).toEqual(kept);
});
