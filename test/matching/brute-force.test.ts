// The engine against the brute-force checker, on random queues. MUSTER_TEST_SEEDS=20 tries twenty times as many.
import { expect, test } from "vitest";
import { faultInGuard, faultInShortcuts } from "./cases/guard.ts";
import { SHAPES } from "./cases/queues.ts";
import { tryCases } from "./cases/search.ts";
import { faultInTick } from "./cases/tick.ts";
import { RULE_TYPES } from "./checker/rule-types.ts";

const EVERYTHING = [...Object.keys(SHAPES), ...RULE_TYPES.filter((type) => type !== "expression")];

test("no match breaks a rule, none is left unmade, and a short one is as large as it can be", () => {
  const { faults, rarerThan } = tryCases({ seeds: 2000, poolSizes: [3, 4, 5, 6, 7] }, faultInTick);
  expect(faults).toEqual([]);
  expect(rarerThan(30, [...EVERYTHING, "full", "short"])).toEqual([]);
});

test("the guard refuses just what the checker refuses", () => {
  const { faults, rarerThan } = tryCases({ seeds: 1000, poolSizes: [3, 4, 5] }, faultInGuard);
  expect(faults).toEqual([]);
  expect(rarerThan(5, EVERYTHING), "Each is sometimes all that is wrong").toEqual([]);
});

test("no rule's shortcut refuses what its check allows", () => {
  const { faults, rarerThan } = tryCases({ seeds: 600, poolSizes: [3, 4, 5] }, faultInShortcuts);
  expect(faults).toEqual([]);
  expect(rarerThan(15, ["pair", "range", "splitBy", "fitsTeam", "classOf"])).toEqual([]);
});
