// How often generated tickets arrive: steadily, or rising from night to a peak and falling again.
import type { Random } from "../basics/random.ts";

const SAMPLES = 1000;

/** Rates are in tickets a second, and times in seconds. */
export interface Pace {
  /** With a `curve`, that of the peak. */
  rate: number;
  duration: number;
  curve?: { nightRate: number; day: number };
}

/** A day begins and ends at night. The rate changes by equal factors, since halving matters as much at any size. */
function rateAt({ rate, curve }: Pace, seconds: number): number {
  if (!curve) return rate;
  const darkness = (1 + Math.cos((2 * Math.PI * seconds) / curve.day)) / 2;
  return rate ** (1 - darkness) * curve.nightRate ** darkness;
}

export function expectedTickets(pace: Pace): number {
  if (!pace.curve) return pace.rate * pace.duration;
  const step = Math.min(pace.duration, pace.curve.day) / SAMPLES;
  let total = 0;
  for (let sample = 0; sample < SAMPLES; sample++) total += rateAt(pace, (sample + 0.5) * step);
  return (total / SAMPLES) * pace.duration;
}

/** In milliseconds. They are drawn at the run's highest rate, and on a curve thinned to the rate of their moment. */
export function* arrivalTimes(pace: Pace, random: Random): Generator<number> {
  const { curve, duration } = pace;
  const highest = rateAt(pace, Math.min(duration, (curve?.day ?? 0) / 2));
  for (let at = 0; ; ) {
    at += (1000 * random.exponential()) / highest;
    if (at >= duration * 1000) return;
    if (!curve || random.fraction() * highest < rateAt(pace, at / 1000)) yield at;
  }
}
