import type { SortedPool } from "../index/sorted-pool.ts";
import { bySize, type Rule, type Shortage } from "../rule.ts";

/** Classes that are the search's own: rows that do and do not provide what is short, and rows with costly queries. */
export const PROVIDER = 1;
export const NOT_PROVIDER = 2;
export const COSTLY = 4;
const FIRST_RULE_BIT = 8;
const LAST_BIT = 2 ** 30;

/**
 * Tickets that are alike to some rule, such as all trios or all healers, as a bit for each class. When a rule refuses
 * one, the walk passes over its whole class. The bits go to the classes met first; rarer ones are refused one by one.
 */
export interface Classes {
  ofRow: Int32Array;
  /** For each of the rules, the bits that are its classes. */
  ofRule: number[];
  /** The rules' classes, less any that every row is in. */
  telling: number;
}

/** Sizes are in a column, which is far quicker to read than tickets. */
function markSizes({ sizes, freeBySize }: SortedPool, ofRow: Int32Array, bits: number[]): number {
  const bitOf = freeBySize.map((count) => (count > 0 && bits.pop()) || 0);
  for (let row = 0; row < sizes.length; row++) ofRow[row]! |= bitOf[sizes[row]!]!;
  return bitOf.reduce((all, bit) => all | bit);
}

function markRule(pool: SortedPool, classOf: NonNullable<Rule["classOf"]>, ofRow: Int32Array, bits: number[]): number {
  if (classOf === bySize) return markSizes(pool, ofRow, bits);
  const bitOf = new Map<string | number, number>();
  for (const row of pool.byAge) {
    const name = classOf(pool.tickets[row]!, pool.now);
    if (bits.length > 0 && !bitOf.has(name)) bitOf.set(name, bits.pop()!);
    ofRow[row]! |= bitOf.get(name) ?? 0;
  }
  return [...bitOf.values()].reduce((all, bit) => all | bit, 0);
}

/** Whether every rule that follows the search has two rows in one class. */
export const areAlike = ({ ofRow, ofRule }: Classes, a: number, b: number): boolean =>
  ofRule.every((bits) => (ofRow[a]! & ofRow[b]! & bits) !== 0);

export function classesIn(pool: SortedPool, rules: Pick<Rule, "classOf">[], shortage: Shortage | undefined): Classes {
  const { slowCost } = pool.columns;
  const ofRow = new Int32Array(slowCost.length);
  const spare: number[] = [];
  for (let bit = LAST_BIT; bit >= FIRST_RULE_BIT; bit /= 2) spare.push(bit);
  const ofRule = rules.map(({ classOf }, index) => {
    // Each rule leaves a fair share for those after it.
    const share = spare.splice(-Math.ceil(spare.length / rules.slice(index).filter((rule) => rule.classOf).length));
    const bits = classOf ? markRule(pool, classOf, ofRow, share) : 0;
    spare.push(...share);
    return bits;
  });

  let totalCost = 0;
  for (let row = 0; row < slowCost.length; row++) totalCost += slowCost[row]!;
  for (let row = 0; (shortage || totalCost > 0) && row < ofRow.length; row++) {
    if (shortage) ofRow[row]! |= shortage.provides(row) > 0 ? PROVIDER : NOT_PROVIDER;
    if (slowCost[row]! > totalCost / ofRow.length / 2) ofRow[row]! |= COSTLY;
  }
  const telling = ofRule.reduce((all, bits) => (bits & (bits - 1) ? all | bits : all), 0);
  return { ofRow, ofRule, telling };
}
