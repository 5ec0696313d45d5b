// Pools in which something is in short supply. Each has a queue, a way to draw a ticket, and a bound on its matches.
import { normal, pickFrom, seededRandom, weighted } from "../support/random.ts";

const MAPS = ["canal", "foundry", "harbour", "ridge"];
const FIVES = { teamCount: 2, teamSize: 5 };
const WITH_ROLES = { ...FIVES, strategy: "skill", roles: { tank: 1, healer: 1, damage: 3 } };

const skillFrom = (random) => Math.round(1500 + 300 * normal(random));
const rolePlayer = (random) => ({
  skill: skillFrom(random),
  roles: [weighted(random, { healer: 5, tank: 15, damage: 80 })],
});
const partiesOf = (weights) => (random) => ({ size: Number(weighted(random, weights)) });

const pairsOfHealers = (pool) => pool.filter(({ properties }) => properties.roles[0] === "healer").length / 2;
const ofSize = (pool, size) => pool.filter(({ party }) => party.length === size - 1).length;

export const SCARCE = {
  healers: { queue: WITH_ROLES, draw: (random) => ({ properties: rolePlayer(random) }), bound: pairsOfHealers },
  // A team of four is a squad, two duos, or has a lone player in it.
  trios: {
    queue: { teamCount: 25, teamSize: 4 },
    draw: partiesOf({ 1: 5, 2: 24, 3: 47, 4: 24 }),
    bound: (pool) => (ofSize(pool, 4) + ofSize(pool, 2) / 2 + ofSize(pool, 1)) / 25,
  },
  // A team of five is a duo and a trio, or has a lone player in it.
  stacks: {
    queue: FIVES,
    draw: partiesOf({ 1: 5, 2: 24, 3: 24, 4: 47 }),
    bound: (pool) => (Math.min(ofSize(pool, 2), ofSize(pool, 3)) + ofSize(pool, 1)) / 2,
  },
  avoid: {
    queue: { maxPlayers: 60, strategy: "skill" },
    draw: (random, count) => ({
      properties: { skill: skillFrom(random) },
      query: Array.from({ length: 5 }, () => `-player_id:p${Math.floor(random() * count)}`).join(" "),
    }),
    bound: (pool) => pool.length / 60,
  },
  ranked: {
    queue: { ...WITH_ROLES, agreeOn: ["map"], maxLatencyMs: 60, expansion: { latency: { step: 0 } } },
    draw(random) {
      const favourite = pickFrom(random, MAPS);
      const map = [favourite, ...MAPS.filter((other) => other !== favourite && random() < 0.6)];
      const latencies = { eu: 150, us: 150, asia: 150, [weighted(random, { eu: 5, us: 4, asia: 1 })]: 30 };
      return { properties: { ...rolePlayer(random), map }, latencies };
    },
    bound: pairsOfHealers,
  },
};

/** `possible` is more matches than could be made, or just as many. */
export function scarcePool(mode, count) {
  const { queue, draw, bound } = SCARCE[mode];
  const random = seededRandom(1);
  const pool = Array.from({ length: count }, (_, index) => {
    const { size = 1, ...rest } = draw(random, count);
    const party = Array.from({ length: size - 1 }, (_, member) => `p${index}-${member + 1}`);
    return { player_id: `p${index}`, mode, party, properties: {}, ...rest };
  });
  return { queue: { gameMode: mode, ...queue }, pool, possible: Math.floor(bound(pool)) };
}

/** The same tickets as recorded traffic, arriving evenly. */
export function steadyTraffic(mode, perSecond, seconds) {
  const { pool, ...rest } = scarcePool(mode, perSecond * seconds);
  return { ...rest, lines: pool.map((ticket, index) => ({ at: index / perSecond, ...ticket })) };
}
