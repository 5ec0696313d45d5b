// The shape of a FlexMatch rule set. It is as lenient as published files need, but a misspelt key is refused.
import { z } from "zod";
import { amount, count, seconds } from "../../matching/setting-types.ts";
import { id, numeric } from "../../model/fields.ts";
import { LIMITS } from "../../model/limits.ts";

const MOST_ITEMS = 200;
const MOST_CHARACTERS = 2000;

const name = id.refine((text) => text !== "__proto__", "cannot be used as a name");
const text = z.string().max(MOST_CHARACTERS);
const number = numeric(z.number());
const list = <Item extends z.ZodType>(item: Item) => z.array(item).max(MOST_ITEMS);
const described = <Fields extends z.ZodRawShape>(fields: Fields) =>
  z.strictObject({ description: z.string().optional(), ...fields });

const attributeOf = <const Type extends string, Value extends z.ZodType>(type: Type, value: Value) =>
  described({ name, type: z.literal(type), default: value.optional() });

const attribute = z.discriminatedUnion("type", [
  attributeOf("number", number),
  attributeOf("string", z.string()),
  attributeOf("string_list", z.array(z.string())),
  attributeOf("string_number_map", z.record(z.string(), number)),
]);

export const teamSchema = described({
  name,
  minPlayers: count(0, LIMITS.matchPlayers),
  maxPlayers: count(1, LIMITS.matchPlayers),
  quantity: count(1, LIMITS.matchPlayers).default(1),
});

const ruleOf = <const Type extends string, Fields extends z.ZodRawShape>(type: Type, fields: Fields) =>
  described({ name, type: z.literal(type), ...fields });

const measurements = z.preprocess((value) => (typeof value === "string" ? [value] : value), list(text).min(1));
const reference = z.union([z.number(), text, list(text)], {
  error: "expected a number, a string or a list of strings",
});
const partyAggregation = z.enum(["avg", "min", "max"]).optional();
const sort = {
  sortAttribute: name,
  sortDirection: z.enum(["ascending", "descending"]),
  mapKey: z.enum(["minValue", "maxValue"]).optional(),
  partyAggregation,
};

export const ruleSchema = z.discriminatedUnion("type", [
  ruleOf("distance", {
    measurements,
    referenceValue: reference,
    minDistance: amount.optional(),
    maxDistance: amount.optional(),
    partyAggregation,
  }),
  ruleOf("comparison", {
    measurements,
    operation: z.enum(["<", "<=", "=", "!=", ">", ">="]),
    referenceValue: reference.optional(),
    partyAggregation,
  }),
  ruleOf("collection", {
    measurements,
    operation: z.enum(["intersection", "contains", "reference_intersection_count"]),
    referenceValue: reference.optional(),
    minCount: count(0).optional(),
    maxCount: count(0).optional(),
    partyAggregation: z.enum(["union", "intersection"]).optional(),
  }),
  ruleOf("batchDistance", { batchAttribute: name, maxDistance: amount.optional(), partyAggregation }),
  ruleOf("latency", {
    maxLatency: amount.optional(),
    maxDistance: amount.optional(),
    distanceReference: z.enum(["min", "avg"]).optional(),
    partyAggregation,
  }),
  ruleOf("compound", { statement: text }),
  ruleOf("absoluteSort", sort),
  ruleOf("distanceSort", sort),
]);

const step = z.strictObject({ waitTimeSeconds: seconds, value: reference });

export const ruleSetSchema = described({
  name: z.string().optional(),
  ruleLanguageVersion: numeric(z.literal(1, { error: 'expected "1.0", as a FlexMatch rule set has' })),
  playerAttributes: list(attribute).default([]),
  teams: list(teamSchema).min(1),
  rules: list(ruleSchema).default([]),
  expansions: list(described({ target: text, steps: list(step).min(1).max(31) })).default([]),
  algorithm: z
    .strictObject({
      strategy: z.enum(["exhaustiveSearch", "balanced"]).optional(),
      batchingPreference: z.enum(["random", "sorted", "largestPopulation", "fastestRegion"]).optional(),
      sortByAttributes: list(name).optional(),
      balancedAttribute: name.optional(),
      expansionAgeSelection: z.enum(["newest", "oldest"]).optional(),
      backfillPriority: z.enum(["normal", "high", "low"]).optional(),
    })
    .default({}),
});

export type RuleSet = z.output<typeof ruleSetSchema>;
export type Attribute = RuleSet["playerAttributes"][number];
export type FlexTeam = RuleSet["teams"][number];
export type FlexRule = RuleSet["rules"][number];
export type RuleOf<Type extends FlexRule["type"]> = Extract<FlexRule, { type: Type }>;
/** The rules that measure something of the players. */
export type MeasuringRule = RuleOf<"distance" | "comparison" | "collection">;

export const isMeasuring = (rule: FlexRule): rule is MeasuringRule => "measurements" in rule;
