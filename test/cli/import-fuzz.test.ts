import { expect, test } from "vitest";
import { MusterError } from "../../functions/basics/errors.ts";
import { Random } from "../../functions/basics/random.ts";
import { importRuleSet } from "../../functions/cli/flexmatch/queue.ts";
import { candidateFor } from "../../functions/matching/candidate.ts";
import { brokenRule } from "../../functions/matching/guard.ts";
import { resolveQueue } from "../../functions/matching/queue-settings.ts";
import { rulebookFor } from "../../functions/matching/rulebook.ts";

const NAMES = ["red", "sky-blue", "in"];
const sum = (list) => list.reduce((a, b) => a + b, 0);
const FIGURES = {
  min: (list) => Math.min(...list),
  max: (list) => Math.max(...list),
  avg: (list) => sum(list) / list.length,
  sum,
};
const COMPARE = { "<": (a, b) => a < b, ">=": (a, b) => a >= b, "=": (a, b) => a === b, "!=": (a, b) => a !== b };

/** Measurements as FlexMatch writes them, each with its plain meaning: a function of the teams' players. */
function measurementsFor(names, random) {
  const one = random.below(names.length);
  const path = (select, read) => ({
    each: [`teams[*].players${select}`, (teams) => teams.map((team) => team.map(read))],
    all: [`flatten(teams[*].players${select})`, (teams) => teams.flat().map(read)],
    one: [`teams[${names[one]}].players${select}`, (teams) => teams[one].map(read)],
    last: [`teams[${names.at(-1)}].players${select}`, (teams) => teams.at(-1).map(read)],
  });
  const [n, tags, players] = [
    path(".attributes[n]", ({ n }) => n),
    path(".attributes[tags]", ({ tags }) => tags),
    path("", () => 0),
  ];
  const of = ([text, read], name = random.oneOf(Object.keys(FIGURES))) => [
    `${name}(${text})`,
    (teams) => FIGURES[name](read(teams)),
  ];
  const means = [`avg(${n.each[0]})`, (teams) => n.each[1](teams).map(FIGURES.avg)];
  const sizes = [`count(${players.each[0]})`, (teams) => teams.map(({ length }) => length)];
  const sizeOf = ([text, read]) => [`count(${text})`, (teams) => read(teams).length];
  const families = [
    { lists: [n.all, n.each, n.one], singles: [of(n.all), of(n.all, "min"), of(n.all, "max"), of(n.one)] },
    { lists: [means], singles: [of(means), of(n.all, "avg"), of(n.one, "avg"), of(n.last, "avg")] },
    { lists: [sizes], singles: [of(sizes, "min"), of(sizes, "max"), sizeOf(players.one), sizeOf(players.last)] },
  ];
  return { ...random.oneOf(families), tags };
}

/** A rule, and whether it holds of some teams when its limit is `limit`. `field` is where the limit goes. */
function randomRule(names, random) {
  const { lists, singles, tags } = measurementsFor(names, random);
  const [text, read] = random.oneOf([...lists, ...singles]);
  const [referenceValue, reference] = random.oneOf(singles);
  const operation = random.oneOf(Object.keys(COMPARE));
  const everyItem = (teams, holds) => [read(teams)].flat(2).every(holds);
  const [listText, readList] = random.oneOf(lists);
  const setsIn = (value, isNested) => (isNested ? value : [value]);
  const whose = random.oneOf(["all", "each", "one"]);
  const tagSets = (teams) => setsIn(tags[whose][1](teams), whose === "each");
  const common = (sets) => ["a", "b", "c"].filter((tag) => sets.every((set) => set.includes(tag)));
  const field = random.oneOf(["minCount", "maxCount"]);
  const collection = (operation, referenceValue, countsIn) => ({
    rule: { type: "collection", measurements: tags[whose][0], operation, referenceValue },
    field,
    holds: (teams, limit) =>
      tagSets(teams)
        .flatMap((sets) => countsIn(sets, teams))
        .every((count) => (field === "minCount" ? count >= limit : count <= limit)),
  });
  const distance = (field, isWithin) => ({
    rule: { type: "distance", measurements: text, referenceValue },
    field,
    holds: (teams, limit) => everyItem(teams, (item) => isWithin(Math.abs(item - reference(teams)), limit)),
  });
  return random.oneOf([
    ...[1, 2, 3].map(() => distance("maxDistance", (gap, limit) => gap <= limit)),
    distance("minDistance", (gap, limit) => gap >= limit),
    {
      rule: { type: "comparison", measurements: text, operation },
      field: "referenceValue",
      holds: (teams, limit) => everyItem(teams, (item) => COMPARE[operation](item, limit)),
    },
    {
      rule: { type: "comparison", measurements: text, operation, referenceValue },
      holds: (teams) => everyItem(teams, (item) => COMPARE[operation](item, reference(teams))),
    },
    ...["=", "!="].map((operation) => ({
      rule: { type: "comparison", measurements: listText, operation },
      holds: (teams) =>
        setsIn(readList(teams), Array.isArray(readList(teams)[0])).every(
          (list) => new Set(list).size === (operation === "=" ? 1 : list.length),
        ),
    })),
    collection("intersection", undefined, (sets) => common(sets).length),
    collection("contains", "a", (sets) => sets.filter((set) => set.includes("a")).length),
    collection("reference_intersection_count", `set_intersection(${tags.last[0]})`, (sets, teams) =>
      sets.map((set) => common([set, ...tags.last[1](teams)]).length),
    ),
  ]);
}

const FORMULAS = {
  "and(R0, R1)": (a, b) => a && b,
  "or(R0, not(R1))": (a, b) => a || !b,
  "xor(R0, R1)": (a, b) => a !== b,
};

function randomRuleSet(random) {
  const names = NAMES.slice(0, 1 + random.below(3));
  const statement = random.below(3) === 0 && random.oneOf(Object.keys(FORMULAS));
  const rules = Array.from({ length: statement ? 2 : 1 }, () => {
    const first = random.below(3);
    return { ...randomRule(names, random), limits: [first, random.below(2) ? first : random.below(4)] };
  });
  const ruleSet = {
    ruleLanguageVersion: "1.0",
    playerAttributes: [
      { name: "n", type: "number" },
      { name: "tags", type: "string_list", default: [] },
    ],
    teams: names.map((name) => ({ name, minPlayers: 1 + random.below(2), maxPlayers: 2 })),
    rules: [
      ...rules.map(({ rule, field, limits }, index) => ({
        name: `R${index}`,
        ...rule,
        ...(field && { [field]: limits[0] }),
      })),
      ...(statement ? [{ name: "All", type: "compound", statement }] : []),
    ],
    expansions: rules.flatMap(({ field, limits }, index) =>
      field && limits[0] !== limits[1]
        ? { target: `rules[R${index}].${field}`, steps: [{ waitTimeSeconds: 5, value: limits[1] }] }
        : [],
    ),
  };
  const holds = (teams, waited) =>
    (FORMULAS[statement] ?? Boolean)(...rules.map((rule) => rule.holds(teams, rule.limits[waited < 5 ? 0 : 1])));
  return { ruleSet, holds };
}

const imported = (text) => importRuleSet(text, { source: "set.json", fallbackMode: "set" });
const loaded = (queue) =>
  rulebookFor(resolveQueue(queue, {}, {}), {
    tickIntervalMs: 1000,
    onFault: (error) => expect.unreachable(error.message),
  });

test("an imported queue allows just the matches that its rule set does", () => {
  const random = new Random(1);
  const types = new Set();
  for (let run = 0; run < 500; run++) {
    const { ruleSet, holds } = randomRuleSet(random);
    const { queue } = imported(JSON.stringify(ruleSet));
    const rulebook = loaded(queue);
    for (const { type } of queue.rules ?? []) types.add(type);
    for (let attempt = 0; attempt < 10; attempt++) {
      const someone = () => ({ n: random.below(4), tags: ["a", "b", "c"].filter(() => random.below(3) > 0) });
      const teams = ruleSet.teams.map(({ minPlayers }) =>
        Array.from({ length: Math.max(minPlayers, 1 + random.below(2)) }, someone),
      );
      let order = 0;
      const ticketOf = (properties) =>
        candidateFor(
          {
            id: `t${++order}`,
            mode: "set",
            members: [{ id: `p${order}`, properties }],
            query: "",
            metadata: {},
            queuedAt: 0,
            order,
          },
          rulebook,
        );
      const waited = random.oneOf([4, 5]);
      const isAllowed = !brokenRule(
        { teams: teams.map((team) => team.map(ticketOf)), now: waited * 1000, waited },
        rulebook,
      );
      if (isAllowed !== holds(teams, waited))
        expect.unreachable(JSON.stringify({ ruleSet, queue, teams, waited, isAllowed }));
    }
  }
  expect([...types].sort()).toEqual([
    "count",
    "different",
    "expression",
    "same",
    "shared",
    "spread",
    "teamGap",
    "teamSizeGap",
  ]);
});

const SCRAPS = [
  ...'{}[](),:*"\\-. é\n',
  ...[
    "null",
    "0",
    "1e999",
    "200",
    "__proto__",
    "constructor",
    "flatten",
    "stddev",
    "count",
    "set_intersection",
    "playerId",
  ],
  ...["latency", "string", "string_number_map", "quantity", "minCount", "player_id"],
];

test("a mangled rule set gives a queue that loads, or a refusal of one line", () => {
  const random = new Random(2);
  const outcomes = { loaded: 0, refused: 0 };
  for (let run = 0; run < 2000; run++) {
    const tokens = JSON.stringify(randomRuleSet(random).ruleSet).split(/\b/);
    const words = [...tokens.keys()].filter((index) => random.below(8) === 0 || /\w/.test(tokens[index]));
    tokens[random.oneOf(words)] = random.below(2) ? random.oneOf(SCRAPS) : tokens[random.oneOf(words)];
    let queue;
    try {
      ({ queue } = imported(tokens.join("")));
    } catch (error) {
      if (!(error instanceof MusterError)) throw new Error(tokens.join(""), { cause: error });
      expect(error.message).toMatch(/^set\.json.* line \d+.*\.$/);
    }
    if (queue) loaded(queue);
    outcomes[queue ? "loaded" : "refused"]++;
  }
  expect(Math.min(outcomes.loaded, outcomes.refused)).toBeGreaterThan(50);
});
