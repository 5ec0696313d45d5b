import { BitmapIndex } from "../index/bitmap-index.ts";
import { HIGHEST_ACCEPTED, LOWEST_ACCEPTED } from "../index/demands.ts";
import { bitsFrom, bitsUpTo, NO_ROW } from "../index/row-set.ts";
import type { SortedPool } from "../index/sorted-pool.ts";
import { lowerBound } from "../index/sorting.ts";
import type { Goal } from "../rule.ts";
import { COST, type Meter } from "./budget.ts";
import type { Group } from "./group.ts";

export const UP = 1;
export const DOWN = -1;
type Direction = typeof UP | typeof DOWN;

/** In a subpool this large, a walk that finds nobody among the nearest rows goes on through the bitmap index. */
const INDEXED_FROM = 256;
const NEAREST_ROWS = 12;

/** Goes along a pool's free rows to find who could join a group next. */
export class Walk {
  /** If set, the only rows to look at. */
  only: readonly number[] | undefined;
  readonly #pool: SortedPool;
  readonly #group: Group;
  readonly #meter: Meter;
  #index: BitmapIndex | undefined;

  constructor(pool: SortedPool, group: Group, meter: Meter) {
    this.#pool = pool;
    this.#group = group;
    this.#meter = meter;
  }

  /** The first free row that the group admits, going from `start` on. NO_ROW also once the meter passes `until`. */
  seek(start: number, direction: Direction, until: number): number {
    if (this.only) return this.#seekAmong(this.only, start, direction, until);
    const { free, tickets } = this.#pool;
    const meter = this.#meter;
    let rowsLeft = tickets.length > INDEXED_FROM ? NEAREST_ROWS : tickets.length;
    for (let row = start; ; row += direction) {
      row = direction === UP ? free.next(row) : free.previous(row);
      meter.steps += COST.row;
      if (row === NO_ROW || this.#isPast(row, direction) || meter.steps > until) return NO_ROW;
      if (rowsLeft-- === 0) return this.#seekByIndex(row, direction, until);
      if (this.#group.admits(row)) return row;
    }
  }

  /** The first `most` rows that an anchor admits, in each direction that a search would walk. */
  rowsThatSuit(anchor: number, goal: Goal, most: number, until: number): number[] {
    const rows: number[] = [];
    const gather = (start: number, direction: Direction): void => {
      for (let row = start, count = 0; count < most; count++, row += direction) {
        row = this.seek(row, direction, until);
        if (row === NO_ROW) return;
        rows.push(row);
      }
    };
    this.#group.start(goal);
    if (!this.#group.add(anchor)) return rows;
    gather(this.#pool.positions ? anchor + 1 : 0, UP);
    if (this.#pool.positions) gather(anchor - 1, DOWN);
    this.#group.pop();
    this.#meter.steps += COST.check * rows.length;
    return rows;
  }

  #seekAmong(rows: readonly number[], start: number, direction: Direction, until: number): number {
    const first = direction === UP ? lowerBound(rows, start) : lowerBound(rows, start + 1) - 1;
    for (let index = first; index >= 0 && index < rows.length && ++this.#meter.steps <= until; index += direction) {
      const row = rows[index]!;
      if (this.#isPast(row, direction)) break;
      if (this.#pool.free.has(row) && this.#group.admits(row)) return row;
    }
    return NO_ROW;
  }

  /** `seek` through the bitmap index, which costs more to begin and far less for each row. */
  #seekByIndex(start: number, direction: Direction, until: number): number {
    const { free, tickets, columns } = this.#pool;
    const meter = this.#meter;
    const up = direction === UP;
    this.#index ??= new BitmapIndex(columns, this.#group.classes.ofRow);
    const bitmaps = this.#index.bitmapsFor(this.#group.demands, this.#group.barred);
    meter.steps += COST.bitmaps;
    let ahead = up ? bitsFrom(start) : bitsUpTo(start);
    for (let word = start >> 5; word >= 0 && word < free.words.length; word += direction) {
      ahead &= free.words[word]!;
      for (let each = 0; each < bitmaps.length && ahead !== 0; each++) ahead &= bitmaps[each]![word]!;
      while (ahead !== 0) {
        const place = 31 - Math.clz32(up ? ahead & -ahead : ahead);
        ahead ^= 1 << place;
        meter.steps += COST.row;
        if (meter.steps > until) return NO_ROW;
        if (this.#group.admits((word << 5) | place)) return (word << 5) | place;
      }
      const farEnd = Math.min(tickets.length - 1, (word << 5) | (up ? 31 : 0));
      meter.steps += COST.word;
      if (meter.steps > until || this.#isPast(farEnd, direction)) break;
      ahead = -1;
    }
    return NO_ROW;
  }

  /** Whether a walk by skill has left the group's range. That need not hold the anchor, so only the bound ahead counts. */
  #isPast(row: number, direction: Direction): boolean {
    if (!this.#pool.isBySkill) return false;
    const skill = this.#pool.positions![row]!;
    const { bounds, at } = this.#group.demands;
    return direction === UP ? skill > bounds[at + HIGHEST_ACCEPTED]! : skill < bounds[at + LOWEST_ACCEPTED]!;
  }
}
