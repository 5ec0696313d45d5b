// The numbers that the report plots. report-charts.ts draws them.
import { percentile } from "../../basics/arithmetic.ts";
import type { Outcome } from "../outcome.ts";
import { rounded, valuesOf, waitOf } from "../statistics.ts";
import type { Traffic } from "../traffic.ts";
import type { Chart } from "./chart.ts";
import { skillCharts, timeCharts, timeUnitFor } from "./group-charts.ts";

const POINTS = 120;

const steps = (width: number): number[] => Array.from({ length: POINTS + 1 }, (_, index) => rounded(index * width));

/** For each run, the share of so many tickets whose value is within each amount. */
function cumulative(values: Float64Array[], totals: number[], label: string): Pick<Chart, "unit" | "x" | "lines"> {
  const x = steps(Math.max(1, ...values.map((sorted) => percentile(sorted, 99.5) ?? 0)) / POINTS);
  const lines = values.map((sorted, run) => {
    let within = 0;
    const y = x.map((amount) => {
      while ((sorted[within] ?? Infinity) <= amount) within++;
      return rounded((100 * within) / (totals[run] || 1));
    });
    return { run, label, y };
  });
  return { unit: "%", x, lines };
}

/** The share of all tickets, matched or not, that had a match within each wait. */
function waitChart(runs: Outcome[][]): Chart {
  const waits = runs.map((outcomes) => valuesOf(outcomes, waitOf));
  const totals = runs.map(({ length }) => length);
  return { title: "Tickets matched within a wait", xLabel: "Wait (seconds)", ...cumulative(waits, totals, "matched") };
}

function pingCharts(runs: Outcome[][]): Chart[] {
  const pings = runs.map((outcomes) => valuesOf(outcomes, ({ pingMs }) => pingMs));
  const totals = pings.map(({ length }) => length);
  if (!totals.some(Boolean)) return [];
  return [{ title: "Matched tickets within a ping", xLabel: "Ping (ms)", ...cumulative(pings, totals, "within") }];
}

/** The mean length of the queue in each slice of time. */
function queueChart(runs: Outcome[][], durationMs: number): Chart {
  const width = Math.max(durationMs, 1000) / POINTS;
  const [unit, unitMs] = timeUnitFor(durationMs);
  const lines = runs.map((outcomes, run) => {
    const y = new Array<number>(POINTS).fill(0);
    for (const { queuedAt, waitedMs } of outcomes) {
      const from = queuedAt / width;
      const to = (queuedAt + waitedMs) / width;
      for (let slice = Math.floor(from); slice < Math.min(to, POINTS); slice++)
        y[slice] = (y[slice] ?? 0) + Math.min(to, slice + 1) - Math.max(from, slice);
    }
    return { run, label: "waiting", y: y.map(rounded) };
  });
  return {
    title: "Tickets in the queue",
    xLabel: `Time (${unit})`,
    unit: "",
    x: steps(width / unitMs).slice(1),
    lines,
  };
}

export const chartsOf = (runs: Outcome[][], traffic: Traffic): Chart[] => [
  waitChart(runs),
  queueChart(runs, traffic.durationMs),
  ...pingCharts(runs),
  ...timeCharts(runs, traffic),
  ...skillCharts(runs),
];
