import { expect, test } from "vitest";
import { percentile } from "../../functions/basics/arithmetic.ts";

test("A percentile is the least value that so many of the values do not exceed", () => {
  const oneToTen = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
  expect([0, 10, 11, 50, 90, 99, 100].map((percent) => percentile(oneToTen, percent))).toEqual([1, 1, 2, 5, 9, 10, 10]);
  expect([percentile([1, 2, 3], 50), percentile([], 50)]).toEqual([2, undefined]);
});
