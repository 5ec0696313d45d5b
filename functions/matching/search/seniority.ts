import type { Found, Search } from "./search.ts";

/** A part's matches so far, and which of them each rung is in. */
export interface Draft {
  search: Search;
  matches: Found[];
  matchAt: Int32Array;
}

const MOST_MATCHES_TRIED = 8;

export function record(draft: Draft, found: Found, index = draft.matches.length): void {
  const { ladder } = draft.search;
  draft.matches[index] = found;
  for (const rung of found.rungs) {
    if (!ladder.taken[rung]) ladder.take(rung);
    draft.matchAt[rung] = index;
  }
}

export function spreadOf({ search }: Draft, { rungs }: Found): number {
  let lowest = rungs[0]!;
  let highest = lowest;
  for (const rung of rungs) {
    if (rung < lowest) lowest = rung;
    if (rung > highest) highest = rung;
  }
  return search.ladder.skillAt(highest) - search.ladder.skillAt(lowest);
}

/** The same match with `rung` in it, at the cost of newer tickets only. */
function reformed({ search }: Draft, match: Found, rung: number): Found | undefined {
  const { ladder } = search;
  const orderAt = (other: number): number => ladder.tickets[other]!.order;
  const distance = (other: number): number => Math.abs(ladder.skillAt(other) - ladder.skillAt(rung));
  const newer = match.rungs.filter((other) => orderAt(other) > orderAt(rung));
  search.meter.steps += 10 * match.rungs.length;
  if (newer.length === 0) return undefined;
  newer.sort((a, b) => distance(a) - distance(b) || orderAt(a) - orderAt(b));
  return search.among([rung, ...match.rungs.filter((other) => orderAt(other) <= orderAt(rung))], newer);
}

/**
 * Puts a left-out ticket in the place of newer ones in the nearest match that allows it, unless that would widen the
 * match's spread of skill by more than `allowance`. Returns the widening.
 */
export function takeNewerPlace(draft: Draft, rung: number, allowance: number): number {
  const { search } = draft;
  const { ladder } = search;
  const skill = ladder.skillAt(rung);
  const [lowest, highest] = ladder.acceptedSkills(rung);
  const tried = new Set<number>();
  const mostTried = ladder.rules.queue.maxPlayers === 2 ? Infinity : MOST_MATCHES_TRIED;
  let [below, above] = [rung - 1, rung + 1];
  while (tried.size < mostTried) {
    const down = below >= 0 && ladder.skillAt(below) >= lowest;
    const up = above < ladder.tickets.length && ladder.skillAt(above) <= highest;
    if (!down && !up) break;
    const other = down && (!up || skill - ladder.skillAt(below) <= ladder.skillAt(above) - skill) ? below-- : above++;
    search.meter.steps += 2;
    const index = draft.matchAt[other]!;
    if (!ladder.taken[other] || !search.suits(rung, other) || tried.has(index)) continue;
    tried.add(index);
    const old = draft.matches[index]!;
    const found = reformed(draft, old, rung);
    if (!found) continue;
    const widening = spreadOf(draft, found) - spreadOf(draft, old);
    if (widening > allowance) return 0;
    for (const displaced of old.rungs) if (!found.rungs.includes(displaced)) ladder.putBack(displaced);
    record(draft, found, index);
    return widening;
  }
  return 0;
}
