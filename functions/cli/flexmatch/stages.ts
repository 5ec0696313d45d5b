// Expansions. A rule or team is worked out afresh for each stage of the wait, and the results are joined into schedules.
import type { z } from "zod";
import { quote } from "../../basics/errors.ts";
import { merged, type Scheduled } from "../../matching/schedule.ts";
import type { Document, Place } from "./document.ts";
import type { RuleSet } from "./rule-set.ts";

export interface Expansion {
  of: "rules" | "teams";
  names: string[];
  field: string;
  steps: RuleSet["expansions"][number]["steps"];
  place: Place;
}

/** What holds from `at` seconds on. The first of a list is at 0. */
export interface Stage<Value> {
  at: number;
  value: Value;
}

const TARGET = /^(rule|team)s?\[([^\]]+)\]\.(\w+)$/;
const FIXED_FIELDS = ["name", "description", "type", "quantity", "statement"];

export function expansionsIn({ ruleSet, at }: Document): Expansion[] {
  return ruleSet.expansions.map(({ target, steps }, index) => {
    const place = at("expansions", index);
    const [, kind, names = "", field = ""] =
      TARGET.exec(target.trim()) ??
      place.refuse(`the target ${quote(target)} is not rules[NAME].FIELD or teams[NAME].FIELD`);
    if (FIXED_FIELDS.includes(field)) place.refuse(`${field} cannot be expanded`);
    if (steps.some(({ waitTimeSeconds }, step) => waitTimeSeconds <= (steps[step - 1]?.waitTimeSeconds ?? -1)))
      place.refuse("waitTimeSeconds must rise from step to step");
    return {
      of: kind === "rule" ? "rules" : "teams",
      names: names.split(",").map((name) => name.trim()),
      field,
      steps,
      place,
    };
  });
}

/** A rule or team at each stage. A step's value must be one that `schema` allows in that field. */
export function stagesOf<Value extends object>(
  first: Value,
  own: Expansion[],
  schema: z.ZodType<Value>,
): Stage<Value>[] {
  for (const [index, { field, steps, place }] of own.entries()) {
    if (own.findIndex((other) => other.field === field) < index)
      place.refuse(`an earlier expansion also changes this ${field}`);
    for (const { waitTimeSeconds, value } of steps) {
      const [issue] = schema.safeParse({ ...first, [field]: value }).error?.issues ?? [];
      if (issue?.code === "unrecognized_keys") place.refuse(`its target has no field ${quote(field)}`);
      if (issue) place.refuse(`the ${field} at ${waitTimeSeconds} s: ${issue.message}`);
    }
  }
  return merged([[0], ...own.map(({ steps }) => steps.map(({ waitTimeSeconds }) => waitTimeSeconds))]).map((at) => {
    const changes = own.flatMap(({ field, steps }) =>
      steps.filter(({ waitTimeSeconds }) => waitTimeSeconds <= at).map(({ value }) => [field, value]),
    );
    return { at, value: schema.parse({ ...first, ...Object.fromEntries(changes) }) };
  });
}

export const mapStages = <From, To>(stages: Stage<From>[], change: (value: From, at: number) => To): Stage<To>[] =>
  stages.map(({ at, value }) => ({ at, value: change(value, at) }));

export const valueAt = <Value>(stages: Stage<Value>[], waited: number): Value =>
  stages.reduce((found, stage) => (stage.at <= waited ? stage : found)).value;

const changesIn = <Value>(stages: Stage<Value>[]): Stage<Value>[] =>
  stages.filter(({ value }, index) => index === 0 || value !== stages[index - 1]?.value);

export const scheduleOf = (stages: Stage<number | undefined>[]): Exclude<Scheduled, number> =>
  Object.fromEntries(changesIn(stages).map(({ at, value }) => [at, value ?? null]));

/** A schedule, or a plain number if it never changes. */
export const limitOf = (stages: Stage<number | undefined>[]): Scheduled | undefined =>
  changesIn(stages).length > 1 ? scheduleOf(stages) : valueAt(stages, 0);

function chosenByWait(stages: Stage<string>[]): string {
  const changes = changesIn(stages);
  const choices = changes.map(({ value }, index) => {
    const next = changes[index + 1];
    return next ? `waited < ${next.at} ? ${value}` : value;
  });
  return changes.length > 1 ? `(${choices.join(" : ")})` : valueAt(stages, 0);
}

/** Splitting by this leaves CEL's strings and numbers at the odd places. */
const LITERAL = /("(?:[^"\\]|\\.)*"|(?<![\w.])-?\d+(?:\.\d+)?(?:e[-+]\d+)?)/;

/** One expression for all stages. Where they differ only in numbers, only those depend on the wait. */
export function celOf(stages: Stage<string>[]): string {
  const pieces = mapStages(stages, (cel) => cel.split(LITERAL));
  const outlines = pieces.map(({ value }) => value.map((piece, index) => (index % 2 && piece[0] !== '"' ? 0 : piece)));
  if (new Set(outlines.map((outline) => JSON.stringify(outline))).size > 1) return chosenByWait(stages);
  return valueAt(pieces, 0)
    .map((_, index) => chosenByWait(mapStages(pieces, (each) => each[index] ?? "")))
    .join("");
}
