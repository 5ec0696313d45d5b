import { expect, test } from "vitest";
import { DUEL, startGame } from "../../support/game.ts";
import { intercepted } from "../../support/intercepted.ts";
import { inEveryDeployment } from "../../support/stores.ts";

const RATED = { ...DUEL, ratings: true, strategy: "skill", skillWindow: { start: 20, step: 0 } };
const skillOf = async (game, name) => (await game.muster.getPlayer(name)).ticket.properties.skill;
const ratingOf = async (game, name) => Math.round((await game.muster.getRating(name, "duel")).rating);

async function played(store, queue, ...players) {
  const game = await startGame(store, { queues: [queue] });
  await game.queue("duel", ...players);
  await game.tick();
  return { game, matchId: (await game.matchOf(players[0])).match_id };
}

inEveryDeployment("A player who queues again before the result is in", (store) => {
  test.each([
    ["public", RATED],
    ["private", { ...RATED, properties: { skill: { private: true } } }],
  ])("is matched on their new rating from the next tick, where skill is %s", async (_, queue) => {
    const { game, matchId } = await played(store, queue, "ada", "bob");
    await game.muster.joinQueue("bob", "duel", { leaveMatch: true });
    await game.tick();
    await game.muster.endMatch(matchId, { ada: 1, bob: 2 });
    await game.muster.setRating("dee", "duel", { rating: await ratingOf(game, "bob") });
    await game.queue("duel", "cy", "dee");
    await game.tick();
    expect((await game.matchOf("bob")).players).toEqual(["bob", "dee"]);
    expect((await game.muster.getPlayer("bob")).ticket.properties.skill === undefined).toBe(queue !== RATED);
  });

  test("has it in a party too, as they do a rating that is imported", async () => {
    const queue = { gameMode: "duel", teamCount: 2, teamSize: 2, ratings: true };
    const { game, matchId } = await played(store, queue, "ada", "bob", "cy", "dee");
    const [losers, winners] = (await game.matchOf("ada")).teams;
    await game.muster.endMatch(matchId);
    await game.muster.joinQueue(losers[0], "duel", { party: [losers[1]] });
    await game.muster.endMatch(matchId, { [winners[0]]: 1 });
    const lower = await ratingOf(game, losers[0]);
    expect(lower).toBeLessThan(1000);
    expect(await skillOf(game, losers[1])).toBe(lower);
    await game.muster.setRating(losers[1], "duel", { rating: lower + 200 });
    expect(await skillOf(game, losers[0])).toBe(lower + 100);
  });

  test("has it though the result comes between the reading of their rating and their ticket", async () => {
    const { game, matchId } = await played(store, RATED, "ada", "bob");
    await game.muster.endMatch(matchId);
    const racing = intercepted(game.store, async (method, _, proceed) => {
      if (method === "commit") await game.muster.endMatch(matchId, { ada: 1, bob: 2 });
      return proceed();
    });
    await (await game.another({}, racing)).muster.joinQueue("bob", "duel");
    expect(await skillOf(game, "bob")).toBe(await ratingOf(game, "bob"));
    expect(await skillOf(game, "bob")).toBeLessThan(1000);
  });

  test("has it when their next match gives them back", async () => {
    const { game, matchId } = await played(store, RATED, "ada", "bob");
    await game.muster.setRating("bob", "duel", { rating: 700 });
    await game.muster.cancelMatch(matchId, "crash", { requeue: true });
    expect(await skillOf(game, "bob")).toBe(700);
  });
});

inEveryDeployment("A ticket that a match gives back after ten minutes", (store) => {
  test("has waited only its time in line, for its window and for the queue's estimate", async () => {
    const game = await startGame(store, { queues: [{ ...DUEL, strategy: "skill" }] });
    await game.queue("duel", ["ada", 1000], ["bob", 1000]);
    await game.tick(5);
    game.clock.advance(600);
    await game.muster.cancelMatch((await game.matchOf("ada")).match_id, "crash", { requeue: true });
    expect((await game.muster.getPlayer("ada")).ticket).toMatchObject({ waited_seconds: 5, expansion_level: 5 });
    await game.tick(2);
    expect((await game.muster.getQueues())[0].p90_wait_seconds).toBe(7);
  });
});

inEveryDeployment("tryFormMatch, with no ticker running", (store) => {
  test("passes over tickets whose time is up", async () => {
    const game = await startGame(store);
    await game.queue("duel", "ada");
    game.clock.advance(61);
    await game.queue("duel", "bob");
    expect(await game.muster.tryFormMatch("duel")).toBeNull();
  });

  test("is counted in matches_formed, beside a ticker's matches", async () => {
    const game = await startGame(store);
    const formed = async ({ muster }) => (await muster.getQueues())[0].matches_formed;
    await game.queue("duel", "a", "b", "c", "d", "e");
    await game.muster.tryFormMatch("duel");
    expect(await formed(game)).toBe(1);
    await game.tick();
    await game.queue("duel", "f", "g", "h");
    await (await game.another()).muster.tryFormMatch("duel");
    await game.tick(2);
    expect([await formed(game), await formed(await game.another())]).toEqual([4, 4]);
  });
});
