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

/** Each key's place in ascending order, ties as given. Sorting the bare numbers is several times faster than a comparator. */
export function ranksOf(keys: Float64Array): { ranks: Int32Array; sorted: Float64Array } {
  const sorted = keys.toSorted();
  const ranks = new Int32Array(keys.length);
  const ties = new Int32Array(keys.length);
  for (let index = 0; index < keys.length; index++) {
    const first = lowerBound(sorted, keys[index]!);
    ranks[index] = first + ties[first]!++;
  }
  return { ranks, sorted };
}
