import { HIGHEST, LOWEST } from "../index/columns.ts";
import { Demands } from "../index/demands.ts";
import { NO_ROW } from "../index/row-set.ts";
import type { SortedPool } from "../index/sorted-pool.ts";
import { COST, type Meter } from "./budget.ts";

/** Counts who could be in a match with one row, by the columns alone. That costs far less than gathering them in vain. */
export class Headcount {
  readonly #pool: SortedPool;
  readonly #meter: Meter;
  readonly #demands: Demands;
  readonly #counted: number[] = [];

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

  /** In a pool by skill: whether a match around the anchor might have this many players. */
  reaches(anchor: number, enough: number): boolean {
    this.#counted.length = 0;
    this.#demands.push(anchor);
    const below = this.#countBelow(anchor, enough);
    const reaches = below >= enough || this.#countAbove(anchor, below, enough) >= enough;
    this.#demands.pop();
    return reaches;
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

  /** Goes up the ladder, and drops from the count those who would not accept a player as high as it has come. */
  #countAbove(anchor: number, playersBelow: number, enough: number): number {
    const pool = this.#pool;
    const highest = pool.skillBound(anchor, HIGHEST);
    let players = playersBelow;
    for (let row = pool.free.next(anchor + 1); row !== NO_ROW; row = pool.free.next(row + 1)) {
      const skill = pool.positions![row]!;
      if (skill > highest) break;
      players += this.#count(row);
      if (players >= enough) players -= this.#dropAllShortOf(skill);
      if (players >= enough) break;
    }
    return players;
  }

  #count(row: number): number {
    this.#meter.steps += COST.row;
    if (!this.#demands.areMetBy(row)) return 0;
    this.#counted.push(row);
    return this.#pool.sizes[row]!;
  }

  #dropAllShortOf(skill: number): number {
    const counted = this.#counted;
    let [kept, dropped] = [0, 0];
    this.#meter.steps += counted.length;
    for (const row of counted) {
      if (this.#pool.skillBound(row, HIGHEST) >= skill) counted[kept++] = row;
      else dropped += this.#pool.sizes[row]!;
    }
    counted.length = kept;
    return dropped;
  }
}
