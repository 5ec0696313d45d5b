import { expect, test } from "vitest";
import { startGame } from "../../support/game.ts";
import { waitedOut } from "../../support/long-poll.ts";
import { inEveryDeployment } from "../../support/stores.ts";

const TRIO = { gameMode: "trio", minPlayers: 2, maxPlayers: 3, readyCheckSeconds: 60, allocator: { type: "host" } };

inEveryDeployment("until=status", (store) => {
  test.each(["match", "player"])(
    "on a %s sits out readying, and answers for a status, a server or a host",
    async (kind) => {
      const game = await startGame(store, { queues: [TRIO] });
      await game.queue("trio", "ada", "bob", "cy");
      await game.tick();
      const { match_id } = await game.matchOf("cy");
      const path = kind === "match" ? `/matches/${match_id}` : "/players/me";
      let seen = (await game.as("cy").get(path)).body;
      async function poll() {
        seen = (await game.as("cy").get(`${path}?wait=7&until=status&version=${seen.version}`)).body;
        return seen.match ?? seen;
      }

      await game.muster.playerReady("ada");
      expect(await waitedOut(game.clock, 7, poll)).toMatchObject({ status: "forming", ready: ["ada"] });
      const starting = poll();
      await game.muster.playerReady("bob");
      await game.muster.playerReady("cy");
      expect((await starting).status).toBe("starting");
      // These two come between polls.
      await game.muster.removePlayerFromMatch("ada");
      expect((await poll()).host).toBe("bob");
      await game.muster.setServer(match_id, { address: "10.0.0.2:7777" });
      await game.muster.recordPlayerJoined(match_id, "bob");
      expect((await poll()).server.address).toBe("10.0.0.2:7777");
    },
  );

  test("on a player answers when they queue, and refuses any other value", async () => {
    const game = await startGame(store);
    const queued = game.as("ada").get("/players/me?wait=25&until=status&version=0");
    await game.queue("duel", "ada");
    expect((await queued).body.status).toBe("queued");
    expect((await game.as("ada").get("/players/me?wait=1&until=ready")).body.error.message).toMatch(
      /^until: .*"status"/,
    );
  });
});

test("A player whose version is from an earlier visit is answered at once", async () => {
  const game = await startGame("memory");
  await game.queue("duel", "ada", "bob");
  await game.tick();
  expect((await game.as("ada").get("/players/me?wait=25&version=500")).body.status).toBe("playing");
});

test("A long poll never goes back on what its caller has been told, though the instance's watch is behind", async () => {
  const game = await startGame("memory", { queues: [{ ...TRIO, maxPlayers: 2, allocator: undefined }] });
  await game.queue("trio", "ada", "bob");
  await game.tick();
  const { match_id } = await game.matchOf("ada");
  const first = await game.store.get("muster_matches", match_id);
  const watch = game.store.watch.bind(game.store);
  game.store.watch = (collection, id, onChange) =>
    watch(collection, id, (doc) => onChange(collection === "muster_matches" ? first : doc));
  const { version } = await game.muster.playerReady("ada");
  for (const wait of [{ wait: 3, version }, { wait: 3 }])
    expect((await waitedOut(game.clock, 3, () => game.muster.getMatch(match_id, wait))).ready).toEqual(["ada"]);
});

test("A host may end a match with blank ranks, and arrivals at a lost host's address do not count at the new one", async () => {
  const game = await startGame("memory", { queues: [{ ...TRIO, readyCheckSeconds: 0, joinTimeoutSeconds: 10 }] });
  await game.queue("trio", "ada", "bob", "cy");
  await game.tick();
  const path = `/matches/${(await game.matchOf("ada")).match_id}`;
  await game.as("ada").put(`${path}/server`, { address: "a:1" });
  for (const player_id of ["bob", "cy"]) await game.admin.post(`${path}/joined`, { player_id });
  game.clock.advance(11);
  expect((await game.as("bob").put(`${path}/server`, { address: "b:1" })).body).toMatchObject({
    status: "starting",
    joined: [],
  });
  await game.as("bob").post(`${path}/start`);
  expect((await game.as("bob").post(`${path}/end`, { ranks: {} })).body.status).toBe("ended");
});
