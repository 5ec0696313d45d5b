import { expect, test } from "vitest";
import { withReading } from "../../functions/console/page/queues/history.ts";

const historyOf = (...totals) =>
  totals.reduce((readings, [at, matches_formed]) => withReading(readings, at, { matches_formed }), []);
const ratesOf = (...totals) => historyOf(...totals).map(({ rate }) => rate);

test("the match rate is per minute, over the last 15 seconds", () => {
  expect(ratesOf([0, 100], [10, 110], [20, 110], [30, 115])).toEqual([null, 60, 0, 30]);
});

test("a total that falls gives no rate, rather than a negative one", () => {
  expect(ratesOf([0, 100], [2, 0])).toEqual([null, null]);
});

test("time without readings is a gap in the chart", () => {
  expect(ratesOf([0, 0], [2, 1], [60, 50], [62, 51])).toEqual([null, 30, undefined, null, 30]);
});

test("five minutes of readings are kept", () => {
  const readings = historyOf(...Array.from({ length: 1000 }, (_, at) => [at, 0]));
  expect([readings[0].at, readings.length]).toEqual([699, 301]);
});
