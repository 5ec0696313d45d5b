import { type Ladder, NOBODY } from "./ladder.ts";

const UNSEEN = -2;

/** The free tickets that suit an anchor, found as they are needed: closest in skill first, or else oldest first. */
export class Neighbours {
  readonly rungs: number[] = [];
  /** `playersBefore[n]` counts the players on the first n rungs. */
  readonly playersBefore: number[] = [0];
  count = 0;
  /** Whether there is no more to find, and whether that is only for want of steps. */
  done = false;
  cutShort = false;
  readonly #ladder: Ladder;
  #anchor = 0;
  #until = 0;
  #fromBelow = NOBODY;
  #fromAbove = NOBODY;
  #nextBelow = NOBODY;
  #nextAbove = NOBODY;

  constructor(ladder: Ladder) {
    this.#ladder = ladder;
  }

  /** A ladder by age is walked from its oldest ticket, or with `onward` from the anchor. */
  around(anchor: number, steps: number, onward: boolean): void {
    const ladder = this.#ladder;
    const shortlist = ladder.rules.bySkill || onward ? undefined : ladder.shortlist(anchor);
    this.among(shortlist);
    this.#anchor = anchor;
    this.#until = ladder.meter.steps + steps;
    this.#fromBelow = ladder.rules.bySkill ? ladder.below[anchor]! : NOBODY;
    this.#fromAbove = ladder.rules.bySkill || onward ? ladder.above[anchor]! : ladder.lowest;
    this.#nextBelow = this.#nextAbove = UNSEEN;
  }

  among(rungs: number[] | undefined): void {
    this.count = 0;
    this.cutShort = false;
    this.done = rungs !== undefined;
    if (rungs) for (const rung of rungs) this.#add(rung);
  }

  findAnother(): boolean {
    if (this.done) return false;
    const ladder = this.#ladder;
    const anchor = this.#anchor;
    if (this.#nextAbove === UNSEEN) this.#nextAbove = ladder.seek(anchor, this.#fromAbove, true, this.#until);
    if (this.#nextBelow === UNSEEN) this.#nextBelow = ladder.seek(anchor, this.#fromBelow, false, this.#until);
    const below = this.#nextBelow;
    const above = this.#nextAbove;
    if (below === NOBODY && above === NOBODY) {
      this.done = true;
      this.cutShort = ladder.meter.steps > this.#until;
      return false;
    }
    const skill = ladder.skillAt(anchor);
    if (above === NOBODY || (below !== NOBODY && skill - ladder.skillAt(below) <= ladder.skillAt(above) - skill)) {
      this.#add(below);
      this.#fromBelow = ladder.below[below]!;
      this.#nextBelow = UNSEEN;
    } else {
      this.#add(above);
      this.#fromAbove = ladder.above[above]!;
      this.#nextAbove = UNSEEN;
    }
    return true;
  }

  #add(rung: number): void {
    this.rungs[this.count] = rung;
    this.playersBefore[this.count + 1] = this.playersBefore[this.count]! + this.#ladder.sizes[rung]!;
    this.count++;
  }
}
