export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/**
 * By nearest rank: the least value that `percent` of the values do not exceed, so the median of an even count is the
 * lower of the middle two. `sorted` is in ascending order. Undefined if it is empty.
 */
export const percentile = (sorted: ArrayLike<number>, percent: number): number | undefined =>
  sorted[Math.max(0, Math.ceil((sorted.length * percent) / 100) - 1)];
