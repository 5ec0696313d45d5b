import type { Columns } from "./columns.ts";
import { lowerBound } from "./sorting.ts";

const BANDS = 32;
const SAMPLE = 1024;

/** One column's rungs as bitmaps, band by band. Each answer holds every rung that qualifies, and a few that do not. */
class Bands {
  /** The greatest value of each band. */
  readonly #limits: Float64Array;
  readonly #upTo: Int32Array[];
  readonly #from: Int32Array[];

  constructor({ ranges, stride, sizes }: Columns, offset: number) {
    const count = sizes.length;
    const sample = Float64Array.from(
      { length: SAMPLE },
      (_, index) => ranges[Math.floor((index * count) / SAMPLE) * stride + offset]!,
    ).sort();
    const limits = Array.from({ length: BANDS - 1 }, (_, band) => sample[((band + 1) * SAMPLE) / BANDS]!);
    this.#limits = Float64Array.from(new Set([...limits, Infinity]));
    this.#upTo = Array.from(this.#limits, () => new Int32Array((count + 31) >> 5));
    for (let rung = 0; rung < count; rung++)
      this.#upTo[lowerBound(this.#limits, ranges[rung * stride + offset]!)]![rung >> 5]! |= 1 << rung;
    for (const [band, map] of this.#upTo.entries()) {
      const lower = this.#upTo[band - 1];
      if (lower) for (let word = 0; word < map.length; word++) map[word]! |= lower[word]!;
    }
    this.#from = this.#upTo.map((map) => map.map((word) => ~word));
  }

  /** Adds the bitmap of values up to `value`, unless that is every rung. */
  atMost(value: number, maps: Int32Array[]): void {
    const band = lowerBound(this.#limits, value);
    if (band < this.#limits.length - 1) maps.push(this.#upTo[band]!);
  }

  atLeast(value: number, maps: Int32Array[]): void {
    const band = lowerBound(this.#limits, value);
    if (band > 0) maps.push(this.#from[band - 1]!);
  }
}

/** A ladder's columns as bitmaps over its rungs, so that a long walk passes over 32 rungs at a time. */
export class Sieve {
  readonly #bands: Bands[];
  /** For each bit in use: the rungs that satisfy it, and the rungs that do not need it. */
  readonly #bits: { bit: number; satisfied: Int32Array; notNeeded: Int32Array }[] = [];

  constructor(columns: Columns) {
    const { bits, sizes, stride } = columns;
    this.#bands = Array.from({ length: stride }, (_, offset) => new Bands(columns, offset));
    let [needed, common] = [0, -1];
    for (let rung = 0; rung < sizes.length; rung++) {
      needed |= bits[2 * rung + 1]!;
      common &= bits[2 * rung]!;
    }
    for (let left = needed & ~common; left !== 0; left &= left - 1) {
      const bit = left & -left;
      const [satisfied, notNeeded] = [
        new Int32Array((sizes.length + 31) >> 5),
        new Int32Array((sizes.length + 31) >> 5),
      ];
      for (let rung = 0; rung < sizes.length; rung++) {
        if (bits[2 * rung]! & bit) satisfied[rung >> 5]! |= 1 << rung;
        if (!(bits[2 * rung + 1]! & bit)) notNeeded[rung >> 5]! |= 1 << rung;
      }
      this.#bits.push({ bit, satisfied, notNeeded });
    }
  }

  /** Bitmaps that a rung must be in to suit a group, whose summary starts at `bounds[at]`. */
  mapsFor(bounds: Float64Array, at: number, has: number, needs: number): Int32Array[] {
    const maps: Int32Array[] = [];
    const bands = this.#bands;
    for (let offset = 0, key = at; offset < bands.length; offset += 3, key += 4) {
      bands[offset]!.atLeast(bounds[key + 2]!, maps);
      bands[offset]!.atMost(bounds[key + 3]!, maps);
      bands[offset + 1]!.atMost(bounds[key]!, maps);
      bands[offset + 2]!.atLeast(bounds[key + 1]!, maps);
    }
    for (const { bit, satisfied, notNeeded } of this.#bits) {
      if (needs & bit) maps.push(satisfied);
      if (!(has & bit)) maps.push(notNeeded);
    }
    // The keys after skill, and the bits, rule out the most, so they are tested first.
    return maps.reverse();
  }
}
