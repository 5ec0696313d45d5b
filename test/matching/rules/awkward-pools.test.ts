import { describe, expect, test } from "vitest";
import { having, openQueue, partyOf, several } from "./queue.ts";

describe("Parties", () => {
  test("25 full squads play on the first tick, though three trios came before them", async () => {
    const game = await openQueue({ teamCount: 25, teamSize: 4 });
    await game.join(...several(3, "trio", (name) => partyOf(name, 3)));
    await game.join(...several(25, "squad", (name) => partyOf(name, 4)));
    expect((await game.tick()).matches).toBe(1);
    expect(await game.playing("squad1")).toHaveLength(100);
    expect(await game.statusOf("trio1")).toBe("queued");
  });

  test("29 trios play in 30 teams of three, and one team is empty", async () => {
    const game = await openQueue({ teamCount: 30, teamSize: 3, minPlayers: 6 });
    await game.join(...several(29, "trio", (name) => partyOf(name, 3)));
    await game.expectMatchAfter(10);
    const { teams, open_places } = await game.matchOf("trio1");
    expect(teams.map(({ length }) => length).sort()).toEqual([0, ...Array(29).fill(3)]);
    expect(open_places).toEqual(teams.map(({ length }) => 3 - length));
  });

  test("a duo starts alone where one player may", async () => {
    const game = await openQueue({ teamCount: 2, teamSize: 5, minPlayers: 1 });
    await game.join(partyOf("duo", 2));
    await game.expectMatchAfter(10);
    expect(await game.teamsOf("duo")).toEqual([[], ["duo", "duo.2"]]);
  });

  test("a duo does not start against nobody where two are needed", async () => {
    const game = await openQueue({ teamCount: 2, teamSize: 5, minPlayers: 2 });
    await game.join(partyOf("duo", 2));
    await game.expectMatchAfter("never");
  });

  test.each(["fill", "skill"])(
    "two duos face each other in 4v4 by %s, wherever they stand in line",
    async (strategy) => {
      const game = await openQueue({ teamCount: 2, teamSize: 4, strategy });
      for (let first = 0; first < 6; first++) {
        for (let second = first + 1; second < 6; second++) {
          const line = several(6, `${first}${second}-`, (name, place) =>
            partyOf(name, place === first || place === second ? 2 : 1, { skill: 1000 + ((place * 7) % 6) }),
          );
          await game.join(...line);
          await game.tick();
          const { teams } = await game.matchOf(line[0][0]);
          expect(teams.map((team) => team.filter((player) => player.endsWith(".2")).length)).toEqual([1, 1]);
        }
      }
    },
  );

  test("two duos share a team if facing each other would be far less fair", async () => {
    const game = await openQueue({ teamCount: 2, teamSize: 4, teamAssignment: "balanced" });
    await game.join(partyOf("aces", 2, { skill: 1600 }), partyOf("novices", 2, { skill: 400 }), ...several(4, "solo"));
    await game.tick();
    expect((await game.teamsOf("aces"))[0]).toEqual(["aces", "aces.2", "novices", "novices.2"]);
  });

  test("a party's choice of map is its leader's, though the maps are named by numbers", async () => {
    const game = await openQueue({ maxPlayers: 3, agreeOn: ["map"] });
    const party = [{ player_id: "bob", properties: { map: "2", level: 20 } }];
    const [ticket] = await game.join(having("ada", { map: "1", level: 10 }, { party }), having("cy", { map: "1" }));
    await game.tick();
    expect(ticket.properties).toEqual({ map: "1", level: 15 });
    expect((await game.matchOf("ada")).choices).toEqual({ map: "1" });
  });
});

test("A match falls through when one whole team misses the ready check", async () => {
  const game = await openQueue({ teamCount: 2, teamSize: 3, minPlayers: 2, readyCheckSeconds: 5 });
  await game.join(..."abcdef");
  await game.tick();
  const { match_id, teams } = await game.matchOf("a");
  for (const player of teams[0]) await game.muster.playerReady(player);
  await game.tick(5);
  expect(await game.muster.getMatch(match_id)).toMatchObject({ status: "cancelled", reason: "ready_check_failed" });
  expect(await Promise.all(teams.flat().map(game.statusOf))).toEqual([
    ...Array(3).fill("queued"),
    ...Array(3).fill("idle"),
  ]);
});

describe("Roles", () => {
  test("two players who list the same roles in opposite orders both get their first", async () => {
    const game = await openQueue({ maxPlayers: 2, roles: { tank: 1, healer: 1 } });
    await game.join(having("a", { roles: ["healer", "tank"] }), having("b", { roles: ["tank", "healer"] }));
    await game.tick();
    expect((await game.matchOf("a")).roles).toEqual({ a: "healer", b: "tank" });
  });

  test("two who would rather heal are dealt to different teams", async () => {
    const game = await openQueue({ teamCount: 2, teamSize: 2, roles: { tank: 1, healer: 1 } });
    const [heals, tanks] = [{ roles: ["healer", "tank"] }, { roles: ["tank", "healer"] }];
    await game.join(having("a", heals), having("b", tanks), having("c", heals), having("d", tanks));
    await game.tick();
    expect((await game.matchOf("a")).roles).toEqual({ a: "healer", b: "tank", c: "healer", d: "tank" });
  });

  test("a player takes their second role when another can play only their first", async () => {
    const game = await openQueue({ maxPlayers: 2, roles: { tank: 1, healer: 1 } });
    await game.join(having("a", { roles: ["healer", "tank"] }), having("b", { roles: ["healer"] }));
    await game.tick();
    expect((await game.matchOf("a")).roles).toEqual({ a: "tank", b: "healer" });
  });
});

test.each([
  ["expansion.skill", { strategy: "skill", skillWindow: { start: 50 }, expansion: { skill: { max: 100 } } }],
  ["skillWindow", { strategy: "own", skillWindow: { start: 50 } }],
  ["expansion.map.dropAfterSeconds", { agreeOn: ["map"], expansion: { map: { dropAfterSeconds: 5 } } }],
  ['"late"', { rules: [{ type: "same", name: "late", property: "map", untilSeconds: 90 }] }],
])("A queue in which %s cannot take effect loads, with a warning that names it", async (named, settings) => {
  const game = await openQueue(settings, { strategies: { own: { compatible: () => true } } });
  expect(game.logs).toEqual([{ severity: "WARNING", mode: "m", message: expect.stringContaining(named) }]);
});
