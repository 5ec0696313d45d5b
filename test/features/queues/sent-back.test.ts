import { expect, test } from "vitest";
import { createMatchmakingService, serviceFor } from "../../../functions/service.ts";
import { contextWithTickers } from "../../../functions/ticker/drivers/contexts.ts";
import { LocalRunner } from "../../../functions/ticker/drivers/local-runner.ts";
import { drawsFrom } from "../../matching/cases/case.ts";
import { queueFrom } from "../../matching/cases/queues.ts";
import { SHAPES } from "../../matching/cases/shapes.ts";
import { startGame } from "../../support/game.ts";
import { inEveryDeployment } from "../../support/stores.ts";

const asJson = (value) => JSON.parse(JSON.stringify(value));
const url = "http://127.0.0.1:1/";

/** Each owner's secrets and code differ, so that a queue which is given another's is noticed. */
const allocatorOf = (d, owner) =>
  d.from(
    ...[undefined, undefined, { type: "pool" }, { type: "http", url }],
    { type: "http", url, secret: `whsec_${owner.repeat(32)}` },
    { type: "agones", url, key: owner },
    { owner, allocate() {} },
  );

function settingsFrom(d, owner, share) {
  const all = {
    ...queueFrom(d, d.from(...Object.values(SHAPES))(d)),
    maxTeamGap: d.maybe(owner === "D" ? 0.8 : 0.1, d.from(50, "75")),
    useMMR: d.maybe(0.1, d.from(true, false)),
    skillWindow: d.maybe(0.2, { start: 80 }),
    partitionBy: d.maybe(0.2, { region: ["eu", 1] }),
    timeoutSeconds: d.maybe(0.3, d.from(12, "90")),
  };
  const some = Object.entries(asJson(all)).filter(() => d.maybe(share, true));
  return { ...Object.fromEntries(some), allocator: allocatorOf(d, owner) };
}

/** A queue of the file, a stored one, or one stored over the other. Undefined if the settings drawn do not go together. */
async function serviceWithQueue(d) {
  const [runner, source] = [new LocalRunner(), d.from("file", "stored", "both")];
  const queueDefaults = settingsFrom(d, "D", d.from(0.3, 0.6, 1));
  const own = (owner) => ({ gameMode: "m", ...settingsFrom(d, owner, d.from(0, 0.5, 1)) });
  try {
    const ctx = contextWithTickers(
      { queueDefaults, queues: source === "stored" ? [] : [own("F")], log: false },
      runner,
    );
    const muster = serviceFor(ctx, runner);
    if (source !== "file") await muster.putQueue(own("S"));
    return { ctx, muster };
  } catch (error) {
    if (error.code !== "invalid_request") throw error;
  }
}

test("Any queue's shown settings, under any queueDefaults, are accepted back and mean the same", async () => {
  const seeds = 400 * Number(process.env.MUSTER_TEST_SEEDS ?? 1);
  let tried = 0;
  for (let seed = 1; seed <= seeds; seed++) {
    const { ctx, muster } = (await serviceWithQueue(drawsFrom(seed))) ?? {};
    if (!muster) continue;
    tried++;
    const { queue, warnings } = await ctx.queues.require("m");
    const [{ settings }] = await muster.getQueues();
    const saved = await muster.putQueue(asJson(settings)).catch((error) => error);
    expect(saved, `seed ${seed}`).toMatchObject({ settings });
    const after = await ctx.queues.require("m");
    expect({ queue: after.queue, warnings: after.warnings }, `seed ${seed}`).toEqual({ queue, warnings });
  }
  expect(tried).toBeGreaterThan(seeds / 3);
});

test("A teamless queue that was sent back outlives a change to queueDefaults.maxTeamGap", async () => {
  const game = await startGame("memory", { queueDefaults: { maxTeamGap: 50 } });
  const [{ settings }] = await game.muster.getQueues();
  await game.muster.putQueue({ ...settings, timeoutSeconds: 9 });
  const deployed = await game.another({ queueDefaults: { maxTeamGap: 60 } });
  expect(await deployed.muster.getQueues()).toMatchObject([{ settings: { timeoutSeconds: 9 } }]);
});

class Fleet {
  password = "not for the store";
  self = this;
  constructor(address) {
    this.address = address;
  }
  allocate() {
    return { address: this.address };
  }
}

inEveryDeployment("A queue stored with an allocator object", (store) => {
  async function serverFor(game, ...players) {
    await game.queue("cup", ...players);
    await game.tick(4);
    return (await game.matchOf(players[0])).server.address;
  }
  const cup = (address) => ({ gameMode: "cup", maxPlayers: 2, allocator: new Fleet(address) });

  test("is refused, where other instances may share the store", async () => {
    const game = await startGame(store);
    await expect(game.muster.putQueue(cup("first:1"))).rejects.toThrow(/cannot be stored/);
    expect(await game.store.get("muster_settings", "queues")).toBeUndefined();
  });

  test("works on another instance whose configuration has one", async () => {
    const queue = cup("first:1");
    const game = await startGame(store, { queueDefaults: { allocator: queue.allocator } });
    await game.muster.putQueue(queue);
    expect(JSON.stringify(await game.store.get("muster_settings", "queues"))).not.toContain("not for the store");
    const other = await game.another({ queueDefaults: { allocator: new Fleet("own:3") } });
    expect(await serverFor(other, "a", "b")).toBe("own:3");
  });
});

test("An allocator object goes on working through other changes, in a service that has its store to itself", async () => {
  const muster = createMatchmakingService({ log: false });
  async function addressFor(...players) {
    for (const player of players) await muster.joinQueue(player, "cup");
    await muster.tick();
    return (await muster.getPlayer(players[0])).match.server.address;
  }
  const cup = (address) => ({ gameMode: "cup", maxPlayers: 2, allocator: { allocate: () => ({ address }) } });
  const { settings } = await muster.putQueue(cup("first:1"));
  expect(await addressFor("a", "b")).toBe("first:1");
  await muster.putQueue({ ...settings, timeoutSeconds: 9 });
  expect(await addressFor("c", "d")).toBe("first:1");
  await muster.putQueue({ ...settings, timeoutSeconds: 9, ...cup("second:2") });
  expect(await addressFor("e", "f")).toBe("second:2");
});
