import { type Columns, HIGHEST, LOWEST, RANGE_WIDTH, VALUE } from "./columns.ts";

/** For each range, a group has four bounds: its members' least and greatest value, and the values that all accept. */
export const LEAST_VALUE = 0;
export const GREATEST_VALUE = 1;
export const LOWEST_ACCEPTED = 2;
export const HIGHEST_ACCEPTED = 3;
export const BOUNDS_WIDTH = 4;

/**
 * What a group's members ask of a newcomer and what a newcomer must accept of them, summed up. So testing a newcomer
 * costs the same against sixty members as against one. It is a stack, with an entry for each size that the group has had.
 */
export class Demands {
  readonly bounds: Float64Array;
  /** Where the present group's bounds begin. */
  at = 0;
  /** The bits that all members satisfy, and those that any demands. */
  satisfied = -1;
  demanded = 0;
  readonly #columns: Columns;
  readonly #width: number;
  readonly #earlierBits: number[] = [];

  constructor(columns: Columns, mostMembers: number) {
    this.#columns = columns;
    this.#width = columns.rangeCount * BOUNDS_WIDTH;
    this.bounds = new Float64Array((mostMembers + 1) * this.#width);
    for (let at = 0; at < this.#width; at += BOUNDS_WIDTH)
      this.bounds.set([Infinity, -Infinity, -Infinity, Infinity], at);
  }

  /** Makes an empty group demand that its members accept a player of this skill, who is yet to join. */
  expect(skill: number): void {
    this.bounds[GREATEST_VALUE] = skill;
  }

  push(row: number): void {
    const { ranges, rangeCount, satisfies, demands } = this.#columns;
    const { bounds } = this;
    let from = this.at;
    this.at += this.#width;
    let to = this.at;
    for (let own = row * rangeCount * RANGE_WIDTH; from < this.at; own += RANGE_WIDTH) {
      bounds[to + LEAST_VALUE] = Math.min(bounds[from + LEAST_VALUE]!, ranges[own + VALUE]!);
      bounds[to + GREATEST_VALUE] = Math.max(bounds[from + GREATEST_VALUE]!, ranges[own + VALUE]!);
      bounds[to + LOWEST_ACCEPTED] = Math.max(bounds[from + LOWEST_ACCEPTED]!, ranges[own + LOWEST]!);
      bounds[to + HIGHEST_ACCEPTED] = Math.min(bounds[from + HIGHEST_ACCEPTED]!, ranges[own + HIGHEST]!);
      from += BOUNDS_WIDTH;
      to += BOUNDS_WIDTH;
    }
    this.#earlierBits.push(this.satisfied, this.demanded);
    this.satisfied &= satisfies[row]!;
    this.demanded |= demands[row]!;
  }

  pop(): void {
    this.at -= this.#width;
    this.demanded = this.#earlierBits.pop()!;
    this.satisfied = this.#earlierBits.pop()!;
  }

  /** Whether a row and every member accept each other, as far as the columns can tell. */
  areMetBy(row: number): boolean {
    const { ranges, rangeCount, satisfies, demands } = this.#columns;
    const { bounds } = this;
    if (((this.demanded & ~satisfies[row]!) | (demands[row]! & ~this.satisfied)) !== 0) return false;
    const end = this.at + this.#width;
    for (let at = this.at, own = row * rangeCount * RANGE_WIDTH; at < end; at += BOUNDS_WIDTH, own += RANGE_WIDTH) {
      const value = ranges[own + VALUE]!;
      if (value < bounds[at + LOWEST_ACCEPTED]! || value > bounds[at + HIGHEST_ACCEPTED]!) return false;
      if (bounds[at + LEAST_VALUE]! < ranges[own + LOWEST]! || bounds[at + GREATEST_VALUE]! > ranges[own + HIGHEST]!)
        return false;
    }
    return true;
  }
}
