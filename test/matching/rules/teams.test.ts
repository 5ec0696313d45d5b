import { describe, expect, test } from "vitest";
import { pickFrom, seededRandom } from "../../support/random.ts";
import { having, openQueue, partyOf, several } from "./queue.ts";

const HUNT = {
  teams: [
    { name: "monster", size: 1, accepts: "side:monster" },
    { name: "hunters", size: 5, minSize: { 0: 5, 30: 4, 50: 3 }, accepts: "side:hunter" },
  ],
};
const monster = (name) => having(name, { side: "monster" });
const hunter = (name) => having(name, { side: "hunter" });
const sizesIn = ({ teams }) => teams.map(({ length }) => length);

describe("Named teams", () => {
  test("hold only those whom they accept, and a player who will play either side goes where needed", async () => {
    const game = await openQueue(HUNT);
    await game.join(having("either", { side: ["hunter", "monster"] }), ...several(6, "h", hunter));
    await game.tick();
    expect(await game.matchOf("either")).toMatchObject({
      teams: [["either"], several(5, "h")],
      team_names: ["monster", "hunters"],
      open_places: [0, 0],
    });
  });

  test.each([
    [4, 30],
    [3, 50],
    [2, "never"],
  ])("%i hunters of five start after %s seconds", async (hunters, seconds) => {
    const game = await openQueue(HUNT);
    await game.join(monster("m"), ...several(hunters, "h", hunter));
    await game.expectMatchAfter(seconds);
    expect((await game.matchOf("m"))?.open_places).toEqual(seconds === "never" ? undefined : [0, 5 - hunters]);
  });

  test.each([
    ["oldest", 10],
    ["newest", 30],
  ])("a schedule that goes by the %s ticket opens %i seconds after a late one joins", async (waitOf, seconds) => {
    const game = await openQueue({ ...HUNT, waitOf });
    await game.join(monster("m"), ...several(3, "h", hunter));
    await game.tick(20);
    await game.join(hunter("late"));
    await game.expectMatchAfter(seconds);
  });

  test("a plain minSize applies after partialAfterSeconds, and may leave a team to bots", async () => {
    const teams = [
      { name: "heroes", size: 2 },
      { name: "horde", size: 3, minSize: 0, accepts: "side:horde" },
    ];
    const game = await openQueue({ teams, partialAfterSeconds: 7 });
    await game.join("ada", "bob");
    await game.expectMatchAfter(7);
    expect(await game.matchOf("ada")).toMatchObject({ teams: [["ada", "bob"], []], open_places: [0, 3] });
  });

  test.each([
    ["are filled one by one where minCount is lower", { minCount: 1 }, [4, 2, 0]],
    ["share the players evenly otherwise", {}, [2, 2, 2]],
  ])("copies %s", async (_, counts, sizes) => {
    const game = await openQueue({ teams: [{ name: "squad", size: 4, minSize: 1, count: 3, ...counts }] });
    await game.join(...several(6, "p"));
    await game.tick(10);
    const match = await game.matchOf("p1");
    expect(match.team_names).toEqual(["squad_1", "squad_2", "squad_3"]);
    expect([sizesIn(match), match.open_places]).toEqual([sizes, sizes.map((size) => 4 - size)]);
  });

  test("a short match is as large as it can be, and splits no party", async () => {
    const game = await openQueue({ teams: [{ name: "squad", size: 4, minSize: 1, count: 2 }] });
    await game.join(partyOf("a", 3), partyOf("b", 3), partyOf("c", 2), "d");
    await game.tick(10);
    const match = await game.matchOf("a");
    expect(match.players.toSorted()).toEqual(["a", "a.2", "a.3", "b", "b.2", "b.3", "d"]);
    for (const { players } of match.tickets) expect(match.teams).toContainEqual(expect.arrayContaining(players));
  });

  test("each team has its own roles", async () => {
    const teams = [
      { name: "boss", size: 1 },
      { name: "raid", size: 2, roles: { tank: 1, healer: 1 } },
    ];
    const game = await openQueue({ teams });
    await game.join(
      ...several(2, "t", (name) => having(name, { roles: ["tank"] })),
      having("h", { roles: ["healer"] }),
    );
    await game.tick();
    const match = await game.matchOf("h");
    const [[boss], raid] = match.teams;
    expect(match.roles).toEqual({ h: "healer", [boss === "t1" ? "t2" : "t1"]: "tank" });
    expect(raid).toContain("h");
  });

  test.each([
    [
      { teamCount: 2, teamSize: 2, minPlayers: 3 },
      { team_names: ["team_1", "team_2"], open_places: [0, 1] },
    ],
    [
      { maxPlayers: 4, minPlayers: 3 },
      { teams: [], team_names: [], open_places: [] },
    ],
  ])("a match of the shorthand %j has %j", async (settings, expected) => {
    const game = await openQueue(settings);
    await game.join(..."abc");
    await game.tick(10);
    expect(await game.matchOf("a")).toMatchObject(expected);
  });
});

describe("When players leave", () => {
  async function formed(settings, ...players) {
    const game = await openQueue({ readyCheckSeconds: 10, ...settings });
    await game.join(...players);
    await game.tick();
    return game;
  }
  const hunt = (settings) => formed({ ...HUNT, ...settings }, monster("m"), ...several(5, "h", hunter));

  test("a team at its minimum goes on, and below it the match is cancelled and the rest queue again", async () => {
    const game = await hunt();
    await game.muster.removePlayerFromMatch("h5");
    expect(await game.muster.removePlayerFromMatch("h4")).toMatchObject({ status: "forming", open_places: [0, 2] });
    expect((await game.muster.removePlayerFromMatch("h3")).status).toBe("cancelled");
    expect(await Promise.all(["m", "h1", "h3"].map(game.statusOf))).toEqual(["queued", "queued", "idle"]);
  });

  test("a monster who misses the ready check cancels the match, though five players are enough", async () => {
    const game = await hunt();
    const { match_id } = await game.matchOf("m");
    for (const name of several(5, "h")) await game.muster.playerReady(name);
    await game.tick(10);
    expect(await game.muster.getMatch(match_id)).toMatchObject({ status: "cancelled", reason: "ready_check_failed" });
  });

  test("an active match goes on, with the place open", async () => {
    const game = await hunt({ readyCheckSeconds: 0 });
    expect(await game.muster.removePlayerFromMatch("m")).toMatchObject({ status: "active", open_places: [1, 0] });
  });

  test.each([
    ["doc", "cancelled"],
    ["bob", "forming"],
  ])("a match that needs a medic, and loses %s before it begins, is %s", async (leaver, status) => {
    const settings = { maxPlayers: 3, minPlayers: 2, rules: [{ type: "count", query: "job:medic", min: 1 }] };
    const game = await formed(settings, "ada", "bob", having("doc", { job: "medic" }));
    expect((await game.muster.removePlayerFromMatch(leaver)).status).toBe(status);
  });
});

describe("Ratings, with one killer against four", () => {
  const teams = [
    { name: "killer", size: 1, accepts: "side:killer" },
    { name: "survivors", size: 4, accepts: "side:survivor" },
  ];
  const [killers, survivors] = [several(3, "k"), several(12, "s")];

  /** Each side's mean rating after 200 matches, in which `killerWins` says how each ends. */
  async function ratingsAfter(killerWins) {
    const game = await openQueue({ teams, ratings: true });
    const random = seededRandom(7);
    for (let round = 0; round < 200; round++) {
      const [killer, prey] = [pickFrom(random, killers), new Set()];
      while (prey.size < 4) prey.add(pickFrom(random, survivors));
      await game.join(
        having(killer, { side: "killer" }),
        ...[...prey].map((name) => having(name, { side: "survivor" })),
      );
      const { match_id } = await game.muster.tryFormMatch("m");
      await game.muster.endMatch(match_id, { [killerWins(killer, random) ? killer : [...prey][0]]: 1 });
    }
    return async (...names) => {
      const ratings = await Promise.all(names.map((name) => game.muster.getRating(name, "m")));
      return ratings.reduce((sum, { rating }) => sum + rating, 0) / names.length;
    };
  }

  test("nobody drifts when results are coin flips", async () => {
    const meanOf = await ratingsAfter((_, random) => random() < 0.5);
    expect(Math.abs((await meanOf(...killers)) - 1000)).toBeLessThan(60);
    expect(Math.abs((await meanOf(...survivors)) - 1000)).toBeLessThan(60);
  });

  test("a better killer still rises above a worse one", async () => {
    const meanOf = await ratingsAfter((killer, random) => random() < { k1: 0.8, k2: 0.5, k3: 0.2 }[killer]);
    expect((await meanOf("k1")) - (await meanOf("k3"))).toBeGreaterThan(100);
  });
});
