import type { Candidate } from "../candidate.ts";
import type { Rules } from "../rulebook.ts";
import { Sieve } from "./bitmap-index.ts";
import { type Columns, columnsFor } from "./columns.ts";
import { ranksOf } from "./sorting.ts";
import type { Part } from "./subpools.ts";

export const NOBODY = -1;

/** A part's tickets on rungs, in order of skill or else of age. The free rungs are linked, so a search skips the taken. */
export class Ladder {
  readonly rules: Rules;
  readonly columns: Columns;
  readonly tickets: Candidate[];
  /** The rungs, oldest ticket first. */
  readonly byAge: Int32Array;
  readonly taken: Uint8Array;
  readonly above: Int32Array;
  readonly below: Int32Array;
  lowest = 0;
  #sieve: Sieve | undefined;

  static *of(part: Part, rules: Rules): Generator<void, Ladder> {
    const ranks = rules.bySkill ? ranksOf(skillsOf(part.tickets)) : Int32Array.from(part.tickets.keys());
    return new Ladder(part.tickets, ranks, yield* columnsFor(part, ranks, rules), rules);
  }

  constructor(oldestFirst: Candidate[], byAge: Int32Array, columns: Columns, rules: Rules) {
    const count = oldestFirst.length;
    this.rules = rules;
    this.columns = columns;
    this.tickets = oldestFirst.slice();
    this.byAge = byAge;
    this.taken = new Uint8Array(count);
    this.above = new Int32Array(count);
    this.below = new Int32Array(count);
    for (let index = 0; index < count; index++) {
      this.tickets[byAge[index]!] = oldestFirst[index]!;
      this.above[index] = index + 1 < count ? index + 1 : NOBODY;
      this.below[index] = index - 1;
    }
  }

  get sieve(): Sieve {
    this.#sieve ??= new Sieve(this.columns);
    return this.#sieve;
  }

  skillAt(rung: number): number {
    return this.columns.ranges[rung * this.columns.stride]!;
  }

  acceptedSkills(rung: number): [lowest: number, highest: number] {
    const { ranges, stride } = this.columns;
    return [ranges[rung * stride + 1]!, ranges[rung * stride + 2]!];
  }

  take(rung: number): void {
    this.taken[rung] = 1;
    this.#link(this.below[rung]!, this.above[rung]!);
  }

  putBack(rung: number): void {
    const below = this.taken.lastIndexOf(0, rung);
    const above = below === NOBODY ? this.lowest : this.above[below]!;
    this.taken[rung] = 0;
    this.#link(below, rung);
    this.#link(rung, above);
  }

  #link(below: number, above: number): void {
    if (below === NOBODY) this.lowest = above;
    else this.above[below] = above;
    if (above !== NOBODY) this.below[above] = below;
  }
}

function skillsOf(tickets: Candidate[]): Float64Array {
  const skills = new Float64Array(tickets.length);
  for (let index = 0; index < tickets.length; index++) skills[index] = tickets[index]!.skill;
  return skills;
}
