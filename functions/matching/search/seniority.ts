// Skill decides who meets whom, and then age decides who is left out.
import { HIGHEST, LOWEST } from "../index/columns.ts";
import type { Rulebook } from "../rulebook.ts";
import { COST, type Meter } from "./budget.ts";
import type { Found } from "./search.ts";
import { IN_NO_MATCH, type SubpoolMatches } from "./subpool-matches.ts";

/** A duel is tried against every match in reach, which is cheap. Any other tries this many. */
const MOST_MATCHES_TRIED = 8;

/** A match's highest skill less its lowest. Rows are in order of skill. */
export function spreadOf({ search }: SubpoolMatches, { rows }: Found): number {
  let lowest = rows[0]!;
  let highest = lowest;
  for (const row of rows) {
    if (row < lowest) lowest = row;
    if (row > highest) highest = row;
  }
  return search.pool.positions![highest]! - search.pool.positions![lowest]!;
}

/** The same match with `row` in it, at the cost of newer tickets only. */
function reformed(
  matches: SubpoolMatches,
  index: number,
  row: number,
  { shapes }: Rulebook,
  meter: Meter,
): Found | undefined {
  const { search } = matches;
  const { tickets, positions, now } = search.pool;
  const match = matches.found[index]!;
  const orderAt = (other: number): number => tickets[other]!.order;
  const distance = (other: number): number => Math.abs(positions![other]! - positions![row]!);
  const newer = match.rows.filter((other) => orderAt(other) > orderAt(row));
  if (newer.length === 0) return undefined;
  const kept = [row, ...match.rows.filter((other) => orderAt(other) <= orderAt(row))];
  // Whoever is kept must suit the row, and most matches fail on that.
  if (!search.group.allSuit(kept)) return undefined;
  newer.sort((a, b) => distance(a) - distance(b) || orderAt(a) - orderAt(b));
  const waited = search.pool.waitedBy([row, ...match.rows]);
  matches.release(match);
  const found = search.among(kept, newer, { now, waited, shape: shapes.full, meter });
  matches.record(match, index);
  return found;
}

/**
 * Puts a left-out ticket in the place of newer ones in the nearest match that allows it, unless that would widen the
 * match's spread of skill by more than `allowance`. Returns the widening.
 */
export function takeNewerPlace(
  matches: SubpoolMatches,
  row: number,
  allowance: number,
  rulebook: Rulebook,
  meter: Meter,
): number {
  const { pool, group } = matches.search;
  const skills = pool.positions!;
  const { ranges } = pool.columns;
  const [lowest, highest] = [ranges[pool.skillRangeOf(row) + LOWEST]!, ranges[pool.skillRangeOf(row) + HIGHEST]!];
  const tried = new Set<number>();
  const mostTried = rulebook.queue.maxPlayers === 2 ? Infinity : MOST_MATCHES_TRIED;
  let [below, above] = [row - 1, row + 1];
  while (tried.size < mostTried) {
    const canGoDown = below >= 0 && skills[below]! >= lowest;
    const canGoUp = above < skills.length && skills[above]! <= highest;
    if (!canGoDown && !canGoUp) break;
    const goesDown = canGoDown && (!canGoUp || skills[row]! - skills[below]! <= skills[above]! - skills[row]!);
    const other = goesDown ? below-- : above++;
    const index = matches.indexOf[other]!;
    meter.steps += COST.row;
    if (index === IN_NO_MATCH || tried.has(index) || !group.allSuit([row, other])) continue;
    tried.add(index);
    const old = matches.found[index]!;
    meter.steps += COST.check * old.rows.length;
    const found = reformed(matches, index, row, rulebook, meter);
    if (!found) continue;
    const widening = spreadOf(matches, found) - spreadOf(matches, old);
    if (widening > allowance) return 0;
    matches.release(old);
    matches.record(found, index);
    return widening;
  }
  return 0;
}
