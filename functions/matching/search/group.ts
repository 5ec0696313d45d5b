import { type Candidate, queryAccepts } from "../candidate.ts";
import { BitmapIndex } from "../index/bitmap-index.ts";
import { Demands, HIGHEST_ACCEPTED, LOWEST_ACCEPTED } from "../index/demands.ts";
import { bitsFrom, bitsUpTo, NO_ROW } from "../index/row-set.ts";
import { type SortedPool, unindexedRules } from "../index/sorted-pool.ts";
import { lowerBound } from "../index/sorting.ts";
import type { Goal, Rule, Shortage, Tracker } from "../rule.ts";
import type { Rulebook } from "../rulebook.ts";
import { COST, type Meter } from "./budget.ts";
import { type Classes, classesIn } from "./classes.ts";

export const UP = 1;
export const DOWN = -1;
export type Direction = typeof UP | typeof DOWN;

/** In a subpool this large, a walk that finds nobody among the nearest rows goes on through the bitmap index. */
const INDEXED_FROM = 256;
const NEAREST_ROWS = 12;

/** A tracker, and what tells its classes. */
export type Follower = Pick<Rule, "classOf"> & { tracker: Tracker };

/**
 * The tickets that a search has gathered so far, as a stack of rows. A member is taken from the pool, and put back when
 * the search backs out. To join, a row must get past two tests: `admits`, which is cheap, and then each tracker.
 */
export class Group {
  readonly rows: number[] = [];
  readonly tickets: Candidate[] = [];
  players = 0;
  /** Classes that the search has no use for just now. */
  excluded = 0;
  /** If set, the only rows that it has a use for. */
  only: readonly number[] | undefined;
  /** What the pool is shortest of, if anything. */
  readonly shortage: Shortage | undefined;
  readonly classes: Classes;
  readonly #pool: SortedPool;
  readonly #meter: Meter;
  readonly #demands: Demands;
  readonly #trackers: Tracker[];
  readonly #creditor: Tracker | undefined;
  readonly #unindexedRules: Rule[];
  /** For each size that the group has had, the classes that a tracker refused it, and so would refuse a larger one. */
  readonly #refused = [0];
  #slowCost = 0;
  #goal!: Goal;
  #index: BitmapIndex | undefined;

  constructor(pool: SortedPool, rulebook: Rulebook, followers: Follower[], meter: Meter) {
    this.#pool = pool;
    this.#meter = meter;
    this.#demands = new Demands(pool.columns, Math.min(rulebook.queue.maxPlayers, pool.tickets.length));
    this.#trackers = followers.map(({ tracker }) => tracker);
    this.#creditor = this.#trackers.find(({ owed }) => owed);
    this.#unindexedRules = unindexedRules(rulebook);
    const matchesFrom = ({ supply, neededFor }: Shortage): number => supply / neededFor(rulebook.shapes.full);
    this.shortage = this.#trackers
      .flatMap((tracker) => tracker.shortage?.() ?? [])
      .sort((a, b) => matchesFrom(a) - matchesFrom(b))[0];
    this.classes = classesIn(pool, followers, this.shortage);
  }

  /** Begins a search. The group must be empty. */
  start(goal: Goal): void {
    this.#goal = goal;
    this.#refused[0] = 0;
    for (const tracker of this.#trackers) tracker.start?.(goal);
  }

  /** Whether a row and every member accept each other, and nothing is known against its class. */
  admits(row: number): boolean {
    const { rows } = this;
    if ((this.classes.ofRow[row]! & (this.#refused[rows.length]! | this.excluded)) !== 0) return false;
    if (!this.#demands.areMetBy(row)) return false;
    const slowCost = this.#slowCost + rows.length * this.#pool.columns.slowCost[row]!;
    if (slowCost === 0) return true;
    this.#meter.steps += slowCost;
    return this.#suitsEachMember(this.#pool.tickets[row]!);
  }

  /** Adds a free row that the group admits, unless a tracker refuses it. */
  add(row: number): boolean {
    const { rows } = this;
    const trackers = this.#trackers;
    const pool = this.#pool;
    this.#meter.steps += COST.member + COST.tracker * trackers.length;
    pool.take(row);
    for (let index = 0; index < trackers.length; index++) {
      if (trackers[index]!.push(row)) continue;
      this.#refused[rows.length]! |= this.classes.ofRow[row]! & this.classes.ofRule[index]!;
      while (--index >= 0) trackers[index]!.pop(row);
      pool.putBack(row);
      return false;
    }
    this.#refused[rows.length + 1] = this.#refused[rows.length]!;
    rows.push(row);
    this.tickets.push(pool.tickets[row]!);
    this.#demands.push(row);
    this.players += pool.sizes[row]!;
    this.#slowCost += pool.columns.slowCost[row]!;
    return true;
  }

  /** Takes out the last member, and puts it back in the pool. */
  pop(): void {
    const row = this.rows.pop()!;
    this.tickets.pop();
    const pool = this.#pool;
    for (let index = this.#trackers.length - 1; index >= 0; index--) this.#trackers[index]!.pop(row);
    this.#demands.pop();
    this.players -= pool.sizes[row]!;
    this.#slowCost -= pool.columns.slowCost[row]!;
    pool.putBack(row);
  }

  /** Rows of which some rule says that the group must take one more. */
  owed(): readonly number[] | undefined {
    return this.#creditor?.owed?.();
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
      if (this.admits(row)) return row;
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
    this.start(goal);
    this.excluded = 0;
    if (!this.add(anchor)) return rows;
    gather(this.#pool.positions ? anchor + 1 : 0, UP);
    if (this.#pool.positions) gather(anchor - 1, DOWN);
    this.pop();
    this.#meter.steps += COST.check * rows.length;
    return rows;
  }

  #seekAmong(rows: readonly number[], start: number, direction: Direction, until: number): number {
    const first = direction === UP ? lowerBound(rows, start) : lowerBound(rows, start + 1) - 1;
    for (let index = first; index >= 0 && index < rows.length && ++this.#meter.steps <= until; index += direction) {
      const row = rows[index]!;
      if (this.#isPast(row, direction)) break;
      if (this.#pool.free.has(row) && this.admits(row)) return row;
    }
    return NO_ROW;
  }

  /** `seek` through the bitmap index, which costs more to begin and far less for each row. */
  #seekByIndex(start: number, direction: Direction, until: number): number {
    const { free, tickets, columns } = this.#pool;
    const meter = this.#meter;
    const up = direction === UP;
    this.#index ??= new BitmapIndex(columns, this.classes.ofRow);
    const bitmaps = this.#index.bitmapsFor(this.#demands, this.#refused[this.rows.length]! | this.excluded);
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
        if (this.admits((word << 5) | place)) return (word << 5) | place;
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
    const { bounds, at } = this.#demands;
    return direction === UP ? skill > bounds[at + HIGHEST_ACCEPTED]! : skill < bounds[at + LOWEST_ACCEPTED]!;
  }

  #suitsEachMember(newcomer: Candidate): boolean {
    const { now } = this.#pool;
    return this.tickets.every((member) => {
      if (!queryAccepts(member, newcomer, now) || !queryAccepts(newcomer, member, now)) return false;
      return this.#unindexedRules.every((rule) => rule.pair!(member, newcomer, this.#goal));
    });
  }
}
