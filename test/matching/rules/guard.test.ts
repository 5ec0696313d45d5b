import { describe, expect, test } from "vitest";
import { inEveryDeployment } from "../../support/stores.ts";
import { having, openQueue } from "./queue.ts";

const errorsOf = ({ logs }) => logs.filter(({ severity }) => severity === "ERROR");

/** Says yes to the first `yesesLeft` questions, and then no. */
const fickle = (mood) => ({ strategies: { fickle: { compatible: () => mood.yesesLeft-- > 0 } } });

/** How often `play` asks the strategy, less the commit's own two questions: about a pair, both ways. */
async function askedBeforeTheCommit(play) {
  const mood = { yesesLeft: 0 };
  await play(mood, 1000, "memory");
  return 1000 - mood.yesesLeft - 2;
}

const REFUSAL = {
  error: 'A match was refused because it breaks the rule "strategy"',
  stack_trace: expect.stringContaining("at guard"),
};

inEveryDeployment("The guard at commit", (store) => {
  const openDuel = (mood, kind) => openQueue({ maxPlayers: 2, strategy: "fickle" }, fickle(mood), kind);

  test("refuses a match that the search found, logs why, and loses nobody", async () => {
    async function play(mood, yeses, kind) {
      const game = await openDuel(mood, kind);
      await game.join("ada", "bob");
      mood.yesesLeft = yeses;
      await game.tick();
      return game;
    }
    const mood = {};
    const game = await play(mood, await askedBeforeTheCommit(play), store);
    expect(errorsOf(game)).toMatchObject([REFUSAL]);
    expect(game.events.map(({ type }) => type)).toEqual(["ticket.queued", "ticket.queued"]);
    expect(await game.muster.getQueueStatus("ada")).toMatchObject({ status: "queued", position: 1 });
    expect(await game.muster.getQueues()).toMatchObject([{ matches_formed: 0 }]);

    mood.yesesLeft = Infinity;
    await game.tick();
    expect(await game.playing("ada")).toEqual(["ada", "bob"]);
  });

  test("refuses a backfill in the same way", async () => {
    async function play(mood, yeses, kind) {
      const game = await openDuel(mood, kind);
      mood.yesesLeft = Infinity;
      await game.join("ada", "bob");
      await game.tick();
      await game.muster.setBackfill((await game.muster.removePlayerFromMatch("bob")).match_id, true);
      await game.join("cy");
      mood.yesesLeft = yeses;
      await game.tick();
      return game;
    }
    const mood = {};
    const game = await play(mood, await askedBeforeTheCommit(play), store);
    expect(errorsOf(game)).toMatchObject([REFUSAL]);
    expect([await game.playing("ada"), await game.statusOf("cy")]).toEqual([["ada"], "queued"]);

    mood.yesesLeft = Infinity;
    await game.tick();
    expect(await game.playing("ada")).toEqual(["ada", "cy"]);
  });
});

describe("A strategy that throws over one ticket", () => {
  const clanOf = ({ properties }) => properties.clan.toLowerCase();

  test.each([
    ["compatible", (a, b) => clanOf(a) === clanOf(b)],
    ["group", (tickets) => [...Map.groupBy(tickets, clanOf).values()]],
  ])("in %s leaves only that ticket waiting, and the log has the stack", async (method, code) => {
    const game = await openQueue({ maxPlayers: 2, strategy: "clans" }, { strategies: { clans: { [method]: code } } });
    await game.join("clanless", having("ada", { clan: "red" }), having("bob", { clan: "Red" }));
    await game.tick();
    expect([await game.playing("ada"), await game.statusOf("clanless")]).toEqual([["ada", "bob"], "queued"]);
    expect(errorsOf(game)).toMatchObject([{ mode: "m", stack_trace: expect.stringContaining("at clanOf") }]);
  });
});
