import { expect, test } from "vitest";
import { startGame } from "../../support/game.ts";
import { inEveryDeployment } from "../../support/stores.ts";

inEveryDeployment("Backfill", (store) => {
  async function running(settings, players, leavers) {
    const game = await startGame(store, { queues: [{ gameMode: "m", ...settings }] });
    await game.queue("m", ...players);
    const { match_id } = await game.muster.tryFormMatch("m");
    if (settings.allocator) for (const name of players) await game.muster.recordPlayerJoined(match_id, name);
    for (const name of leavers) await game.muster.removePlayerFromMatch(name);
    await game.admin.post(`/matches/${match_id}/backfill`);
    return { ...game, match_id, match: () => game.muster.getMatch(match_id) };
  }

  test("fills every empty place, not only the leaver's, before new matches form", async () => {
    const game = await running({ minPlayers: 3, maxPlayers: 6, partialAfterSeconds: 1 }, [..."abc"], ["c"]);
    await game.queue("m", ..."wxyz");
    expect((await game.tick()).matches).toBe(0);
    expect((await game.match()).players).toEqual([..."abwxyz"]);
    await game.muster.endMatch(game.match_id);
    expect(await game.statusOf("z")).toBe("idle");
  });

  test("obeys the queries of those in the match, also once their leader has gone, and never takes a leaver back", async () => {
    const game = await running({ maxPlayers: 3 }, [["a", { party: ["b"], query: "-player_id:pest" }], "c"], ["a"]);
    await game.queue("m", "a", "pest", ["picky", { query: "-player_id:c" }], "fine");
    await game.tick();
    expect((await game.match()).players).toEqual(["b", "c", "fine"]);
  });

  test("fills team by team, keeping parties whole and roles as they are", async () => {
    const as = (name, ...roles) => [name, { properties: { roles } }];
    const settings = { teamCount: 2, teamSize: 2, roles: { tank: 1, damage: 1 } };
    const game = await running(
      settings,
      [as("t1", "tank"), as("t2", "tank"), as("d1", "damage", "tank"), as("d2", "damage")],
      ["t1", "d2"],
    );
    await game.queue("m", ["duo", { party: ["mate"] }], as("d3", "damage"), as("d4", "damage"), as("t3", "tank"));
    await game.tick();
    expect(await game.match()).toMatchObject({
      teams: [
        ["d1", "t3"],
        ["t2", "d3"],
      ],
      roles: { d1: "damage", t3: "tank", d3: "damage" },
    });
  });

  test("drops a newcomer who never arrives, and stops when told to", async () => {
    const game = await running({ maxPlayers: 2, allocator: { type: "host" } }, ["a", "b"], ["b"]);
    await game.queue("m", "late");
    await game.tick();
    await game.tick(60);
    expect(await game.match()).toMatchObject({ status: "active", players: ["a"], left: ["b", "late"] });
    await game.admin.delete(`/matches/${game.match_id}/backfill`);
    await game.queue("m", "next");
    await game.tick();
    expect(await game.statusOf("next")).toBe("queued");
  });
});
