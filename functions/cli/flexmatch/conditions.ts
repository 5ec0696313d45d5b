// Any distance, comparison or collection rule as a condition in CEL. This is also what finds such a rule's faults.
import { numberOf } from "../../basics/json.ts";
import { isMeasurement, parseMeasurement, type Scope } from "./measurement.ts";
import type { MeasuringRule, RuleOf } from "./rule-set.ts";
import { collapsed, endsInLists, forAll, lastList, measured, type Value } from "./values.ts";

type Measure = (text: string) => Value;

function within(
  amount: string,
  least: number | undefined,
  most: number | undefined,
  fields: string,
  { refuse }: Scope,
): string {
  if (least === undefined && most === undefined) refuse(`set min${fields}, max${fields} or both`);
  if ((least ?? 0) > (most ?? Infinity)) refuse(`min${fields} is more than max${fields}`);
  return [least !== undefined && `${amount} >= ${least}`, most !== undefined && `${amount} <= ${most}`]
    .filter(Boolean)
    .join(" && ");
}

/** A reference that is written out, as the type that it is compared with. */
export const constantOf = (reference: unknown, type: string): string | number =>
  type === "number" ? numberOf(reference) : String(reference);

/** That `condition` holds of each item and the one reference, which is worked out only once. */
function against(
  value: Value,
  reference: unknown,
  measure: Measure,
  scope: Scope,
  condition: (item: string, reference: string) => string,
): string {
  if (!isMeasurement(reference)) {
    const constant = constantOf(reference, value.type);
    if (Array.isArray(reference) || Number.isNaN(constant))
      scope.refuse(`referenceValue must be one ${value.type}, or an expression that gives one`);
    return forAll(value, (item) => condition(item, JSON.stringify(constant)));
  }
  const { levels, item: own, type } = measure(reference);
  if (levels.length > 0 || type !== value.type)
    scope.refuse(`referenceValue must give one ${value.type}, and it gives a ${levels.length > 0 ? "list" : type}`);
  if (value.levels.length === 0) return condition(value.item, own);
  return `cel.bind(reference, ${own}, ${forAll(value, (item) => condition(item, "reference"))})`;
}

function distance(rule: RuleOf<"distance">, value: Value, measure: Measure, scope: Scope): string {
  if (value.type !== "number") scope.refuse("a distance needs numbers");
  return against(value, rule.referenceValue, measure, scope, (item, reference) => {
    // Without abs, the search can tell that more players never bring the highest and the lowest closer.
    const [high, low] = item.endsWith(".max()") ? [item, reference] : [reference, item];
    const isSpread = high.endsWith(".max()") && low === high.replace(/max\(\)$/, "min()");
    return within(
      isSpread ? `${high} - ${low}` : `abs(${item} - ${reference})`,
      rule.minDistance,
      rule.maxDistance,
      "Distance",
      scope,
    );
  });
}

function comparison(
  { operation, referenceValue }: RuleOf<"comparison">,
  value: Value,
  measure: Measure,
  scope: Scope,
): string {
  if (endsInLists(value)) scope.refuse("a comparison cannot read a string_list; a collection rule can");
  if (referenceValue !== undefined)
    return against(
      value,
      referenceValue,
      measure,
      scope,
      (item, reference) => `${item} ${operation === "=" ? "==" : operation} ${reference}`,
    );
  if (operation !== "=" && operation !== "!=")
    scope.refuse(`without a referenceValue, the operation must be "=" or "!="`);
  if (value.levels.length === 0) scope.refuse("without a referenceValue, the measurement must be a list");
  return forAll(
    collapsed(value, (list) => list),
    (list) => (operation === "=" ? `size(${list}.distinct()) <= 1` : `size(${list}.distinct()) == size(${list})`),
  );
}

function collection(rule: RuleOf<"collection">, value: Value, measure: Measure, scope: Scope): string {
  const { operation, referenceValue: reference, minCount, maxCount } = rule;
  if (value.levels.length === 0) scope.refuse("a collection rule needs a list");
  if ((reference === undefined) !== (operation === "intersection"))
    scope.refuse(`${operation} ${reference === undefined ? "needs a" : "takes no"} referenceValue`);
  const counted = (list: string): string => within(`size(${list})`, minCount, maxCount, "Count", scope);
  const eachList = (lists: Value, condition: (list: string) => string): string =>
    forAll(
      collapsed(lists, (list) => list),
      condition,
    );
  if (operation === "intersection") return eachList(value, counted);

  if (operation === "contains") {
    const [items, test] = endsInLists(value) ? [collapsed(value, (list) => list), "in"] : [value, "=="];
    return against(
      collapsed(items, (list) => list),
      reference,
      measure,
      scope,
      (list, wanted) => counted(`${list}.filter(each, ${wanted} ${test} each)`),
    );
  }

  const others = isMeasurement(reference) ? measure(reference) : undefined;
  if (others && (others.levels.length !== 1 || others.type !== value.type))
    scope.refuse(`referenceValue must give one list of ${value.type}s`);
  const wanted = others
    ? lastList(others)
    : JSON.stringify([reference].flat().map((each) => constantOf(each, value.type)));
  return `cel.bind(reference, ${wanted}, ${eachList(value, (list) => counted(`[${list}, reference].intersection()`))})`;
}

export function conditionOf(rule: MeasuringRule, scope: Scope): string {
  const conditions = rule.measurements.map((text) => {
    const needs: string[] = [];
    const measure: Measure = (each) => measured(parseMeasurement(each, scope), needs, scope);
    const isIntersection = rule.type === "collection" && rule.operation === "intersection";
    const value = measure(isIntersection ? `set_intersection(${text})` : text);
    if (value.type === "player") scope.refuse("a measurement must be of an attribute, of ids, or a count");
    const condition =
      rule.type === "distance"
        ? distance(rule, value, measure, scope)
        : rule.type === "comparison"
          ? comparison(rule, value, measure, scope)
          : collection(rule, value, measure, scope);
    return needs.length > 0
      ? `(${[...new Set(needs)].map((players) => `${players} == 0 || `).join("")}${condition})`
      : condition;
  });
  return conditions.join(" && ");
}
