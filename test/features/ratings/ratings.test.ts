import { expect, test } from "vitest";
import { createMatchmakingService } from "../../../functions/library.ts";
import { startGame } from "../../support/game.ts";
import { normal, seededRandom } from "../../support/random.ts";
import { inEveryDeployment } from "../../support/stores.ts";

inEveryDeployment("Ratings", (store) => {
  const config = { queues: [{ gameMode: "m", maxPlayers: 3, ratings: true, defaultSkill: 1500 }] };

  test("are a player's skill whatever the client sends, and only a server imports one", async () => {
    const game = await startGame(store, config);
    expect((await game.as("a").put("/players/me/ratings/m", { rating: 9000 })).code).toBe("forbidden");
    await game.admin.put("/players/a/ratings/m", { rating: 1700 });
    expect((await game.as("a").get("/players/me/ratings/m")).body).toMatchObject({ rating: 1700, matches: 0 });
    expect((await game.as("b").get("/players/a/ratings/m")).code).toBe("forbidden");
    const tickets = await Promise.all(
      [..."ab"].map((name) => game.as(name).join("m", { properties: { skill: 9000 } })),
    );
    expect(tickets.map(({ properties }) => properties.skill)).toEqual([1700, 1500]);
  });

  test("change once for a match, even after it has ended, and a leaver comes last", async () => {
    const game = await startGame(store, config);
    await game.queue("m", ..."abc");
    const { match_id } = await game.muster.tryFormMatch("m");
    await game.muster.removePlayerFromMatch("c");
    await game.muster.endMatch(match_id);
    const report = (ranks) => game.admin.post(`/matches/${match_id}/end`, { ranks });
    expect((await report({ nobody: 1 })).code).toBe("invalid_request");
    await Promise.all([report({ a: 2, b: "1" }), report({ a: 2, b: 1 })]);
    expect((await report({ a: 1, b: 2 })).body.ranks).toEqual({ a: 2, b: 1 });
    const [a, b, c] = await Promise.all([..."abc"].map((name) => game.muster.getRating(name, "m")));
    expect([a.matches, b.matches, c.matches]).toEqual([1, 1, 1]);
    expect(b.rating > a.rating && a.rating > c.rating && c.rating < 1500).toBe(true);
  });
});

test("In a league of 1,000, ratings rank players as their hidden skills do after 30 matches each", async () => {
  const random = seededRandom(7);
  const queue = { gameMode: "duel", maxPlayers: 2, strategy: "skill", skillWindow: { start: 5000 }, ratings: true };
  const muster = createMatchmakingService({ queues: [queue], log: false });
  const hidden = Array.from({ length: 1000 }, () => 300 * normal(random));
  const formed = [];
  muster.on("match.formed", ({ match }) => formed.push(match));
  for (let round = 0; round < 30; round++) {
    for (const player of hidden.keys()) await muster.joinQueue(player, "duel");
    await muster.tick();
    for (const {
      match_id,
      players: [a, b],
    } of formed.splice(0)) {
      // Elo's odds: 400 points are ten to one.
      const aWins = random() < 1 / (1 + 10 ** ((hidden[b] - hidden[a]) / 400));
      await muster.endMatch(match_id, { [a]: aWins ? 1 : 2, [b]: aWins ? 2 : 1 });
    }
  }
  const ratings = await Promise.all(hidden.map((_, player) => muster.getRating(player, "duel")));
  expect(new Set(ratings.map(({ matches }) => matches))).toEqual(new Set([30]));
  const ranksOf = (values) => values.map((value) => values.filter((other) => other < value).length);
  const [truth, rated] = [ranksOf(hidden), ranksOf(ratings.map(({ rating }) => rating))];
  const spearman =
    1 - (6 * truth.reduce((sum, rank, index) => sum + (rank - rated[index]) ** 2, 0)) / (1000 * (1000 ** 2 - 1));
  expect(spearman).toBeGreaterThan(0.9);
});
