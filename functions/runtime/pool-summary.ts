import { percentile } from "../basics/arithmetic.ts";
import type { Outlook } from "../matching/adaptive/forecast.ts";
import type { StoredPopulation } from "../matching/adaptive/population.ts";
import { lowerBound } from "../matching/index/sorting.ts";
import { inSeconds } from "../model/ticket.ts";
import type { TrafficLine } from "../model/traffic-line.ts";
import type { Counts } from "./counts.ts";

/** What a ticker publishes of its pool. Position, limits and estimates all follow from it. It is stored by these names. */
export interface Summary {
  /** Tickets with an `order` up to this had reached the ticker. */
  through: number;
  queued: number;
  waiting: number;
  players: number;
  /** The `order` of every `stride`-th ticket in line, each as the difference from the one before. */
  marks: number[];
  stride: number;
  /** The latest matched tickets' waits in milliseconds, and when the last of them matched. */
  waits: number[];
  matchedAt: number;
  matches: number;
  behind: boolean;
  /** In a pool that is ticked on demand: when a task will next tick it. Nothing can change before then. */
  nextTickAt?: number;
  counts?: Counts;
  /** Version 0.1.0 kept the latest matched tickets here. They are moved to history, where they can be erased. */
  traffic?: TrafficLine[];
  /** In an adaptive queue: what it has learnt, and who is waiting. */
  population?: StoredPopulation;
  outlook?: Outlook;
}

export const EMPTY_SUMMARY: Readonly<Summary> = {
  through: 0,
  queued: 0,
  waiting: 0,
  players: 0,
  marks: [],
  stride: 1,
  waits: [],
  matchedAt: 0,
  matches: 0,
  behind: false,
};

const MOST_MARKS = 1000;
export const WAITS_KEPT = 50;
const RECENT_MS = 15 * 60_000;

export function marksFor(orders: number[]): Pick<Summary, "marks" | "stride"> {
  const stride = Math.max(1, Math.ceil(orders.length / MOST_MARKS));
  const sampled = orders.filter((_, index) => index % stride === 0);
  return { stride, marks: sampled.map((order, index) => order - (sampled[index - 1] ?? 0)) };
}

/** The position of an `order`: exact in a line of up to 1,000, and interpolated in a longer one. */
export function positionFinder({ marks, stride, queued, waiting, through }: Summary): (order: number) => number {
  let sum = 0;
  const orders = marks.map((difference) => (sum += difference));
  return (order) => {
    const next = lowerBound(orders, order);
    const before = orders[next - 1];
    if (before === undefined) return 1;
    const share = Math.min(1, (order - before) / Math.max(1, (orders[next] ?? through) - before));
    return Math.min(queued + waiting + 1, (next - 1) * stride + Math.max(1, Math.round(share * stride)) + 1);
  };
}

export const recentWaits = ({ waits, matchedAt }: Summary, now: number): number[] =>
  now - matchedAt <= RECENT_MS ? waits : [];

/** A percentile of waits, in seconds; null when there are none. */
export function waitPercentile(waits: number[], share: number): number | null {
  const sorted = waits.toSorted((a, b) => a - b);
  const wait = percentile(sorted, share * 100);
  return wait === undefined ? null : inSeconds(wait);
}
