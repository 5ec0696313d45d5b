import { expect, test } from "vitest";
import { DUEL, startGame } from "../../support/game.ts";
import { intercepted } from "../../support/intercepted.ts";
import { inEveryDeployment, newStore } from "../../support/stores.ts";

const config = {
  queues: [{ ...DUEL, readyCheckSeconds: 10, allocator: { type: "pool" } }],
  teleportService: { teleport() {} },
};

async function wholeStory({ muster }) {
  await muster.registerServer("s", { modes: ["duel"], address: "s:1" });
  for (const name of "ab") await muster.joinQueue(name, "duel");
  await muster.tick();
  for (const name of "ab") await muster.playerReady(name);
  await muster.tick();
  const { match_id } = (await muster.getPlayer("a")).match;
  for (const name of "ab") await muster.recordPlayerJoined(match_id, name);
  await muster.removePlayerFromMatch("b");
  await muster.setBackfill(match_id, true);
  await muster.joinQueue("c", "duel");
  await muster.tick();
  await muster.endMatch(match_id);
}

inEveryDeployment("A process that dies", (kind) => {
  test("after any commit leaves, once restarted and past the deadlines, no player held and no server reserved", {
    timeout: 180_000,
  }, async () => {
    let [lastCommit, finished] = [0, false];
    while (!finished) {
      const [store, died] = [await newStore(kind), Promise.withResolvers()];
      let commitsLeft = ++lastCommit;
      const mortal = intercepted(store, async (method, _, proceed) => {
        const result = commitsLeft > 0 && (await proceed());
        if (method === "commit" && --commitsLeft === 0) died.resolve(false);
        return commitsLeft > 0 ? result : new Promise(() => {});
      });
      const doomed = await startGame(mortal, config);
      finished = await Promise.race([wholeStory(doomed).then(() => true), died.promise]);

      const restarted = await doomed.another({}, store);
      for (const seconds of [1, 300, 60, 60]) {
        await restarted.tick(seconds);
        await restarted.muster.cleanup();
      }
      // Read straight from the store, because a request would itself apply what is overdue.
      const players = await Promise.all([..."abc"].map((name) => store.get("muster_players", name)));
      expect(
        players.filter((doc) => doc && doc.data.status !== "idle"),
        `after commit ${lastCommit}`,
      ).toEqual([]);
      expect(await store.get("muster_servers", "s")).toBeUndefined();
    }
    expect(lastCommit).toBeGreaterThan(20);
  });
});
