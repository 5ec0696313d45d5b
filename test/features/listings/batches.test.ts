import { expect, test } from "vitest";
import { CountingStore } from "../../../functions/simulator/billing/counting-store.ts";
import { startGame } from "../../support/game.ts";
import { pickFrom, seededRandom } from "../../support/random.ts";
import { inEveryDeployment, newStore } from "../../support/stores.ts";

const BEAT = { mode: "coop", country: "DE", address: "10.0.0.1:7777", player_count: 1, max_players: 4 };
const many = (count, changes) =>
  Array.from({ length: count }, (_, index) => ({ ...BEAT, match_id: `m${index}`, ...changes }));
const byId = (listings) => listings.toSorted((a, b) => a.match_id.localeCompare(b.match_id));

async function withServer(store) {
  const game = await startGame(store, {
    serverKeys: ["game-key"],
    modes: ["coop", "race"],
    popularModeCacheSeconds: 1,
  });
  const server = game.withToken("game-key");
  return {
    ...game,
    server,
    batch: (listings, server_id = "eu/1") => server.put("/heartbeats", { server_id, listings }),
    lookUp: async (matchId) => (await server.get(`/heartbeats/${matchId}`)).status,
    async tallies(country) {
      game.clock.advance(2);
      return (await game.muster.getPopularMode({ country })).tallies;
    },
  };
}

inEveryDeployment("A batch of heartbeats", (store) => {
  test("is found, offered and tallied just as the same listings are when sent one by one", async () => {
    const random = seededRandom(1);
    const pick = (...items) => pickFrom(random, items);
    const listings = many(45).map((each) => ({
      ...each,
      ...{ mode: pick("coop", "race"), country: pick("DE", "us", undefined), open: pick(true, true, false) },
      ...{ player_count: pick(0, 1, 3, 4), properties: { map: pick("dam", "fort") } },
    }));
    async function answers(send) {
      const game = await withServer(store);
      await send(game);
      const filters = [{}, { mode: "coop" }, { country: "US" }, { mode: "race", country: "DE" }, { query: "map:dam" }];
      const offered = await Promise.all(filters.map((each) => game.muster.getOpenMatches({ ...each, limit: 50 })));
      const found = await Promise.all(listings.map(({ match_id }) => game.muster.getListing(match_id)));
      const sansTime = (all) => byId(all).map((listing) => ({ ...listing, updated_at: undefined }));
      return [
        [...offered, found].map(sansTime),
        await game.tallies(),
        await game.tallies("DE"),
        await game.tallies("US"),
      ];
    }
    const singly = await answers(({ server }) =>
      Promise.all(listings.map((each) => server.put(`/heartbeats/${each.match_id}`, each))),
    );
    const mixed = await answers(async ({ server, batch }) => {
      for (let first = 0; first < 40; first += 4) await batch(listings.slice(first, first + 4), `s${first}`);
      for (const each of listings.slice(40)) await server.put(`/heartbeats/${each.match_id}`, each);
    });
    expect(singly[0].every(({ length }) => length > 1)).toBe(true);
    expect(await answers(({ batch }) => batch(listings))).toEqual(singly);
    expect(mixed).toEqual(singly);
  });

  test("replaces its server's last, whatever modes that had, and an empty one removes it", async () => {
    const game = await withServer(store);
    await game.batch([
      ...many(2),
      { ...BEAT, match_id: "r", mode: "race" },
      { ...BEAT, match_id: "us", country: "US" },
    ]);
    await game.batch([{ ...BEAT, match_id: "other" }], "eu/2");
    expect((await game.batch(many(1, { mode: "race" }))).body).toEqual({ server_id: "eu/1", listed: 1 });
    expect(await Promise.all(["m0", "m1", "r", "us", "other"].map(game.lookUp))).toEqual([200, 404, 404, 404, 200]);
    await game.batch([]);
    expect(await game.tallies()).toEqual([{ mode: "coop", match_count: 1, player_count: 1 }]);
    game.clock.advance(40);
    expect([await game.lookUp("other"), (await game.muster.cleanup()).heartbeats]).toEqual([404, 1]);
  });

  test("loses only the listing that a server or an admin removes", async () => {
    const game = await withServer(store);
    await game.batch(many(3));
    await game.as("mallory").delete("/heartbeats/m2");
    await game.server.delete("/heartbeats/m0");
    await game.admin.delete("/heartbeats/m1");
    expect((await game.muster.getOpenMatches()).map(({ match_id }) => match_id)).toEqual(["m2"]);
    expect(await game.tallies()).toEqual([{ mode: "coop", match_count: 1, player_count: 1 }]);
  });

  test("of 200 with full properties is stored, and every one of them gets its turn on offer", async () => {
    const game = await withServer(store);
    expect((await game.batch(many(200, { properties: { notes: "é".repeat(2000) } }))).status).toBe(200);
    const offered = new Set();
    for (let looks = 0; looks < 10; looks++, game.clock.advance(2))
      for (const { match_id } of await game.muster.getOpenMatches({ limit: 50 })) offered.add(match_id);
    expect(offered.size).toBeGreaterThan(150);
  });

  test("of 50 in one mode and country costs a read and a write", async () => {
    const counted = new CountingStore(await newStore(store));
    const game = await withServer(counted);
    await game.batch(many(50));
    counted.take();
    await game.batch(many(50, { player_count: 2 }));
    expect(counted.take()).toEqual({ reads: 1, writes: 1, deletes: 0 });
  });
});

test.each([
  [many(201), 400, /^listings/],
  [[...many(2), ...many(1)], 400, /^listings\[2\]\.match_id: "m0" is listed twice/],
  [[...many(1), { ...BEAT, match_id: "x", player_count: 9 }], 400, /^listings\[1\]\.player_count/],
  [many(1, { mode: "golf" }), 404, /^listings\[0\]\.mode/],
  [[BEAT], 400, /match_id/],
  [many(200, { properties: { notes: "x".repeat(6000) } }), 413, /over 1024 KiB/],
])("a bad batch is refused by name, and the last stands (%#)", async (listings, status, message) => {
  const game = await withServer("memory");
  await game.batch([{ ...BEAT, match_id: "last" }]);
  expect(await game.batch(listings)).toMatchObject({
    status,
    body: { error: { message: expect.stringMatching(message) } },
  });
  expect(await game.lookUp("last")).toBe(200);
});

test("only a server may send a batch, or so large a body", async () => {
  const ada = (await withServer("memory")).as("ada");
  const codeFor = async (listings) => (await ada.put("/heartbeats", { server_id: "s", listings })).code;
  expect([await codeFor(many(1)), await codeFor(many(200, { address: "x".repeat(500) }))]).toEqual([
    "forbidden",
    "too_large",
  ]);
});
