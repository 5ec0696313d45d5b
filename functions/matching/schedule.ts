// A limit that changes as a match's tickets wait, such as { 0: 5, 20: 15, 45: null }.
import { z } from "zod";
import { isRecord, numberOf } from "../basics/json.ts";

/** A number, or a map from seconds waited to the value from then on. `null` lifts the limit. */
export type Scheduled = number | Record<string, number | null>;

const MOST_STEPS = 32;
const LONGEST_WAIT = 86_400;

function problemWith(keys: string[]): string | undefined {
  const bad = keys.find((key) => !(numberOf(key) >= 0 && numberOf(key) <= LONGEST_WAIT));
  if (bad !== undefined) return `${JSON.stringify(bad)} is not a number of seconds from 0 to ${LONGEST_WAIT}`;
  if (keys.length === 0 || keys.length > MOST_STEPS) return `a schedule has 1 to ${MOST_STEPS} steps`;
  return new Set(keys.map(Number)).size < keys.length ? "two steps are at the same second" : undefined;
}

/** The setting for a limit whose values are `value`s. With `fromZero`, a schedule must say what holds at first. */
export function scheduled(value: z.ZodType<number>, { fromZero = true } = {}): z.ZodType<Scheduled, Scheduled> {
  const steps = z.record(z.string(), value.nullable()).check(({ value: given, issues }) => {
    const keys = Object.keys(given);
    const startsLate = fromZero && !keys.some((key) => numberOf(key) === 0);
    const message = problemWith(keys) ?? (startsLate ? "a schedule needs a step at 0 seconds" : undefined);
    if (message) issues.push({ code: "custom", message, input: given });
  });
  const error = "expected a number, or a schedule such as { 0: 5, 20: 15, 45: null }";
  return z.union([value, steps], { error }).nonoptional() as z.ZodType<Scheduled, Scheduled>;
}

export class Schedule {
  /** The seconds at which the value changes, rising. */
  readonly changesAt: number[];
  /** The value at first, and then after each change. */
  readonly values: number[];

  /** `lifted` stands for null, or for no setting at all, and `atFirst` holds until the first step. */
  constructor(setting: Scheduled | undefined, lifted: number, atFirst = lifted) {
    const steps = Object.entries(isRecord(setting) ? setting : { 0: setting })
      .map(([at, value]) => ({ at: Number(at), value: value ?? lifted }))
      .sort((a, b) => a.at - b.at);
    const later = steps.filter(({ at }) => at > 0);
    this.changesAt = later.map(({ at }) => at);
    this.values = [later.length < steps.length ? steps[0]!.value : atFirst, ...later.map(({ value }) => value)];
  }

  at(waited: number): number {
    return this.values[stageOf(this.changesAt, waited)]!;
  }

  /** The greatest value at any time up to `waited`. */
  greatestBy(waited: number): number {
    return Math.max(...this.values.slice(0, stageOf(this.changesAt, waited) + 1));
  }
}

/** How many of the rising `changesAt` have passed. */
export function stageOf(changesAt: readonly number[], waited: number): number {
  let stage = 0;
  while (stage < changesAt.length && changesAt[stage]! <= waited) stage++;
  return stage;
}

/** Several lists of times as one, rising and without repeats. */
export const merged = (lists: (readonly number[] | undefined)[]): number[] =>
  [...new Set(lists.flatMap((list) => list ?? []))].sort((a, b) => a - b);
