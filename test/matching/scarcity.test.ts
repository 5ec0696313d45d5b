import { expect, test } from "vitest";
import { judge } from "../bench/referee.ts";
import { SCARCE, scarcePool, steadyTraffic } from "../bench/scarce-pools.ts";
import { oneTick } from "../support/one-tick.ts";
import { replay } from "../support/simulation.ts";

test.each(Object.keys(SCARCE))("one tick makes nine in ten of the matches that the pool %s allows", (mode) => {
  const { queue, pool, possible } = scarcePool(mode, 10_000);
  const matches = oneTick(queue, pool);
  expect(matches.length / possible).toBeGreaterThanOrEqual(0.9);
  expect(judge(queue, pool, matches).faults).toEqual([]);
});

test.each(["healers", "trios", "stacks"])(
  "at 100 tickets a second, %s play 95% of the possible matches",
  async (mode) => {
    const { queue, lines, possible } = steadyTraffic(mode, 100, 90);
    const { overall } = await replay({ queues: [queue] }, lines);
    expect(overall.matches / possible).toBeGreaterThanOrEqual(0.95);
  },
);
