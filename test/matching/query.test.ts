import { expect, test } from "vitest";
import { candidateFor, queryAccepts } from "../../functions/matching/candidate.ts";
import { parseQuery } from "../../functions/matching/query/parse.ts";
import { resolveQueue } from "../../functions/matching/queue-settings.ts";
import { rulebookFor } from "../../functions/matching/rulebook.ts";

function lets(query, properties, { level = 0, expansion, party = [] } = {}) {
  const rules = rulebookFor(resolveQueue({ gameMode: "duel", expansion }, {}, {}), { tickIntervalMs: 1000 });
  const ticket = (members, text) =>
    candidateFor({ id: "", mode: "duel", members, query: text, metadata: {}, queuedAt: 0, order: 0 }, rules);
  return queryAccepts(
    ticket([{ id: "ada", properties: {} }], query),
    ticket([{ id: "bob", properties }, ...party], ""),
    level * 1000,
  );
}

test.each([
  ["", {}, true],
  [" * ", {}, true],
  ["region:eu", { region: "eu" }, true],
  ["region:eu", { region: "EU" }, false],
  ["region:eu", { region: ["us", "eu"] }, true],
  ["region:eu", {}, false],
  ["tag:(z|i)", { tag: [..."abcdefghi"] }, true],
  ["tag:(z|y)", { tag: [..."abcdefghi"] }, false],
  ["-region:eu", {}, true],
  ["-region:eu", { region: ["eu"] }, false],
  ['map:"two words"', { map: "two words" }, true],
  ['map:"say \\"hi\\""', { map: 'say "hi"' }, true],
  ['map:(a | "b c"|d)', { map: "b c" }, true],
  ["map:(a|b)", { map: "c" }, false],
  ["skill:>=5\tskill:<=5\r\n", { skill: 5 }, true],
  ["skill:>5", { skill: 5 }, false],
  ["skill:<-2.5e1", { skill: -26 }, true],
  ["skill:>=1000", { skill: "1200" }, true],
  ["skill:>=0", { skill: "" }, false],
  ["skill:>=0", { skill: true }, false],
  ["level:5", { level: 5 }, true],
  ["level:5.0", { level: 5 }, true],
  ["level:5", { level: "5" }, true],
  ["version:1.10", { version: "1.1" }, false],
  ["ranked:true", { ranked: true }, true],
  ["properties.region:eu", { region: "eu" }, true],
  ["mode:duel", {}, true],
  ["mode:duel", { mode: "ranked" }, false],
  ["-player_id:bob", { player_id: "not bob" }, false],
  ["-constructor:x -__proto__:x -toString:>0", {}, true],
  ["__proto__:x", JSON.parse('{"__proto__":"x"}'), true],
  ["地域:東京", { 地域: "東京" }, true],
])("%j against %j is %s", (query, properties, expected) => {
  expect(lets(query, properties)).toBe(expected);
});

test("a party's numbers are the mean over those who gave them, and the rest is the leader's", () => {
  const party = [
    { id: "cy", properties: { skill: 1400, region: "us" } },
    { id: "di", properties: {} },
  ];
  expect(lets("skill:1200 region:eu", { skill: 1000, region: "eu" }, { party })).toBe(true);
  expect(lets("-player_id:di", {}, { party })).toBe(false);
});

test("waiting moves a bound by 0.5% a level, or by the queue's step, after its delay and up to its max", () => {
  expect([9, 10].map((level) => lets("skill:<=1000", { skill: 1050 }, { level }))).toEqual([false, true]);
  const expansion = { skill: { step: 10, max: 50, afterSeconds: 5 } };
  expect([9, 10].map((level) => lets("skill:>=1000", { skill: 950 }, { level, expansion }))).toEqual([false, true]);
  expect(lets("skill:>=1000", { skill: 949 }, { level: 999, expansion })).toBe(false);
});

test("waiting drops an exact term only where the queue says so, and never one with a sign", () => {
  const expansion = { region: { dropAfterSeconds: 5 } };
  expect([4, 5].map((level) => lets("region:eu", { region: "us" }, { level, expansion }))).toEqual([false, true]);
  for (const query of ["+region:eu", "-region:us", "+skill:>=1001", "-skill:>=1000", "map:a"]) {
    expect(lets(query, { region: "us", skill: 1000 }, { level: 999, expansion })).toBe(false);
  }
});

test.each([
  ["region", 7, '":"'],
  ["region:", 8, "a value"],
  [":eu", 1, "a property name"],
  ["a:b skill:>=high", 13, "a number"],
  ["skill:=5", 7, "a value"],
  ['map:"open', 5, "closing quote"],
  ["map:(a|b", 9, '"|" or ")"'],
  ["map:(a|)", 8, "a value"],
  ["region:eu^2", 10, "a space"],
  ["region:eu|us", 10, "a space"],
  ["region:*", 8, "a value"],
  ["+-a:b", 2, "a property name"],
  ["a:b ".repeat(129), 513, "128 terms"],
  [`a:${"b".repeat(4095)}`, 4097, "4096 characters"],
])("%.20s is refused at position %d, expecting %s", (query, position, expected) => {
  expect(() => parseQuery(query)).toThrow(
    expect.objectContaining({
      code: "invalid_query",
      details: { position },
      message: expect.stringContaining(expected),
    }),
  );
});
