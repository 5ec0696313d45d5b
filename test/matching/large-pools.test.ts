// What only pools too large for the brute-force checker reach. Each pool is built so that its best result is known.
import { expect, test } from "vitest";
import { judge } from "../bench/referee.ts";
import { oneTick } from "../support/one-tick.ts";
import { pickFrom, seededRandom } from "../support/random.ts";

const FIVES = { teamCount: 2, teamSize: 5 };

/** `draw` gives each ticket's `size` and the rest of its request. They queue in a shuffled order. */
function play(settings, count, draw) {
  const random = seededRandom(1);
  const pool = Array.from({ length: count }, (_, index) => {
    const { size = 1, ...rest } = draw(index, random);
    const party = Array.from({ length: size - 1 }, (_, member) => `p${index}-${member}`);
    return { place: random(), ticket: { player_id: `p${index}`, mode: "m", party, properties: {}, ...rest } };
  })
    .sort((a, b) => a.place - b.place)
    .map(({ ticket }) => ticket);
  const queue = { gameMode: "m", ...settings };
  const matches = oneTick(queue, pool);
  const { faults, matchedPercent } = judge(queue, pool, matches);
  expect(faults).toEqual([]);
  return { matches, matchedPercent };
}

test("400 clans of five, some in parties, all find an opponent in one tick", () => {
  const rules = [{ type: "same", property: "clan", per: "team" }];
  const draw = (index) => ({ size: [1, 1, 3][index % 3], properties: { clan: `c${Math.floor(index / 3)}` } });
  expect(play({ ...FIVES, rules }, 1200, draw).matchedPercent).toBe(100);
});

test("duellists who must be close in level find each other in a crowd", () => {
  const rules = [{ type: "teamGap", property: "level", max: 1 }];
  const draw = (index) => ({ properties: { level: 10 * (index >> 1) + (index % 2) } });
  expect(play({ teamCount: 2, teamSize: 1, rules }, 2000, draw).matchedPercent).toBe(100);
});

test("a glut of one hero does not hold up teams that may each have only one of him", () => {
  const rules = [{ type: "different", property: "hero", per: "team" }];
  const draw = (index) => ({ properties: { hero: index < 400 ? `h${index}` : "favourite" } });
  expect(play({ ...FIVES, rules }, 3000, draw).matches.length).toBeGreaterThanOrEqual(45);
});

test("a royale forms from the one stretch of the ladder that has a hundred within reach", () => {
  const draw = (index) => ({ properties: { skill: index < 100 ? 3000 + 2 * index : 3 * (index - 100) } });
  const { matches } = play({ teamCount: 25, teamSize: 4, strategy: "skill" }, 900, draw);
  expect(matches.map((teams) => teams.flat().sort())).toEqual([Array.from({ length: 100 }, (_, n) => `p${n}`).sort()]);
});

test("200 players with parties and block lists play with like parties on each side", () => {
  const rules = [
    { type: "partyGap", max: 0 },
    { type: "avoid", property: "blocked" },
  ];
  const draw = (_, random) => ({
    size: pickFrom(random, [1, 1, 1, 2, 3, 5]),
    properties: { blocked: [`p${Math.floor(random() * 1000)}`] },
  });
  expect(play({ teamCount: 2, teamSize: 100, rules }, 1000, draw).matchedPercent).toBeGreaterThan(80);
});

test("a large match leaves out the newest, and not the furthest in skill", () => {
  const pool = Array.from({ length: 70 }, (_, n) => ({
    player_id: `p${n}`,
    mode: "m",
    properties: { skill: 1100 - n },
  }));
  const [teams] = oneTick({ gameMode: "m", teamCount: 2, teamSize: 30, strategy: "skill" }, pool);
  expect(teams.flat().sort()).toEqual(
    pool
      .slice(0, 60)
      .map(({ player_id }) => player_id)
      .sort(),
  );
});

test("even parties never fill an odd match, and one trio lets them", () => {
  const evens = (index) => ({ size: 2 + 2 * (index % 12) });
  expect(play({ maxPlayers: 199 }, 100, evens).matches).toEqual([]);
  expect(play({ maxPlayers: 199 }, 100, (index) => (index > 0 ? evens(index) : { size: 3 })).matches).toHaveLength(1);
});
