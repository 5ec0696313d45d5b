import { expect, test } from "vitest";
import { inEveryDeployment } from "../../support/stores.ts";
import { openQueue } from "./queue.ts";

inEveryDeployment("noRematch", (store) => {
  async function afterAMatch(players, settings) {
    const queue = { teamCount: 2, teamSize: 1, timeoutSeconds: 900, rules: [{ type: "noRematch" }], ...settings };
    const game = await openQueue(queue, {}, store);
    await game.join(...players);
    await game.tick();
    const { match_id, teams } = await game.matchOf("ada");
    game.clock.advance(300);
    await game.muster.endMatch(match_id);
    return { ...game, teams };
  }

  test("keeps two opponents apart until ten minutes after their match ended, whatever cleanup does", async () => {
    const game = await afterAMatch(["ada", "bob"]);
    game.clock.advance(590);
    await game.muster.cleanup();
    await game.join("ada", "bob");
    expect([(await game.tick(9)).matches, (await game.tick(1)).matches]).toEqual([0, 1]);
  });

  test("looks at the last match of either, so both must have played someone else", async () => {
    const game = await afterAMatch(["ada", "bob"]);
    async function play(name, stranger) {
      await game.join(name, stranger);
      await game.tick();
      await game.muster.endMatch((await game.matchOf(name)).match_id);
    }
    await play("ada", "cy");
    await game.join("ada", "bob");
    expect((await game.tick()).matches).toBe(0);
    for (const name of ["ada", "bob"]) await game.muster.leaveQueue(name);
    await play("bob", "di");
    await game.join("ada", "bob");
    expect((await game.tick()).matches).toBe(1);
  });

  test("lets team mates meet again, and knows the opponents of a member who accepts", async () => {
    const game = await afterAMatch(["ada", "bob", "cy", "di"], { teamSize: 2 });
    const [[ada, mate], [opponent]] = game.teams;
    const { body } = await game.ask("new", { party: [ada] });
    await game.as(ada).post(`/matchmaker/${body.ticket_id}/accept`, {});
    await game.join(opponent, mate, "stranger");
    await game.tick();
    expect(await game.playing(ada)).toEqual([ada, mate, "new", "stranger"].sort());
  });

  test("does not count a match that fell through", async () => {
    const game = await openQueue({ maxPlayers: 2, readyCheckSeconds: 5, rules: [{ type: "noRematch" }] }, {}, store);
    await game.join("ada", "bob");
    await game.tick();
    await game.tick(5);
    await game.join("ada", "bob");
    expect((await game.tick()).matches).toBe(1);
  });
});
