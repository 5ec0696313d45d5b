/** The first index at which `sorted` holds `value` or more. */
export function lowerBound(sorted: ArrayLike<number>, value: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle]! < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The first index at which `sorted` holds more than `value`. */
export function upperBound(sorted: ArrayLike<number>, value: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle]! <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Ratings are mostly whole numbers in a narrow range, and those can be ranked by counting. */
function ranksByCounting(keys: Float64Array): Int32Array | undefined {
  let least = Infinity;
  let greatest = -Infinity;
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index]!;
    if (!Number.isInteger(key)) return undefined;
    least = Math.min(least, key);
    greatest = Math.max(greatest, key);
  }
  if (!(greatest - least <= 4 * keys.length && keys.length > 0)) return undefined;
  const next = new Int32Array(greatest - least + 2);
  for (let index = 0; index < keys.length; index++) next[keys[index]! - least + 1]!++;
  for (let key = 1; key < next.length; key++) next[key]! += next[key - 1]!;
  const ranks = new Int32Array(keys.length);
  for (let index = 0; index < keys.length; index++) ranks[index] = next[keys[index]! - least]!++;
  return ranks;
}

/** Sorting the bare numbers, and then finding each, is several times faster than sorting with a comparator. */
function ranksBySorting(keys: Float64Array): Int32Array {
  const sorted = keys.toSorted();
  const ranks = new Int32Array(keys.length);
  const ties = new Int32Array(keys.length);
  for (let index = 0; index < keys.length; index++) {
    const first = lowerBound(sorted, keys[index]!);
    ranks[index] = first + ties[first]!++;
  }
  return ranks;
}

/** Each key's place in ascending order, ties as given. */
export const ranksOf = (keys: Float64Array): Int32Array => ranksByCounting(keys) ?? ranksBySorting(keys);
