import * as fc from "fast-check";
import { expect, test } from "vitest";
import { candidateFor } from "../../functions/matching/candidate.ts";
import { allAtOnce, findMatches } from "../../functions/matching/engine.ts";
import { brokenRule, detailsOf } from "../../functions/matching/guard.ts";
import { teamGap, ticketsIn, waitedBy } from "../../functions/matching/lineup.ts";
import { resolveQueue } from "../../functions/matching/queue-settings.ts";
import { rulebookFor } from "../../functions/matching/rulebook.ts";
import { Backlog } from "../../functions/matching/search/backlog.ts";
import { faultInDetails } from "./checker/details.ts";
import { faultIn, matchesIn } from "./checker.ts";

const NOW = 100_000;
const sometimes = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const usually = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 8 });
const rarely = (arbitrary) => fc.oneof({ weight: 3, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary });
const some = (...values) => fc.subarray(values, { minLength: 1 });
const sign = fc.constantFrom("", "+", "-");
const skill = fc.integer({ min: 16, max: 26 }).map((each) => each * 50);

const term = fc.oneof(
  fc.record({ sign, key: fc.constant("skill"), op: fc.constantFrom(">=", "<=", ">", "<"), values: fc.tuple(skill) }),
  fc.record({
    sign,
    key: fc.constantFrom("level", "a", "b", "c"),
    op: fc.constantFrom(">=", "<", "="),
    values: fc.tuple(fc.nat(3)),
  }),
  fc.record({ sign, key: fc.constant("region"), op: fc.constant("="), values: some("eu", "us") }),
  fc.record({
    sign: fc.constant("-"),
    key: fc.constant("player_id"),
    op: fc.constant("="),
    values: fc.constantFrom(["p0"], ["p1-1"], ["p2"]),
  }),
);
const ticket = (mostPlayers) =>
  fc.record({
    properties: fc.record({
      skill: usually(skill),
      region: usually(fc.oneof(fc.constantFrom("eu", "us", "ap"), fc.constantFrom("eu", "us", ["eu", "us"]))),
      map: some("dust", "docks", "dam"),
      ...Object.fromEntries(["level", "a", "b", "c"].map((key) => [key, usually(fc.nat(3))])),
    }),
    terms: fc.array(term, { maxLength: 2 }),
    pinsRegion: fc.boolean(),
    latencies: sometimes(fc.record({ eu: fc.integer({ min: 20, max: 120 }), us: fc.integer({ min: 20, max: 120 }) })),
    roles: fc.array(sometimes(some("tank", "damage")), { minLength: 1, maxLength: mostPlayers, size: "xsmall" }),
    age: fc.nat(20),
  });
const settings = fc.record({
  strategy: fc.constantFrom("fill", "skill"),
  partialAfterSeconds: fc.constantFrom(0, 10),
  maxMMRDelta: rarely(fc.constant(150)),
  maxLatencyMs: rarely(fc.constant(80.25)),
  agreeOn: rarely(fc.constant(["map"])),
  expansion: sometimes(fc.constant({ skill: { step: 10, max: 100 }, region: { dropAfterSeconds: 10 } })),
});
const shape = fc.constantFrom(
  { maxPlayers: 3 },
  { minPlayers: 2, maxPlayers: 4 },
  { teamCount: 2, teamSize: 2, maxTeamGap: 60.1 },
  { teamCount: 2, teamSize: 3, minPlayers: 3 },
  { teamCount: 3, teamSize: 2, minPlayers: 4 },
  { teamCount: 2, teamSize: 2, roles: { tank: 1, damage: 1 } },
  { maxPlayers: 3, minPlayers: 2, roles: { tank: 1, damage: 2 } },
);

const spell = ({ sign, key, op, values }) => `${sign}${key}:${op === "=" ? `(${values.join("|")})` : op + values[0]}`;

function prepare(config, drawn) {
  const queue = resolveQueue({ gameMode: "m", ...config }, {}, {});
  const rules = rulebookFor(queue, { tickIntervalMs: 1000 });
  const tickets = drawn
    .toSorted((a, b) => b.age - a.age)
    .map((each, index) => {
      const { region } = each.properties;
      const pin =
        each.pinsRegion && typeof region === "string" ? [{ sign: "+", key: "region", op: "=", values: [region] }] : [];
      const party = each.roles
        .slice(1)
        .map((roles, member) => ({ id: `p${index}-${member + 1}`, properties: { roles } }));
      return {
        ...each,
        properties: { ...each.properties, roles: each.roles[0] },
        party,
        terms: [...pin, ...each.terms],
        players: [`p${index}`, ...party.map(({ id }) => id)],
      };
    });
  const candidates = tickets.map(({ players: [id], party, properties, terms, latencies, age }, order) => {
    const members = JSON.parse(JSON.stringify([{ id, properties }, ...party]));
    return candidateFor(
      {
        id: String(order),
        mode: "m",
        members,
        query: terms.map(spell).join(" "),
        metadata: {},
        latencies,
        queuedAt: NOW - age * 1000,
        order,
      },
      rules,
    );
  });
  return { queue, rules, tickets, candidates };
}

/** Checks every match of one tick, and returns the tickets left over. */
function checkTick(config, drawn) {
  const { queue, rules, tickets, candidates } = prepare(config, drawn);
  const lineups = allAtOnce(findMatches(candidates, rules, NOW));
  const used = lineups.flatMap(ticketsIn).map(({ order }) => tickets[order]);
  expect(new Set(used).size).toBe(used.length);
  for (const lineup of lineups) {
    const teams = lineup.teams.map((team) => team.map(({ order }) => tickets[order]));
    expect(faultIn(teams, queue)).toBeUndefined();
    expect(brokenRule(lineup, rules)).toBeUndefined();
    const details = detailsOf(lineup, rules);
    expect(faultInDetails(teams, queue, details)).toBeUndefined();
    // Without a limit, one ticket cannot name the region for others.
    if (queue.maxLatencyMs === undefined && !teams.flat().every(({ latencies }) => latencies))
      expect(details.regions).toEqual([]);
  }
  return { queue, matches: lineups.length, left: tickets.filter((each) => !used.includes(each)) };
}

test("on small pools no match breaks a rule, and no match could be made of those left over", async () => {
  let matches = 0;
  const property = fc.property(
    settings,
    shape,
    fc.array(ticket(2), { minLength: 3, maxLength: 10 }),
    (config, sizes, drawn) => {
      const result = checkTick({ ...config, ...sizes }, drawn);
      matches += result.matches;
      expect(matchesIn(result.left, result.queue).next().value).toBeUndefined();
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 1200 });
  expect(matches).toBeGreaterThan(200);
});

test("in two-player queues, large enough to be indexed, no two compatible tickets are left over", async () => {
  const property = fc.property(
    settings,
    fc.array(ticket(1), { maxLength: 150, size: "max" }),
    fc.boolean(),
    (config, drawn, allPin) => {
      const { queue, left } = checkTick(
        { ...config, maxPlayers: 2 },
        allPin ? drawn.map((each) => ({ ...each, pinsRegion: true })) : drawn,
      );
      expect(left.flatMap((a, index) => left.slice(0, index).filter((b) => !faultIn([[a, b]], queue)))).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 250 });
});

test("on ladders long enough to be sifted, no two compatible tickets are left over either", async () => {
  const choosy = fc
    .tuple(ticket(1), fc.array(term, { minLength: 4, maxLength: 4 }))
    .map(([each, terms]) => ({ ...each, terms, pinsRegion: false }));
  const property = fc.property(settings, fc.array(choosy, { minLength: 300, maxLength: 330 }), (config, drawn) => {
    const { queue, left } = checkTick({ ...config, maxPlayers: 2 }, drawn);
    expect(left.flatMap((a, index) => left.slice(0, index).filter((b) => !faultIn([[a, b]], queue)))).toEqual([]);
  });
  await fc.assert(property, { seed: 8, numRuns: 20, endOnFailure: true });
});

test("the guard refuses exactly what the brute-force checker refuses", async () => {
  const property = fc.property(
    settings,
    shape,
    fc.array(ticket(2), { minLength: 1, maxLength: 4 }),
    (config, sizes, drawn) => {
      const { queue, rules, tickets, candidates } = prepare({ ...config, ...sizes }, drawn);
      const deal = (items) =>
        Array.from({ length: rules.teams.length }, (_, team) =>
          items.filter((_, index) => index % rules.teams.length === team),
        );
      expect(
        brokenRule({ teams: deal(candidates), now: NOW, waited: waitedBy(candidates, NOW) }, rules) === undefined,
      ).toBe(faultIn(deal(tickets), queue) === undefined);
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 3000 });
});

function poolOf(config, rows) {
  const rules = rulebookFor(resolveQueue({ gameMode: "m", ...config }, {}, {}), { tickIntervalMs: 1000 });
  const pool = rows.map(([properties, query = "", size = 1], order) =>
    candidateFor(
      {
        id: `p${order}`,
        mode: "m",
        members: Array.from({ length: size }, (_, member) => ({ id: `p${order}-${member}`, properties })),
        query,
        metadata: {},
        queuedAt: 0,
        order,
      },
      rules,
    ),
  );
  const backlog = new Backlog();
  return (now = 0) => allAtOnce(findMatches(pool, rules, now, { backlog })).map(({ teams }) => teams);
}
const idsIn = (lineups) =>
  lineups.map((lineup) =>
    lineup
      .flat()
      .map(({ id }) => id)
      .sort(),
  );

test.each(["fill", "skill"])(
  "with %s, two tickets that suit only each other meet in a crowd that uses up each tick",
  (strategy) => {
    const rows = Array.from({ length: 12_000 }, (_, index) => [
      { skill: index, level: 0 },
      "+skill:>=0 +level:>=1 -player_id:nobody",
    ]);
    rows[6000] = [{ skill: 0, level: 1, pair: "a" }, "+pair:b +skill:>=0"];
    rows[11_999] = [{ skill: 99_999, level: 1, pair: "b" }, "+pair:a +skill:>=0"];
    const tick = poolOf({ maxPlayers: 2, strategy }, rows);
    let found = [];
    for (let ticks = 0; ticks < 30 && found.length === 0; ticks++) found = tick(ticks * 1000);
    expect(idsIn(found)).toEqual([["p11999", "p6000"]]);
  },
);

test("a partial match deep in a crowd is reached, though no one tick gets that far", () => {
  const rows = Array.from({ length: 1500 }, (_, index) => [
    {},
    `+player_id:${{ 1300: "p1499-0", 1499: "p1300-0" }[index] ?? "nobody"}`,
  ]);
  const tick = poolOf({ minPlayers: 2, maxPlayers: 4 }, rows);
  let found = [];
  for (let second = 10; second < 40 && found.length === 0; second++) found = tick(second * 1000);
  expect(idsIn(found)).toEqual([["p1300", "p1499"]]);
});

const many = (count, row) => Array(count).fill(row);
const [solo, duo] = [[{ skill: 1000 }], [{ skill: 1000 }, "", 2]];

test.each([
  ["a lone player ahead of duos", { maxPlayers: 10 }, [solo, ...many(200, duo)], 40],
  ["a lone player ahead of duos, in teams", { teamCount: 2, teamSize: 4 }, [solo, ...many(200, duo)], 50],
  [
    "a lone player amid just enough duos",
    { maxPlayers: 60, strategy: "skill" },
    [...many(15, [{ skill: 990 }, "", 2]), solo, ...many(15, [{ skill: 1010 }, "", 2])],
    1,
  ],
  [
    "a champion ahead of beginners",
    { teamCount: 2, teamSize: 5, maxTeamGap: 100 },
    [[{ skill: 3000 }], ...many(200, solo)],
    20,
  ],
  [
    "a hundred who fit no team gap",
    { teamCount: 2, teamSize: 1, maxTeamGap: 10 },
    [...Array.from({ length: 100 }, (_, n) => [{ skill: 2000 + 20 * n }]), solo, solo],
    1,
  ],
  [
    "thousands of costly queries",
    { maxPlayers: 2 },
    [
      ...Array.from({ length: 3000 }, (_, n) => [
        {},
        `${Array.from({ length: 127 }, (_, k) => `-k${k}:1`).join(" ")} z:${n}`,
      ]),
      solo,
      solo,
    ],
    1,
  ],
])("%s cannot hold up those who could play", (_, config, rows, matches) => {
  expect(poolOf(config, rows)()).toHaveLength(matches);
});

test("skill decides who meets whom, and age who is left out", () => {
  const bySkill = (...skills) =>
    idsIn(
      poolOf(
        { maxPlayers: 2, strategy: "skill" },
        skills.map((skill) => [{ skill }]),
      )(),
    ).sort();
  expect(bySkill(1040, 1000, 1090, 1050)).toEqual([
    ["p0", "p1"],
    ["p2", "p3"],
  ]);
  expect(bySkill(1160, 1150, 1000)).toEqual([["p0", "p1"]]);
});

test("the oldest ticket of a crowd is not the one left out", () => {
  const rows = Array.from({ length: 5001 }, (_, index) => [{ skill: 6000 - index }]);
  expect(idsIn(poolOf({ maxPlayers: 2, strategy: "skill" }, rows)()).flat()).toContain("p0");
});

test("balanced teams are the fairest split, and round-robin deals in turn", () => {
  const rows = [1000, 1010, 1020, 1030, 1040, 1140].map((skill) => [{ skill }]);
  const [balanced] = poolOf({ teamCount: 2, teamSize: 3, strategy: "skill" }, rows)();
  expect(teamGap(balanced)).toBeCloseTo(20);
  const [dealt] = poolOf({ teamCount: 2, teamSize: 3 }, rows)();
  expect(dealt.map((team) => team.map(({ id }) => id))).toEqual([
    ["p0", "p2", "p4"],
    ["p1", "p3", "p5"],
  ]);
});

test("teams too large to split in every way are still balanced", () => {
  const rows = Array.from({ length: 200 }, (_, index) => [{ skill: (index * index) % 1999 }]);
  const [lineup] = poolOf({ teamCount: 4, teamSize: 50, teamAssignment: "balanced" }, rows)();
  expect(teamGap(lineup)).toBeLessThan(1);
});
