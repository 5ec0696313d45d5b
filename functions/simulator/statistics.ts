import { percentile } from "../basics/arithmetic.ts";
import type { Outcome } from "./outcome.ts";

export type Distribution = Record<"mean" | "p50" | "p90" | "p99" | "max", number>;

/** What happened to a set of tickets. The distributions are over those that were matched. */
export interface Figures {
  tickets: number;
  matched: number;
  expired: number;
  left: number;
  refused: number;
  match_rate: number | null;
  wait_seconds: Distribution | null;
  skill_spread: Distribution | null;
  team_gap: Distribution | null;
  ping_ms: Distribution | null;
}

export const rounded = (value: number): number => Math.round(value * 1e4) / 1e4;

export const waitOf = ({ status, waitedMs }: Outcome): number | undefined =>
  status === "matched" ? waitedMs / 1000 : undefined;

/** In ascending order, without the outcomes that have none. */
export function valuesOf<Of>(outcomes: Of[], measure: (outcome: Of) => number | undefined): Float64Array {
  const values = new Float64Array(outcomes.length);
  let count = 0;
  for (const outcome of outcomes) {
    const value = measure(outcome);
    if (value !== undefined) values[count++] = value;
  }
  return values.subarray(0, count).sort();
}

export function distributionOf(sorted: Float64Array): Distribution | null {
  if (sorted.length === 0) return null;
  const at = (percent: number): number => rounded(percentile(sorted, percent) ?? 0);
  const mean = rounded(sorted.reduce((sum, value) => sum + value, 0) / sorted.length);
  return { mean, p50: at(50), p90: at(90), p99: at(99), max: at(100) };
}

/** In one pass, since visiting a large run's outcomes costs more than sorting their values. */
export function figuresOf(outcomes: Outcome[]): Figures {
  const counts = { matched: 0, expired: 0, left: 0, refused: 0 };
  const [waits, spreads, gaps, pings]: [number[], number[], number[], number[]] = [[], [], [], []];
  for (const { status, waitedMs, match, pingMs } of outcomes) {
    counts[status]++;
    if (!match) continue;
    waits.push(waitedMs / 1000);
    if (match.skillSpread !== undefined) spreads.push(match.skillSpread);
    if (match.teamGap !== undefined) gaps.push(match.teamGap);
    if (pingMs !== undefined) pings.push(pingMs);
  }
  const of = (values: number[]): Distribution | null => distributionOf(new Float64Array(values).sort());
  return {
    tickets: outcomes.length,
    ...counts,
    match_rate: outcomes.length > 0 ? rounded(counts.matched / outcomes.length) : null,
    wait_seconds: of(waits),
    skill_spread: of(spreads),
    team_gap: of(gaps),
    ping_ms: of(pings),
  };
}

/** Round numbers that cut the bulk of `sorted` into at most about `count` equal bands. None if it has no breadth. */
export function bandEdges(sorted: Float64Array, count: number): number[] {
  const [low = 0, high = 0] = [percentile(sorted, 1), percentile(sorted, 99)];
  const least = (high - low) / count;
  if (!(least > 1e-9 * Math.max(1, Math.abs(high)) && least < Infinity)) return [];
  const unit = 10 ** Math.floor(Math.log10(least));
  const width = unit * ([1, 2, 2.5, 5].find((multiple) => multiple * unit >= least) ?? 10);
  const first = Math.floor(low / width) + 1;
  const length = Math.floor(high / width) - first + 1;
  return Array.from({ length }, (_, index) => Number(((first + index) * width).toPrecision(12)));
}

/** 0 below the first edge, 1 from there to the second, and so on. */
export const bandOf = (edges: number[], value: number): number => edges.findLastIndex((edge) => edge <= value) + 1;
