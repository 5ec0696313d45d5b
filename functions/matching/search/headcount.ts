import { HIGHEST, LOWEST } from "../index/columns.ts";
import { Demands } from "../index/demands.ts";
import { NO_ROW } from "../index/row-set.ts";
import type { SortedPool } from "../index/sorted-pool.ts";
import { upperBound } from "../index/sorting.ts";
import { COST, type Meter } from "./budget.ts";

function runningTotals(sizes: Uint8Array): Int32Array {
  const totals = new Int32Array(sizes);
  for (let row = 1; row < totals.length; row++) totals[row]! += totals[row - 1]!;
  return totals;
}

/** Counts who could be in a match with one row, by the columns alone. That costs far less than gathering them in vain. */
export class Headcount {
  readonly #pool: SortedPool;
  readonly #meter: Meter;
  readonly #demands: Demands;
  readonly #counted: number[] = [];
  /** The players in each row and those before it, free or not. */
  #playersUpTo: Int32Array | undefined;

  constructor(pool: SortedPool, meter: Meter) {
    this.#pool = pool;
    this.#meter = meter;
    this.#demands = new Demands(pool.columns, 1);
  }

  /** Whether two rows accept each other. */
  suits(row: number, other: number): boolean {
    this.#demands.push(row);
    const suits = this.#demands.areMetBy(other);
    this.#demands.pop();
    return suits;
  }

  /** Those of `others` that do not suit a row. */
  misfits(row: number, others: readonly number[]): number[] {
    this.#demands.push(row);
    const misfits = others.filter((other) => !this.#demands.areMetBy(other));
    this.#demands.pop();
    return misfits;
  }

  /** Whether a row could take the place of all those in a match whom it does not suit, these being newer and few enough. */
  couldJoin(row: number, match: readonly number[]): boolean {
    const { sizes, ageRank } = this.#pool;
    let placesLeft = sizes[row]!;
    this.#demands.push(row);
    for (let index = 0; index < match.length && placesLeft >= 0; index++) {
      const other = match[index]!;
      if (!this.#demands.areMetBy(other)) placesLeft -= ageRank[other]! > ageRank[row]! ? sizes[other]! : Infinity;
    }
    this.#demands.pop();
    return placesLeft >= 0;
  }

  /**
   * In a pool by skill: the least skill that a match around the anchor must go up to, to have this many players.
   * Undefined if no match can have so many.
   */
  ceilingFor(anchor: number, enough: number): number | undefined {
    this.#counted.length = 0;
    this.#demands.push(anchor);
    const below = this.#countBelow(anchor, enough);
    const ceiling = below >= enough ? this.#pool.positions![anchor] : this.#climb(anchor, below, enough);
    this.#demands.pop();
    return ceiling;
  }

  #countBelow(anchor: number, enough: number): number {
    const pool = this.#pool;
    const lowest = pool.skillBound(anchor, LOWEST);
    let players = pool.sizes[anchor]!;
    for (let row = pool.free.previous(anchor - 1); row !== NO_ROW; row = pool.free.previous(row - 1)) {
      if (players >= enough || pool.positions![row]! < lowest) break;
      players += this.#count(row);
    }
    return players;
  }

  /** Goes up in skill, and drops from the count those who would not accept a player as high as it has come. */
  #climb(anchor: number, playersBelow: number, enough: number): number | undefined {
    const pool = this.#pool;
    const farthest = upperBound(pool.positions!, pool.skillBound(anchor, HIGHEST)) - 1;
    this.#playersUpTo ??= runningTotals(pool.sizes);
    if (farthest <= anchor || playersBelow + this.#playersUpTo[farthest]! - this.#playersUpTo[anchor]! < enough)
      return undefined;
    let players = playersBelow;
    for (let row = pool.free.next(anchor + 1); row !== NO_ROW && row <= farthest; row = pool.free.next(row + 1)) {
      players += this.#count(row);
      if (players >= enough) players -= this.#dropAllShortOf(pool.positions![row]!);
      if (players >= enough) return pool.positions![row];
    }
    return undefined;
  }

  #count(row: number): number {
    this.#meter.steps += COST.row;
    if (!this.#demands.areMetBy(row)) return 0;
    this.#counted.push(row);
    return this.#pool.sizes[row]!;
  }

  #dropAllShortOf(skill: number): number {
    const counted = this.#counted;
    let kept = 0;
    let dropped = 0;
    this.#meter.steps += counted.length;
    for (const row of counted) {
      if (this.#pool.skillBound(row, HIGHEST) >= skill) counted[kept++] = row;
      else dropped += this.#pool.sizes[row]!;
    }
    counted.length = kept;
    return dropped;
  }
}
