import { type Candidate, compatible } from "./candidate.ts";
import { type Columns, columnsFor } from "./columns.ts";
import type { Part } from "./parts.ts";
import type { Rules } from "./rules.ts";
import { lowerBound, ranksOf } from "./sorting.ts";

/** The work that a tick has done, in steps of about one fast test of a pair. */
export interface Meter {
  steps: number;
}

export const NOBODY = -1;
const NARROW = 512;

/** A part's tickets on rungs, in order of skill or else of age. The free rungs are linked, so a search skips the taken. */
export class Ladder {
  readonly tickets: Candidate[];
  /** The rungs, oldest ticket first. */
  readonly byAge: Int32Array;
  readonly sizes: Uint8Array;
  readonly taken: Uint8Array;
  readonly above: Int32Array;
  readonly below: Int32Array;
  lowest = 0;
  readonly rules: Rules;
  readonly meter: Meter;
  readonly #ranges: Float64Array;
  readonly #stride: number;
  readonly #bits: Int32Array;
  readonly #slowCost: Int32Array;
  #byValue: { offset: number; sorted: Float64Array; rungs: Int32Array }[] | undefined;

  static *of(part: Part, rules: Rules, meter: Meter): Generator<void, Ladder> {
    const count = part.tickets.length;
    const keys = new Float64Array(count);
    if (rules.bySkill) for (let index = 0; index < count; index++) keys[index] = part.tickets[index]!.skill;
    const { ranks } = ranksOf(keys);
    return new Ladder(part.tickets, ranks, yield* columnsFor(part, ranks, rules), rules, meter);
  }

  constructor(oldestFirst: Candidate[], byAge: Int32Array, columns: Columns, rules: Rules, meter: Meter) {
    const count = oldestFirst.length;
    this.tickets = oldestFirst.slice();
    this.byAge = byAge;
    this.sizes = new Uint8Array(count);
    this.taken = new Uint8Array(count);
    this.above = new Int32Array(count);
    this.below = new Int32Array(count);
    for (let index = 0; index < count; index++) {
      const ticket = oldestFirst[index]!;
      this.tickets[byAge[index]!] = ticket;
      this.sizes[byAge[index]!] = ticket.size;
      this.above[index] = index + 1 < count ? index + 1 : NOBODY;
      this.below[index] = index - 1;
    }
    this.rules = rules;
    this.meter = meter;
    this.#ranges = columns.ranges;
    this.#stride = columns.stride;
    this.#bits = columns.bits;
    this.#slowCost = columns.slowCost;
  }

  skillAt(rung: number): number {
    return this.#ranges[rung * this.#stride]!;
  }

  acceptedSkills(rung: number): [lowest: number, highest: number] {
    return [this.#ranges[rung * this.#stride + 1]!, this.#ranges[rung * this.#stride + 2]!];
  }

  /** Whether the tickets on two rungs accept each other. */
  suits(a: number, b: number): boolean {
    const bits = this.#bits;
    if (((bits[2 * a + 1]! & ~bits[2 * b]!) | (bits[2 * b + 1]! & ~bits[2 * a]!)) !== 0) return false;
    const ranges = this.#ranges;
    const stride = this.#stride;
    for (let i = (a + 1) * stride - 3, j = (b + 1) * stride - 3; i >= a * stride; i -= 3, j -= 3) {
      const mine = ranges[i]!;
      const theirs = ranges[j]!;
      if (theirs < ranges[i + 1]! || theirs > ranges[i + 2]! || mine < ranges[j + 1]! || mine > ranges[j + 2]!)
        return false;
    }
    const cost = this.#slowCost[a]! + this.#slowCost[b]!;
    if (cost === 0) return true;
    this.meter.steps += cost;
    return compatible(this.tickets[a]!, this.tickets[b]!, this.rules);
  }

  /** The first free rung from `start` on, going up or down, that suits the anchor; NOBODY once the meter passes `until`. */
  seek(anchor: number, start: number, up: boolean, until: number): number {
    const { meter } = this;
    const links = up ? this.above : this.below;
    const ranges = this.#ranges;
    const stride = this.#stride;
    const sign = up ? 1 : -1;
    const end = this.rules.bySkill ? sign * ranges[anchor * stride + (up ? 2 : 1)]! : Infinity;
    for (let rung = start; rung !== NOBODY && sign * ranges[rung * stride]! <= end; rung = links[rung]!) {
      if (++meter.steps > until) break;
      if (rung !== anchor && this.suits(anchor, rung)) return rung;
    }
    return NOBODY;
  }

  /** On a ladder by age: the free rungs that suit the anchor, if one of its ranges leaves only a few to test. */
  shortlist(anchor: number): number[] | undefined {
    if (this.tickets.length <= NARROW) return undefined;
    this.#byValue ??= Array.from({ length: this.#stride / 3 }, (_, key) => this.#sortedBy(3 * key));
    for (const { offset, sorted, rungs } of this.#byValue) {
      const row = anchor * this.#stride + offset;
      const [first, highest] = [lowerBound(sorted, this.#ranges[row + 1]!), this.#ranges[row + 2]!];
      if (first + NARROW < sorted.length && sorted[first + NARROW]! <= highest) continue;
      const found: number[] = [];
      for (let index = first; index < sorted.length && sorted[index]! <= highest; index++) {
        const rung = rungs[index]!;
        this.meter.steps++;
        if (rung !== anchor && !this.taken[rung] && this.suits(anchor, rung)) found.push(rung);
      }
      return found.sort((a, b) => a - b);
    }
    return undefined;
  }

  take(rung: number): void {
    this.taken[rung] = 1;
    this.#link(this.below[rung]!, this.above[rung]!);
  }

  putBack(rung: number): void {
    const below = this.taken.lastIndexOf(0, rung);
    const above = below === NOBODY ? this.lowest : this.above[below]!;
    this.meter.steps += (rung - below) >> 4;
    this.taken[rung] = 0;
    this.#link(below, rung);
    this.#link(rung, above);
  }

  #link(below: number, above: number): void {
    if (below === NOBODY) this.lowest = above;
    else this.above[below] = above;
    if (above !== NOBODY) this.below[above] = below;
  }

  #sortedBy(offset: number): { offset: number; sorted: Float64Array; rungs: Int32Array } {
    const { ranks, sorted } = ranksOf(
      Float64Array.from(this.tickets, (_, rung) => this.#ranges[rung * this.#stride + offset]!),
    );
    const rungs = new Int32Array(ranks.length);
    for (let rung = 0; rung < ranks.length; rung++) rungs[ranks[rung]!] = rung;
    return { offset, sorted, rungs };
  }
}
