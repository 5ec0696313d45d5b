import { expect, test } from "vitest";
import { parseJsonc } from "../../functions/cli/jsonc.ts";

test("A __proto__ key is a key like any other, as it is for JSON.parse", () => {
  const value = parseJsonc('{ "__proto__": { "shards": 8 } }', "it");
  expect(Object.entries(value)).toEqual([["__proto__", { shards: 8 }]]);
  expect(Object.getPrototypeOf(value)).toBe(Object.prototype);
});

test.each([
  ["nothing in it", "", "line 1: value expected"],
  ["a trailing comma", "[\n  1,\n]", "line 3: value expected"],
  ["a missing comma, and CRLF", '{\r\n  "a": 1\r\n  "b": 2\r\n}', "line 3: comma expected"],
  ["a second value", "{}\n{}", "line 2: end of file expected"],
])("A file with %s is refused, naming the line and the cause", (_, text, message) => {
  expect(() => parseJsonc(text, "game.json")).toThrow(`game.json is not valid JSON at ${message}.`);
});
