export const NO_ROW = -1;

const lowestBit = (word: number): number => 31 - Math.clz32(word & -word);
const highestBit = (word: number): number => 31 - Math.clz32(word);

/** The bits of a word from `row`'s upward, and from it downward. A shift uses only the last five bits of `row`. */
export const bitsFrom = (row: number): number => -1 << row;
export const bitsUpTo = (row: number): number => -1 >>> (31 - (row & 31));

/** A set of rows as a bitmap. A second bitmap marks the words that hold any, so long empty stretches cost little. */
export class RowSet {
  readonly words: Int32Array;
  readonly #inUse: Int32Array;

  /** It starts with every row below `count`. */
  constructor(count: number) {
    this.words = new Int32Array((count >> 5) + 1).fill(-1);
    this.words[count >> 5] = ~bitsFrom(count);
    this.#inUse = new Int32Array((count >> 10) + 1);
    for (let word = 0; word < this.words.length; word++)
      if (this.words[word] !== 0) this.#inUse[word >> 5]! |= 1 << word;
  }

  has(row: number): boolean {
    return (this.words[row >> 5]! & (1 << row)) !== 0;
  }

  add(row: number): void {
    this.words[row >> 5]! |= 1 << row;
    this.#inUse[row >> 10]! |= 1 << (row >> 5);
  }

  delete(row: number): void {
    this.words[row >> 5]! &= ~(1 << row);
    if (this.words[row >> 5] === 0) this.#inUse[row >> 10]! &= ~(1 << (row >> 5));
  }

  /** The first row in the set from `row` upward. `row` may be one past the last. */
  next(row: number): number {
    const here = this.words[row >> 5]! & bitsFrom(row);
    if (here !== 0) return (row & ~31) | lowestBit(here);
    const word = this.nextWord((row >> 5) + 1);
    return word === NO_ROW ? NO_ROW : (word << 5) | lowestBit(this.words[word]!);
  }

  /** The first row in the set from `row` downward. */
  previous(row: number): number {
    if (row < 0) return NO_ROW;
    const here = this.words[row >> 5]! & bitsUpTo(row);
    if (here !== 0) return (row & ~31) | highestBit(here);
    const word = this.previousWord((row >> 5) - 1);
    return word === NO_ROW ? NO_ROW : (word << 5) | highestBit(this.words[word]!);
  }

  nextWord(word: number): number {
    for (let block = word >> 5, ahead = bitsFrom(word); block < this.#inUse.length; block++, ahead = -1) {
      const used = this.#inUse[block]! & ahead;
      if (used !== 0) return (block << 5) | lowestBit(used);
    }
    return NO_ROW;
  }

  previousWord(word: number): number {
    for (let block = word >> 5, ahead = bitsUpTo(word); block >= 0; block--, ahead = -1) {
      const used = this.#inUse[block]! & ahead;
      if (used !== 0) return (block << 5) | highestBit(used);
    }
    return NO_ROW;
  }
}
