import { type Columns, HIGHEST, LOWEST, RANGE_WIDTH, VALUE } from "./columns.ts";
import {
  BOUNDS_WIDTH,
  type Demands,
  GREATEST_VALUE,
  HIGHEST_ACCEPTED,
  LEAST_VALUE,
  LOWEST_ACCEPTED,
} from "./demands.ts";

const BANDS = 32;
const SAMPLE = 256;

/** They share one buffer, since each buffer is costly to make. */
function emptyBitmaps(count: number, rows: number): Int32Array[] {
  const words = (rows >> 5) + 1;
  const all = new Int32Array(count * words);
  return Array.from({ length: count }, (_, index) => all.subarray(index * words, (index + 1) * words));
}

/** One column's rows as bitmaps, band by band. Each answer holds every row that qualifies, and a few that do not. */
class Bands {
  /** The greatest value of each band. Bands that are not in use, and the last that is, go up to Infinity. */
  readonly #limits = new Float64Array(BANDS).fill(Infinity);
  readonly #upTo: Int32Array[];
  readonly #above: Int32Array[];

  constructor({ ranges, rangeCount, sizes }: Columns, offset: number) {
    const count = sizes.length;
    const stride = rangeCount * RANGE_WIDTH;
    const sample = new Float64Array(SAMPLE)
      .map((_, index) => ranges[Math.floor((index * count) / SAMPLE) * stride + offset]!)
      .sort();
    const limits = Array.from({ length: BANDS - 1 }, (_, band) => sample[((band + 1) * SAMPLE) / BANDS]!);
    this.#limits.set([...new Set(limits)]);
    const bands = this.#limits.indexOf(Infinity) + 1;
    this.#upTo = emptyBitmaps(bands, count);
    this.#above = emptyBitmaps(bands, count);
    for (let row = 0; row < count; row++)
      this.#upTo[this.#bandOf(ranges[row * stride + offset]!)]![row >> 5]! |= 1 << row;
    for (let word = 0; word <= count >> 5; word++) {
      let rows = 0;
      for (let band = 0; band < bands; band++) {
        rows |= this.#upTo[band]![word]!;
        this.#upTo[band]![word] = rows;
        this.#above[band]![word] = ~rows;
      }
    }
  }

  /** Adds the bitmap of values up to `value`, unless that is every row. */
  atMost(value: number, bitmaps: Int32Array[]): void {
    const band = this.#bandOf(value);
    if (band < this.#upTo.length - 1) bitmaps.push(this.#upTo[band]!);
  }

  atLeast(value: number, bitmaps: Int32Array[]): void {
    const band = this.#bandOf(value);
    if (band > 0) bitmaps.push(this.#above[band - 1]!);
  }

  /** A binary search without branches, which values in no order would mispredict. */
  #bandOf(value: number): number {
    let band = 0;
    for (let step = BANDS >> 1; step > 0; step >>= 1) band += step * Number(this.#limits[band + step - 1]! < value);
    return band;
  }
}

/** For each bit of a column, the rows that have it, or with `invert` those that lack it. Each is made on first use. */
class BitColumn {
  readonly #column: Int32Array;
  readonly #invert: boolean;
  /** The bits whose bitmap would be every row. */
  readonly #useless: number;
  readonly #bitmaps: Int32Array[] = [];

  constructor(column: Int32Array, { invert = false } = {}) {
    this.#column = column;
    this.#invert = invert;
    this.#useless = column.reduce((common, bits) => common & (invert ? ~bits : bits), -1);
  }

  addEach(bits: number, bitmaps: Int32Array[]): void {
    for (let left = bits & ~this.#useless; left !== 0; left &= left - 1) {
      const bit = left & -left;
      this.#bitmaps[Math.clz32(bit)] ??= this.#bitmapOf(bit);
      bitmaps.push(this.#bitmaps[Math.clz32(bit)]!);
    }
  }

  #bitmapOf(bit: number): Int32Array {
    const column = this.#column;
    const bitmap = emptyBitmaps(1, column.length)[0]!;
    for (let row = 0; row < column.length; row++)
      if (((column[row]! & bit) === 0) === this.#invert) bitmap[row >> 5]! |= 1 << row;
    return bitmap;
  }
}

/** A subpool's columns as bitmaps over its rows, so that a long walk passes over 32 rows at a time. */
export class BitmapIndex {
  readonly #bands: Bands[];
  readonly #satisfying: BitColumn;
  readonly #notDemanding: BitColumn;
  readonly #notOfClass: BitColumn;

  constructor(columns: Columns, classes: Int32Array) {
    this.#bands = Array.from({ length: columns.rangeCount * RANGE_WIDTH }, (_, offset) => new Bands(columns, offset));
    this.#satisfying = new BitColumn(columns.satisfies);
    this.#notDemanding = new BitColumn(columns.demands, { invert: true });
    this.#notOfClass = new BitColumn(classes, { invert: true });
  }

  /** Bitmaps that a row must be in to meet a group's demands, and to be of none of the `barred` classes. */
  bitmapsFor({ bounds, at, satisfied, demanded }: Demands, barred: number): Int32Array[] {
    const bitmaps: Int32Array[] = [];
    const bands = this.#bands;
    for (let range = 0, own = at; range < bands.length; range += RANGE_WIDTH, own += BOUNDS_WIDTH) {
      bands[range + VALUE]!.atLeast(bounds[own + LOWEST_ACCEPTED]!, bitmaps);
      bands[range + VALUE]!.atMost(bounds[own + HIGHEST_ACCEPTED]!, bitmaps);
      bands[range + LOWEST]!.atMost(bounds[own + LEAST_VALUE]!, bitmaps);
      bands[range + HIGHEST]!.atLeast(bounds[own + GREATEST_VALUE]!, bitmaps);
    }
    this.#satisfying.addEach(demanded, bitmaps);
    this.#notDemanding.addEach(~satisfied, bitmaps);
    this.#notOfClass.addEach(barred, bitmaps);
    // Skill's bitmaps rule out least, since a walk by skill keeps to its range anyway. So they are tested last.
    return bitmaps.reverse();
  }
}
