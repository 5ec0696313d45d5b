export const between = (least: number, most: number): number => least + Math.random() * (most - least);

/** One of `values`, which must not be empty. */
export const oneOf = <Value>(values: readonly Value[]): Value =>
  values[Math.floor(Math.random() * values.length)] as Value;
