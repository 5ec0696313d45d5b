import type { Candidate } from "../candidate.ts";
import { leewayFor, type Turns } from "./turns.ts";

/**
 * `deal` for its commonest case: two teams of one size, which no rule tests. A split is a mask with
 * a bit for each ticket on the first team. That team has the first ticket, and so the largest party.
 */
export function fairestHalves(turns: Turns, teamSize: number): Candidate[][] | undefined {
  const { tickets, sizes, values } = turns;
  const leeway = sizes[0] === 1 ? 0 : leewayFor(turns);
  const half = values.reduce((sum, value) => sum + value) / 2;
  let best = 0;
  let bestCost = Infinity;

  function fill(from: number, places: number, total: number, mask: number): void {
    if (places > 0) {
      for (let turn = from; turn < sizes.length; turn++)
        if (sizes[turn]! <= places) fill(turn + 1, places - sizes[turn]!, total + values[turn]!, mask | (1 << turn));
      return;
    }
    const firstOfRest = 31 - Math.clz32(~mask & (mask + 1));
    const cost = (2 * Math.abs(total - half)) / teamSize + leeway * (sizes[0]! - sizes[firstOfRest]!);
    if (best !== 0 && !(cost < bestCost)) return;
    best = mask;
    bestCost = cost;
  }

  if (sizes[0]! <= teamSize) fill(1, teamSize - sizes[0]!, values[0]!, 1);
  if (best === 0) return undefined;
  const teams: Candidate[][] = [[], []];
  for (let turn = 0; turn < tickets.length; turn++) teams[(best >> turn) & 1 ? 0 : 1]!.push(tickets[turn]!);
  return teams;
}
