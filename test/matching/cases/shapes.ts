// The teams of random queues.

const least = (d, most) =>
  d.from(1, most - 1, most - 1, { 0: most, 5: most - 1, 15: 1 }, { 10: most - 1 }, { 5: most - 1, 15: null });

/** Small enough to search by brute force. */
export const SHAPES = {
  "no teams": (d) => ({ maxPlayers: d.from(2, 3, 4) }),
  "no teams, short": (d) => ({ maxPlayers: d.from(3, 4, 5), minPlayers: d.from(1, 2, 3) }),
  "no teams, roles": (d) => ({ maxPlayers: 3, minPlayers: d.from(2, 3), roles: { tank: 1, damage: 2 } }),
  "equal teams": (d) => ({ teamCount: 2, teamSize: d.from(1, 2, 3) }),
  "equal teams, short": (d) => ({ teamCount: d.from(2, 3), teamSize: d.from(2, 3), minPlayers: d.from(1, 2, 3, 4) }),
  "equal teams, roles": (d) => ({ teamCount: 2, teamSize: 2, minPlayers: d.from(2, 4), roles: { tank: 1, damage: 1 } }),
  "unequal teams": (d) => ({
    teams: [
      { name: "few", size: d.from(1, 2), minSize: d.maybe(0.3, d.from(0, 1)) },
      { name: "many", size: 3, minSize: d.maybe(0.6, least(d, 3)) },
    ],
  }),
  sides: (d) => ({
    teams: [
      { name: "red", size: d.from(1, 2), accepts: "side:red" },
      {
        name: "rest",
        size: 3,
        minSize: d.maybe(0.7, least(d, 3)),
        accepts: d.from("side:blue", "-side:red", "level:>=2", undefined),
      },
    ],
  }),
  copies: (d) => ({ teams: [{ name: "team", size: 3, count: 2, minSize: least(d, 3) }] }),
  squads: (d) => ({
    teams: [
      { name: "squad", size: d.from(2, 3), count: 3, minCount: least(d, 3), minSize: d.maybe(0.6, least(d, 2)) },
      ...(d.maybe(0.3, [{ name: "host", size: 1, minSize: d.maybe(0.5, 0), accepts: d.maybe(0.5, "side:red") }]) ?? []),
    ],
  }),
  "roles by team": (d) => ({
    teams: [
      { name: "raid", size: 3, minSize: d.maybe(0.6, least(d, 3)), roles: { tank: 1, damage: 2 } },
      {
        name: "guard",
        size: 2,
        minSize: d.maybe(0.6, 1),
        roles: d.from({ tank: 2 }, { tank: 1, damage: 1 }, undefined),
      },
    ],
  }),
  "scheduled size": (d) => ({
    teams: [
      {
        name: "team",
        size: d.from({ 0: 3, 10: 2 }, { 0: 3, 5: 2, 15: 1 }, { 0: 1, 10: 2 }),
        count: d.from(1, 2),
        minSize: d.maybe(0.3, 1),
      },
    ],
  }),
  "scheduled count": (d) => ({
    teams: [
      { name: "team", size: d.from(1, 2), count: d.from({ 0: 3, 10: 2 }, { 0: 2, 10: 3 }), minCount: d.maybe(0.3, 1) },
    ],
  }),
};

/** Brute force can search a crowd for these. */
export const PAIRS = {
  pair: () => ({ maxPlayers: 2 }),
  duel: () => ({ teamCount: 2, teamSize: 1 }),
  "duel of sides": () => ({
    teams: [
      { name: "red", size: 1, accepts: "side:red" },
      { name: "blue", size: 1, accepts: "side:blue" },
    ],
  }),
};

/** Too large for the engine to try every split of their teams. */
export const LARGE_SHAPES = {
  "five a side": (d) => ({
    teamCount: 2,
    teamSize: 5,
    minPlayers: d.from(6, 10),
    roles: d.maybe(0.5, { tank: 1, damage: 4 }),
  }),
  battle: (d) => ({ teamCount: d.from(2, 3), teamSize: 16, minPlayers: d.from(1, 20, 32) }),
  siege: (d) => ({
    teams: [
      { name: "keep", size: 6, minSize: least(d, 6), accepts: "side:red" },
      { name: "horde", size: 20, minSize: least(d, 15), accepts: d.maybe(0.5, "side:blue") },
    ],
  }),
  royale: (d) => ({
    teams: [{ name: "squad", size: 4, minSize: d.maybe(0.6, least(d, 4)), count: 12, minCount: least(d, 8) }],
  }),
};
