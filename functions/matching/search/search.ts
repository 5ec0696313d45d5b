import { levelAt } from "../candidate.ts";
import { byPreference } from "../index/ordering.ts";
import { NO_ROW } from "../index/row-set.ts";
import type { SortedPool } from "../index/sorted-pool.ts";
import type { Lineup } from "../lineup.ts";
import type { Goal } from "../rule.ts";
import type { Rulebook } from "../rulebook.ts";
import { stageOf } from "../schedule.ts";
import type { Arranger } from "./arranger.ts";
import { backtrackingBudget, type Meter, retryBudget, SEARCH_BUDGET } from "./budget.ts";
import { COSTLY, NOT_PROVIDER, PROVIDER } from "./classes.ts";
import { followersOf } from "./followers.ts";
import { DOWN, Group, UP } from "./group.ts";
import { Headcount } from "./headcount.ts";
import type { Seating } from "./seating.ts";

export interface Found {
  rows: number[];
  lineup: Lineup;
}

/** How one attempt differs from the usual. */
interface Manner {
  steps?: number;
  /** Classes to pass over. */
  excluded?: number;
  /** Takes no more of what is short than the match needs. */
  rations?: boolean;
  /** Where rows go by age, walks on from the anchor and not from the oldest. */
  onward?: boolean;
}

/** A group with this share of the players needed is worth another try without one of its members. */
const NEAR_MISS = 0.75;
/** For a match of at least this many players, a headcount comes before the search. */
const COUNTED_FROM = 12;
/** Preferences sort all of a subpool up to this size. In a larger one they sort the first that a walk comes to. */
const WHOLLY_SORTED = 256;

/**
 * Looks for a match around one ticket, the anchor. It adds the nearest ticket that the group admits, and then the next,
 * until the match is full. At a dead end it takes the last one out and tries another, for as long as its budget lasts.
 */
export class Search {
  readonly pool: SortedPool;
  readonly group: Group;
  readonly headcount: Headcount;
  readonly arranger: Arranger;
  /** After a search that found nothing: whether it tried everything, so that there is nothing to find. */
  wasThorough = false;
  readonly #rulebook: Rulebook;
  readonly #meter: Meter;
  readonly #seating: Seating | undefined;
  /** Where a match goes by its newest ticket: the stages of the queue's schedules that tickets are at, latest first. */
  readonly #stages: number[] = [];
  #retryStepsLeft: number;

  // The attempt under way.
  #goal!: Goal;
  #manner: Manner = {};
  #best: Found | undefined;
  /** The fewest players that would be an improvement. */
  #fewest = 0;
  #until = 0;
  /** How much of what is short the group still lacks. */
  #lacking = 0;
  /** The members at the first dead end. */
  #deadEnd: number[] | undefined;

  constructor(pool: SortedPool, rulebook: Rulebook, arranger: Arranger, meter: Meter) {
    const { followers, seating } = followersOf(pool, rulebook, arranger, meter);
    this.pool = pool;
    this.group = new Group(pool, rulebook, followers, meter);
    this.headcount = new Headcount(pool, meter);
    this.#rulebook = rulebook;
    this.arranger = arranger;
    this.#meter = meter;
    this.#seating = seating;
    this.#retryStepsLeft = retryBudget(rulebook.queue.maxPlayers);
    if (rulebook.queue.waitOf === "newest")
      this.#stages = [...new Set(pool.columns.waits.map((waited) => stageOf(rulebook.changesAt, waited)))].sort(
        (a, b) => b - a,
      );
  }

  /** The waits that a match around a row is sought at. Where the newest ticket's counts, it may be another's. */
  waitsFor(row: number): number[] {
    const own = this.pool.columns.waits[row]!;
    if (this.#stages.length === 0) return [own];
    const { changesAt } = this.#rulebook;
    const earlier = this.#stages.filter((stage) => stage < stageOf(changesAt, own));
    return [own, ...earlier.map((stage) => changesAt[stage - 1] ?? 0)];
  }

  /** The largest match that holds the anchor. Its tickets are left free, for the caller to take. */
  around(anchor: number, goal: Goal): Found | undefined {
    const { shortage } = this.group;
    const found =
      (this.#rulebook.queue.prefer?.length ? this.#byPreference(anchor, goal) : undefined) ??
      (shortage?.isRationed && goal.shape.isFull ? this.#attempt(anchor, goal, { rations: true }) : undefined) ??
      this.#attempt(anchor, goal, {});
    this.wasThorough = this.#meter.steps <= this.#until;
    return found ?? (this.wasThorough ? undefined : this.#retry(anchor, goal));
  }

  /** A search of a few steps, among the tickets just beyond the anchor whose queries are cheap to test. */
  glance(anchor: number, goal: Goal, steps: number): Found | undefined {
    return this.#attempt(anchor, goal, { steps, excluded: COSTLY, onward: true });
  }

  /** A match of all the free rows in `required` and the earliest that will do of those in `optional`. */
  among(required: number[], optional: number[], goal: Goal): Found | undefined {
    const { group } = this;
    this.#begin(goal, {});
    if (required.every((row) => group.admits(row) && group.add(row))) this.#growFromList(optional, 0);
    return this.#end();
  }

  /** Whether the pool has enough players who suit the anchor, whether or not they suit each other. */
  hasEnoughFor(anchor: number, { shape }: Pick<Goal, "shape">): boolean {
    const { shortage } = this.group;
    if (this.pool.freePlayers < shape.fewest || (shortage && shortage.supply < shortage.neededFor(shape))) return false;
    if (shape.fewest < COUNTED_FROM || !this.pool.isBySkill) return true;
    return this.headcount.reaches(anchor, shape.fewest);
  }

  /** The search gave up before trying everything, and one early pick may be to blame, such as a lone player among duos. */
  #retry(anchor: number, goal: Goal): Found | undefined {
    const { pool, group } = this;
    const suspects = this.#deadEnd?.slice(1) ?? [];
    const isNearMiss =
      suspects.reduce((sum, row) => sum + pool.sizes[row]!, pool.sizes[anchor]!) >= NEAR_MISS * goal.shape.fewest;
    // Where rows go by age the suspects are the older tickets, which have all had their own turn.
    let found =
      !pool.positions && pool.free.next(0) !== anchor ? this.#attempt(anchor, goal, { onward: true }) : undefined;

    let classes = suspects.reduce((all, row) => all | group.classes.ofRow[row]!, 0) & group.classes.telling;
    for (; !found && classes !== 0; classes &= classes - 1)
      found = this.#attempt(anchor, goal, { excluded: classes & -classes });

    for (const suspect of isNearMiss ? suspects : []) {
      if (found || this.#retryStepsLeft <= 0) break;
      const before = this.#meter.steps;
      pool.take(suspect);
      found = this.#attempt(anchor, goal, {});
      pool.putBack(suspect);
      this.#retryStepsLeft -= this.#meter.steps - before;
    }
    return found;
  }

  #byPreference(anchor: number, goal: Goal): Found | undefined {
    const { tickets } = this.pool;
    const most = tickets.length <= WHOLLY_SORTED ? tickets.length : 2 * goal.shape.most;
    const rows = this.group.rowsThatSuit(anchor, goal, most, this.#meter.steps + SEARCH_BUDGET);
    return this.among([anchor], byPreference(rows, tickets, tickets[anchor]!, this.#rulebook.queue), goal);
  }

  #attempt(anchor: number, goal: Goal, manner: Manner): Found | undefined {
    const { group } = this;
    this.#begin(goal, manner);
    if (group.add(anchor)) {
      this.#lacking = group.shortage ? group.shortage.neededFor(goal.shape) - group.shortage.provides(anchor) : 0;
      this.#growFromAnchor();
    }
    return this.#end();
  }

  #begin(goal: Goal, manner: Manner): void {
    this.group.start(goal);
    this.group.excluded = 0;
    this.#goal = goal;
    this.#manner = manner;
    this.#best = this.#deadEnd = undefined;
    this.#fewest = goal.shape.fewest;
    this.#until = this.#meter.steps + (manner.steps ?? SEARCH_BUDGET);
  }

  #end(): Found | undefined {
    while (this.group.rows.length > 0) this.group.pop();
    return this.#best;
  }

  /** While the group lacks something that is short or owed it takes nobody else, so that a hopeless search ends at once. */
  #growFromAnchor(): boolean {
    const { group, pool } = this;
    const { excluded = 0, rations, onward } = this.#manner;
    const anchor = group.rows[0]!;
    const { excluded: excludedBefore, only: onlyBefore } = group;
    group.only = this.#lacking > 0 ? undefined : group.owed();
    group.excluded = excluded | (this.#lacking > 0 ? NOT_PROVIDER : rations ? PROVIDER : 0);
    const isDone = pool.positions ? this.#grow(anchor - 1, anchor + 1) : this.#grow(NO_ROW, onward ? anchor + 1 : 0);
    group.excluded = excludedBefore;
    group.only = onlyBefore;
    return isDone;
  }

  /** Tries each candidate from these two rows outward, the nearer first. Returns true once no match could be larger. */
  #grow(fromBelow: number, fromAbove: number): boolean {
    const { group } = this;
    if (group.players < this.#goal.shape.most) {
      let above = fromAbove === NO_ROW ? NO_ROW : group.seek(fromAbove, UP, this.#until);
      let below = fromBelow === NO_ROW ? NO_ROW : group.seek(fromBelow, DOWN, this.#until);
      while ((below !== NO_ROW || above !== NO_ROW) && this.#meter.steps <= this.#until) {
        if (above === NO_ROW || (below !== NO_ROW && this.#isNearer(below, above))) {
          if (this.#tryWith(below, below - 1, above)) return true;
          below = group.seek(below - 1, DOWN, this.#until);
        } else {
          if (this.#tryWith(above, below, above + 1)) return true;
          above = group.seek(above + 1, UP, this.#until);
        }
      }
    }
    return this.#settle();
  }

  #isNearer(below: number, above: number): boolean {
    const positions = this.pool.positions!;
    const anchor = positions[this.group.rows[0]!]!;
    return anchor - positions[below]! <= positions[above]! - anchor;
  }

  #tryWith(row: number, below: number, above: number): boolean {
    const { group } = this;
    if (!group.add(row)) return false;
    const lacked = this.#lacking;
    if (lacked > 0) this.#lacking -= group.shortage!.provides(row);
    // With what was short or owed in hand, the walk begins again for everyone else.
    const wantsOthers = this.#lacking <= 0 && (lacked > 0 || group.owed() !== group.only);
    if (wantsOthers ? this.#growFromAnchor() : this.#grow(below, above)) return true;
    this.#lacking = lacked;
    group.pop();
    return false;
  }

  #growFromList(rows: number[], from: number): boolean {
    const { group } = this;
    const hasRoom = group.players < this.#goal.shape.most;
    for (let index = from; hasRoom && index < rows.length && ++this.#meter.steps <= this.#until; index++) {
      if (!group.admits(rows[index]!) || !group.add(rows[index]!)) continue;
      if (this.#growFromList(rows, index + 1)) return true;
      group.pop();
    }
    return this.#settle();
  }

  /** Nobody more can join. Keeps the group if it makes the largest match so far, and starts the budget for backing out. */
  #settle(): boolean {
    const { group, pool } = this;
    const { shape, now } = this.#goal;
    const lineup =
      group.players >= this.#fewest &&
      this.arranger.arrange(
        group.tickets,
        { shape, now, waited: pool.waitedBy(group.rows), meter: this.#meter },
        this.#seating?.teams,
      );
    if (lineup) {
      this.#best = { rows: group.rows.slice(), lineup };
      this.#fewest = group.players + 1;
      if (group.players === shape.most || pool.freePlayers === 0) return true;
    }
    if (!this.#deadEnd) {
      this.#deadEnd = group.rows.slice();
      const budget = backtrackingBudget(pool.tickets.length, shape.most, levelAt(pool.tickets[group.rows[0]!]!, now));
      this.#until = Math.min(this.#until, this.#meter.steps + budget);
    }
    return false;
  }
}
