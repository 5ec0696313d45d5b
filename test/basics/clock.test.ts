import * as fc from "fast-check";
import { expect, test } from "vitest";
import { isoTime } from "../../functions/basics/clock.ts";

test("Times are written as toISOString writes them", async () => {
  const property = fc.property(fc.integer({ min: 0, max: Date.UTC(9999, 0) }), (ms) => {
    expect(isoTime(ms)).toBe(new Date(ms).toISOString());
  });
  await fc.assert(property, { seed: 6, numRuns: 1000 });
});
