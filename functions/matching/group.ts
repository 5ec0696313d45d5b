import { compatible } from "./candidate.ts";
import { type Ladder, NOBODY } from "./ladder.ts";

/** The work that a tick has done, in steps of about one look at a rung. */
export interface Meter {
  steps: number;
}

/**
 * Tickets that all accept each other, as a stack. Each level sums up the members so far: what all of them accept, and
 * what a newcomer must accept. So testing a newcomer costs the same against sixty members as against one.
 */
export class Group {
  readonly rungs: number[] = [];
  size = 0;
  players = 0;
  readonly #ladder: Ladder;
  readonly #meter: Meter;
  /** For each level and numeric key: the members' least and greatest value, and the lowest and highest that all accept. */
  readonly #bounds: Float64Array;
  readonly #width: number;
  /** For each level: the bits that all members satisfy, those that any needs, and the cost of their slow tests. */
  readonly #masks: Int32Array;

  constructor(ladder: Ladder, meter: Meter) {
    const levels = Math.min(ladder.rules.queue.maxPlayers, ladder.tickets.length) + 1;
    this.#ladder = ladder;
    this.#meter = meter;
    this.#width = (ladder.columns.stride / 3) * 4;
    this.#bounds = new Float64Array(levels * this.#width);
    for (let at = 0; at < this.#width; at += 4) this.#bounds.set([Infinity, -Infinity, -Infinity, Infinity], at);
    this.#masks = new Int32Array(levels * 3);
    this.#masks[0] = -1;
  }

  push(rung: number): void {
    const { ranges, stride, bits, slowCost, sizes } = this.#ladder.columns;
    const bounds = this.#bounds;
    const masks = this.#masks;
    const width = this.#width;
    const level = this.size++;
    for (let from = level * width, row = rung * stride; from < (level + 1) * width; from += 4, row += 3) {
      bounds[from + width] = Math.min(bounds[from]!, ranges[row]!);
      bounds[from + width + 1] = Math.max(bounds[from + 1]!, ranges[row]!);
      bounds[from + width + 2] = Math.max(bounds[from + 2]!, ranges[row + 1]!);
      bounds[from + width + 3] = Math.min(bounds[from + 3]!, ranges[row + 2]!);
    }
    masks[3 * level + 3] = masks[3 * level]! & bits[2 * rung]!;
    masks[3 * level + 4] = masks[3 * level + 1]! | bits[2 * rung + 1]!;
    masks[3 * level + 5] = masks[3 * level + 2]! + slowCost[rung]!;
    this.rungs[level] = rung;
    this.players += sizes[rung]!;
  }

  pop(): void {
    this.players -= this.#ladder.columns.sizes[this.rungs[--this.size]!]!;
  }

  clear(): void {
    this.size = this.players = 0;
  }

  /** Whether there is room for a rung's ticket, and it and every member accept each other. */
  admits(rung: number): boolean {
    const { columns, tickets, rules } = this.#ladder;
    const { ranges, stride, bits } = columns;
    const bounds = this.#bounds;
    const masks = this.#masks;
    const level = this.size;
    if (((masks[3 * level + 1]! & ~bits[2 * rung]!) | (bits[2 * rung + 1]! & ~masks[3 * level]!)) !== 0) return false;
    if (this.players + columns.sizes[rung]! > rules.queue.maxPlayers) return false;
    for (let at = level * this.#width, row = rung * stride; row < (rung + 1) * stride; at += 4, row += 3) {
      const value = ranges[row]!;
      if (
        value < bounds[at + 2]! ||
        value > bounds[at + 3]! ||
        bounds[at]! < ranges[row + 1]! ||
        bounds[at + 1]! > ranges[row + 2]!
      )
        return false;
    }
    const cost = masks[3 * level + 2]! + level * columns.slowCost[rung]!;
    if (cost === 0) return true;
    this.#meter.steps += cost;
    for (let member = 0; member < level; member++)
      if (!compatible(tickets[this.rungs[member]!]!, tickets[rung]!, rules)) return false;
    return true;
  }

  /** The first free rung from `start` on, going up or down, that the group admits; NOBODY once the meter passes `until`. */
  seek(start: number, up: boolean, until: number): number {
    const ladder = this.#ladder;
    const { ranges, stride, bits } = ladder.columns;
    const meter = this.#meter;
    const links = up ? ladder.above : ladder.below;
    const bounds = this.#bounds;
    const level = this.size * this.#width;
    // A range need not hold its own ticket, so only the bound that lies ahead ends the walk.
    const lowestSkill = ladder.rules.bySkill && !up ? bounds[level + 2]! : -Infinity;
    const highestSkill = ladder.rules.bySkill && up ? bounds[level + 3]! : Infinity;
    // Most rungs fail on a bit or on the commonest key. Testing those without a branch keeps a long walk fast.
    const key = stride > 3 ? 1 : 0;
    const least = bounds[level + 4 * key]!;
    const greatest = bounds[level + 4 * key + 1]!;
    const lowest = bounds[level + 4 * key + 2]!;
    const highest = bounds[level + 4 * key + 3]!;
    const has = this.#masks[3 * this.size]!;
    const needs = this.#masks[3 * this.size + 1]!;
    let steps = meter.steps;
    for (let rung = start; rung !== NOBODY && ++steps <= until; rung = links[rung]!) {
      const skill = ranges[rung * stride]!;
      if (skill > highestSkill || skill < lowestSkill) break;
      const row = rung * stride + 3 * key;
      const value = ranges[row]!;
      const misses =
        +(value < lowest) | +(value > highest) | +(least < ranges[row + 1]!) | +(greatest > ranges[row + 2]!);
      if ((misses | (needs & ~bits[2 * rung]!) | (bits[2 * rung + 1]! & ~has)) !== 0 || rung === this.rungs[0])
        continue;
      meter.steps = steps + 2;
      if (this.admits(rung)) return rung;
      steps = meter.steps;
    }
    meter.steps = steps;
    return NOBODY;
  }
}
