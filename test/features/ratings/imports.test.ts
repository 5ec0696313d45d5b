import { expect, test } from "vitest";
import { DUEL, startGame } from "../../support/game.ts";
import { inEveryDeployment } from "../../support/stores.ts";

inEveryDeployment("Importing a rating", (store) => {
  async function ranked(season) {
    const game = await startGame(store, { queues: [{ ...DUEL, ratings: true, season }] });
    async function after(step) {
      game.clock.advance(5);
      return (await step()).body;
    }
    return {
      ...game,
      put: (body, search = "") => after(() => game.admin.put(`/players/ada/ratings/duel${search}`, body)),
      begin: (season) => after(() => game.admin.patch("/queues/duel", { season })),
      ratingIn: async (season) => (await game.muster.getRating("ada", "duel", { season })).rating,
    };
  }

  test("with a season in the body goes to that season", async () => {
    const { put, ratingIn } = await ranked("s2");
    await put({ rating: 1500 });
    expect(await put({ rating: 800, season: "s1" })).toMatchObject({ season: "s1", rating: 800 });
    expect([await ratingIn("s1"), await ratingIn("s2")]).toEqual([800, 1500]);
  });

  test("keeps whatever it does not name", async () => {
    const { put } = await ranked();
    await put({ rating: 1450, deviation: 120, matches: 87 });
    expect(await put({ rating: 1475 })).toMatchObject({ rating: 1475, deviation: 120, matches: 87 });
  });

  test.for([
    ["corrected", "s1"],
    ["added", "s0"],
    ["added to the time before seasons", "none"],
  ])("that is %s in an old season leaves the next to start from the latest", async ([, old]) => {
    const { put, begin, ratingIn } = await ranked("s1");
    await put({ rating: 1200 });
    await begin("s2");
    await put({ rating: 2000 });
    await put({ rating: 400 }, `?season=${old}`);
    await begin("s3");
    expect(await ratingIn("s3")).toBe(1500);
  });

  test("into several old seasons, in any order, starts the present one from the last by name", async () => {
    const { put, ratingIn } = await ranked("s11");
    for (const [season, rating] of Object.entries({ s10: 2000, s9: 400 })) await put({ rating }, `?season=${season}`);
    expect(await ratingIn("s11")).toBe(1500);
  });

  test("is not undone as the latest by an old season's late result", async () => {
    const game = await ranked("s1");
    await game.queue("duel", "ada", "bob");
    await game.tick();
    const { match_id } = await game.matchOf("ada");
    await game.begin("s2");
    await game.put({ rating: 2000 });
    await game.tick();
    await game.muster.endMatch(match_id, { bob: 1, ada: 2 });
    await game.begin("s3");
    expect(await game.ratingIn("s3")).toBe(1500);
  });
});
