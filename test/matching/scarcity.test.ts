import { expect, test } from "vitest";
import { candidateFor } from "../../functions/matching/candidate.ts";
import { allAtOnce, findMatches } from "../../functions/matching/engine.ts";
import { queuesOf } from "../../functions/simulator/configuration.ts";
import { matchableOf, ticketLine } from "../../functions/simulator/ticket-lines.ts";
import { judge } from "../bench/referee.ts";
import { SCARCE, scarcePool, steadyTraffic } from "../bench/scarce-pools.ts";
import { replay } from "../support/simulation.ts";

test.each(Object.keys(SCARCE))("one tick makes nine in ten of the matches that the pool %s allows", (mode) => {
  const { queue, pool, possible } = scarcePool(mode, 10_000);
  const rulebook = queuesOf({ queues: [queue] }).queues.get(mode);
  const tickets = pool.map((line, order) => candidateFor(matchableOf(ticketLine.parse(line), order, 0), rulebook));
  const matches = allAtOnce(findMatches(tickets, rulebook, 0)).map(({ teams }) =>
    teams.map((team) => team.flatMap(({ players }) => players)),
  );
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
