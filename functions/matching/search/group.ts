import { compatible } from "../candidate.ts";
import { type Ladder, NOBODY } from "../index/sorted-pool.ts";

/** The work that a tick has done, in steps of about one look at a rung. */
export interface Meter {
  steps: number;
}

/** On a ladder this long, a walk that finds nobody nearby goes on through the sieve. */
const SIEVED_FROM = 256;
const NEARBY = 12;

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
    const meter = this.#meter;
    const links = up ? ladder.above : ladder.below;
    const nearby = ladder.tickets.length > SIEVED_FROM ? NEARBY : Infinity;
    for (let rung = start, walked = 0; rung !== NOBODY && !this.#isPast(rung, up); rung = links[rung]!) {
      meter.steps += 2;
      if (meter.steps > until) break;
      if (++walked > nearby) return this.#sift(rung, up, until);
      if (rung !== this.rungs[0] && this.admits(rung)) return rung;
    }
    return NOBODY;
  }

  /** Whether a walk by skill has left the group's range. That need not hold the anchor, so only the bound ahead counts. */
  #isPast(rung: number, up: boolean): boolean {
    if (!this.#ladder.rules.bySkill) return false;
    const skill = this.#ladder.skillAt(rung);
    const at = this.size * this.#width;
    return up ? skill > this.#bounds[at + 3]! : skill < this.#bounds[at + 2]!;
  }

  /** The same search through the sieve, which costs more to begin and far less for each rung. */
  #sift(start: number, up: boolean, until: number): number {
    const { sieve, taken } = this.#ladder;
    const meter = this.#meter;
    const maps = sieve.mapsFor(
      this.#bounds,
      this.size * this.#width,
      this.#masks[3 * this.size]!,
      this.#masks[3 * this.size + 1]!,
    );
    meter.steps += 40;
    let ahead = up ? -1 << start : -1 >>> (31 - (start & 31));
    for (let word = start >> 5; word >= 0 && word << 5 < taken.length; word += up ? 1 : -1) {
      for (let map = 0; map < maps.length && ahead !== 0; map++) ahead &= maps[map]![word]!;
      while (ahead !== 0) {
        const place = 31 - Math.clz32(up ? ahead & -ahead : ahead);
        const rung = (word << 5) | place;
        ahead ^= 1 << place;
        meter.steps += 2;
        if (taken[rung] === 0 && rung !== this.rungs[0] && this.admits(rung)) return rung;
        if (meter.steps > until) return NOBODY;
      }
      meter.steps += 3;
      if (meter.steps > until || this.#isPast(Math.min(taken.length - 1, (word << 5) | (up ? 31 : 0)), up)) break;
      ahead = -1;
    }
    return NOBODY;
  }
}
