import { expect, test } from "vitest";
import { intercepted } from "../support/counting-store.ts";
import { simulate } from "./simulate.ts";

test.each([1, 101, 201])(
  "the invariants hold through faults, and the system drains, for 100 seeds from %d",
  { timeout: 180_000 },
  async (first) => {
    let [matches, faults] = [0, 0];
    const judged = new Set();
    for (let seed = first; seed < first + 100; seed++) {
      const result = await simulate(seed);
      expect(result.violations, `Replay it with: node test/simulation/main.ts ${seed}`).toEqual([]);
      matches += result.matches;
      faults += result.faults;
      for (const deed of Object.keys(result.judged)) judged.add(deed);
    }
    expect(Math.min(matches, faults)).toBeGreaterThan(500);
    for (const mode of ["trio", "hunt", "royale", "raid"])
      expect([...judged]).toEqual(expect.arrayContaining([`${mode} formed`, `${mode} refilled`]));
  },
);

test("a seed replays the same run", async () => {
  expect(await simulate(5)).toEqual(await simulate(5));
});

const isMatch = ({ collection }) => collection === "muster_matches";
const unguarded = (write) => ({ ...write, kind: write.kind === "create" ? "set" : write.kind, ifRevision: undefined });

test.each([
  ["the commit that forms a match", (writes) => isMatch(writes[0]) && writes[0].kind === "create"],
  ["a change to a match", (writes) => isMatch(writes[0]) && writes[0].kind === "update"],
  ["a player's claim on joining", ([{ fields }]) => fields?.ticket?.includes('"version":1,')],
])("it is caught if the preconditions are taken from %s", async (_, isTarget) => {
  const sabotage = (store) =>
    intercepted(store, (method, [writes], proceed) =>
      method === "commit" && isTarget(writes) ? store.commit(writes.map(unguarded)) : proceed(),
    );
  let violations = [];
  for (let seed = 1; seed <= 30 && violations.length === 0; seed++) ({ violations } = await simulate(seed, sabotage));
  expect(violations[0]).toMatch(/^[1-5]: /);
});

test("it is caught if the service loses players' private block lists", async () => {
  const sabotage = (store) =>
    intercepted(store, async (method, [collection], proceed) =>
      method === "get" && collection === "muster_secrets" ? undefined : proceed(),
    );
  let violations = [];
  for (let seed = 1; seed <= 30 && violations.length === 0; seed++) ({ violations } = await simulate(seed, sabotage));
  expect(violations[0]).toMatch(/^4: .* avoid$/);
});
