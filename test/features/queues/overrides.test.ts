import { expect, test } from "vitest";
import { DUEL, startGame } from "../../support/game.ts";
import { inEveryDeployment } from "../../support/stores.ts";

inEveryDeployment("A queue of the file that an admin changes", (store) => {
  const settingsOn = async ({ muster }) => (await muster.getQueue("duel")).settings;

  test("follows the file in every other setting, across a deploy", async () => {
    const game = await startGame(store, { queues: [{ ...DUEL, cooldowns: { dodge: [60], leave: [300] } }] });
    const changed = await game.muster.patchQueue("duel", { timeoutSeconds: 90, cooldowns: { dodge: [5] } });

    const inFile = { ...DUEL, maxPlayers: 4, timeoutSeconds: 30, cooldowns: { dodge: [60], leave: [900] } };
    expect(await settingsOn(await game.another({ queues: [inFile] }))).toMatchObject({
      maxPlayers: 4,
      timeoutSeconds: 90,
      cooldowns: { dodge: [5], leave: [900] },
    });
    expect([changed.source, changed.overridden.sort()]).toEqual(["stored", ["cooldowns", "timeoutSeconds"]]);
  });

  test("keeps a setting removed, and follows the file again in one that is set back", async () => {
    const game = await startGame(store, { queues: [{ ...DUEL, timeoutSeconds: 30, allocator: { type: "host" } }] });
    await game.muster.patchQueue("duel", { timeoutSeconds: 90, allocator: null });
    await game.muster.patchQueue("duel", { timeoutSeconds: 30 });

    const deployed = await game.another({ queues: [{ ...DUEL, timeoutSeconds: 45, allocator: { type: "pool" } }] });
    const { timeoutSeconds, allocator } = await settingsOn(deployed);
    expect([timeoutSeconds, allocator]).toEqual([45, undefined]);
  });

  test("keeps its other changes when a new file contradicts one", async () => {
    const game = await startGame(store, { queues: [{ ...DUEL, maxPlayers: 8 }] });
    await game.muster.patchQueue("duel", { minPlayers: 6, timeoutSeconds: 77 });
    const deployed = await game.another({ queues: [{ ...DUEL, maxPlayers: 4 }] });
    expect(await settingsOn(deployed)).toMatchObject({ maxPlayers: 4, minPlayers: 4, timeoutSeconds: 77 });
    expect(deployed.logs.map(({ message }) => message)).toContain("Part of a stored queue is ignored");
  });

  test("goes when the file drops it", async () => {
    const game = await startGame(store);
    await game.muster.patchQueue("duel", { timeoutSeconds: 90 });
    expect(await (await game.another({ queues: [] })).muster.getQueues()).toEqual([]);
  });

  test("stays closed when it is reset, while a queue that is deleted and made again is open", async () => {
    const { muster } = await startGame(store);
    await muster.putQueue({ gameMode: "cup" });
    for (const mode of ["duel", "cup"]) {
      await muster.closeQueue(mode);
      await muster.deleteQueue(mode);
    }
    expect((await muster.putQueue({ gameMode: "cup" })).closed).toBeNull();
    expect((await muster.getQueue("duel")).closed).not.toBeNull();
  });
});
