// The measuring rules that say what one of Muster's own rules says. Those are far faster than an expression.
import { LIMITS } from "../../model/limits.ts";
import { constantOf } from "./conditions.ts";
import { isMeasurement, type Measurement, parseMeasurement, type Scope } from "./measurement.ts";
import type { Attribute, MeasuringRule, RuleOf } from "./rule-set.ts";
import { mayBeEmpty, type Team } from "./teams.ts";

/** An entry of `rules` at one stage of the wait. */
export interface Entry {
  type: string;
  [field: string]: string | number | boolean | undefined;
}

export interface Shape {
  /** A rule that means the same. */
  exactly?: Entry;
  /** A rule that follows from it, and so lets the search pass over most of the pool. */
  implies?: Entry;
  /** A term of a query that it puts to each player of some teams. */
  accepts?: { teams: Team[]; term: string };
}

export interface ShapeScope extends Scope {
  /** Whether there are two teams, which are always of one size. */
  isEvenPair: boolean;
}

/**
 * A measurement in a few words, such as "max players", "avg each" or "count one": its functions, outermost first, and
 * then whether it reads all the `players` as one list, `each` team's, or `one` team's.
 */
function outlineOf({ functions, teams, isPerTeam }: Measurement, scope: Scope): string {
  const isFlat = !isPerTeam || functions[0] === "flatten";
  const whom = teams.length === scope.teams.length ? (isFlat ? "players" : "each") : isPerTeam ? "some" : "one";
  return [...functions.slice(functions[0] === "flatten" && isPerTeam ? 1 : 0).toReversed(), whom].join(" ");
}

const attributeIn = ({ of }: Measurement): Attribute | undefined => (typeof of === "string" ? undefined : of);
const word = (text: string): string => (/^\w[\w.-]*$/.test(text) ? text : `"${text.replace(/["\\]/g, "\\$&")}"`);

/** A query takes one "properties." off the front of a key, so a name that begins so needs another. */
function termFor({ name, type }: Attribute, operation: string, reference: unknown): string {
  const value = constantOf(reference, type);
  const key = word(name.startsWith("properties.") ? `properties.${name}` : name);
  const text = typeof value === "number" ? String(value) : word(value);
  return operation === "!=" ? `-${key}:${text}` : `${key}:${operation === "=" ? "" : operation}${text}`;
}

/** Two measurements of one thing are at most `max` apart. */
function closeness(a: Measurement, b: Measurement, max: number, scope: ShapeScope): Shape {
  if (a.of !== b.of) return {};
  const first = outlineOf(a, scope);
  const second = outlineOf(b, scope);
  const is = (...pairs: string[]): boolean =>
    pairs.includes(`${first}, ${second}`) || pairs.includes(`${second}, ${first}`);
  const isAcrossTeams = (figure: string): boolean =>
    is(
      `max ${figure} each, min ${figure} each`,
      `${figure} each, min ${figure} each`,
      `${figure} each, max ${figure} each`,
    ) ||
    (is(`${figure} one, ${figure} one`) && scope.teams.length === 2 && a.teams[0] !== b.teams[0]);
  const hasTeams = scope.teams.length > 1;
  if (a.of === "players" && hasTeams && isAcrossTeams("count") && !scope.teams.some(mayBeEmpty))
    return { exactly: { type: "teamSizeGap", max: Math.min(LIMITS.matchPlayers, Math.floor(max)) } };
  const attribute = attributeIn(a);
  if (attribute?.type !== "number") return {};
  const property = attribute.name;
  if (is("max players, min players", "players, min players", "players, max players"))
    return { exactly: { type: "spread", property, max } };
  if (is("players, avg players", "each, avg players")) return { implies: { type: "spread", property, max: 2 * max } };
  if (hasTeams && isAcrossTeams("avg")) return { exactly: { type: "teamGap", property, max } };
  // The mean of two equal teams lies halfway between their own.
  if (hasTeams && is("avg each, avg players"))
    return { [scope.isEvenPair ? "exactly" : "implies"]: { type: "teamGap", property, max: 2 * max } };
  return {};
}

function comparison(
  { operation, referenceValue }: RuleOf<"comparison">,
  measurement: Measurement,
  scope: ShapeScope,
): Shape {
  const outline = outlineOf(measurement, scope);
  const attribute = attributeIn(measurement);
  if (referenceValue === undefined && outline === "count each" && operation === "=")
    return closeness(measurement, { ...measurement, functions: ["count", "min"] }, 0, scope);
  if (!attribute || attribute.type === "string_list" || measurement.functions.some((name) => name !== "flatten"))
    return {};
  if (referenceValue === undefined) {
    const entry = { type: operation === "=" ? "same" : "different", property: attribute.name };
    return outline === "players"
      ? { exactly: entry }
      : outline === "each"
        ? { exactly: { ...entry, per: "team" } }
        : {};
  }
  const term = termFor(attribute, operation, referenceValue);
  if (measurement.teams.length < scope.teams.length) return { accepts: { teams: measurement.teams, term } };
  return { exactly: { type: "count", query: term.startsWith("-") ? term.slice(1) : `-${term}`, max: 0 } };
}

function collection(
  rule: RuleOf<"collection">,
  measurement: Measurement,
  other: Measurement | undefined,
  scope: Scope,
): Shape {
  const { operation, referenceValue, minCount: min, maxCount: max } = rule;
  const outline = outlineOf(measurement, scope);
  const attribute = attributeIn(measurement);
  if (!attribute || Math.max(min ?? 0, max ?? 0) > LIMITS.matchPlayers) return {};
  const property = attribute.name;
  const isOfLists = outline === "players" && attribute.type === "string_list";
  if (operation === "intersection")
    return isOfLists && max === undefined ? { exactly: { type: "shared", property, min } } : {};
  if (operation === "reference_intersection_count")
    return isOfLists && max === 0 && other?.of === "ids" && outlineOf(other, scope) === "players"
      ? { exactly: { type: "avoid", property } }
      : {};
  const per = outline === "each" && !(min && scope.teams.some(mayBeEmpty)) ? "team" : undefined;
  if (other || (outline !== "players" && !per)) return {};
  return { exactly: { type: "count", query: termFor(attribute, "=", referenceValue), min, max, per } };
}

/** For a rule that `conditionOf` has found no fault in. */
export function shapeOf(rule: MeasuringRule, scope: ShapeScope): Shape {
  const [measurement, ...more] = rule.measurements.map((text) => parseMeasurement(text, scope));
  if (!measurement || more.length > 0) return {};
  const other = isMeasurement(rule.referenceValue) ? parseMeasurement(rule.referenceValue, scope) : undefined;
  if (rule.type === "collection") return collection(rule, measurement, other, scope);
  if (rule.type === "comparison" && !other) return comparison(rule, measurement, scope);
  const max =
    rule.type === "comparison"
      ? rule.operation === "="
        ? 0
        : undefined
      : rule.minDistance
        ? undefined
        : rule.maxDistance;
  return other && max !== undefined ? closeness(measurement, other, max, scope) : {};
}
