// A rule set's rules as a queue's. Each becomes a typed rule where one means the same, and otherwise an expression.
import { MOST_CHARACTERS } from "../../matching/rules/parts/cel-program.ts";
import { quote } from "../../model/errors.ts";
import { celFor, isConjunction, namesIn, parseStatement } from "./compound.ts";
import { conditionOf } from "./conditions.ts";
import type { Document } from "./document.ts";
import { attributeNamed, type Scope } from "./measurement.ts";
import { type FlexRule, type MeasuringRule, type RuleOf, ruleSchema } from "./rule-set.ts";
import { type Entry, shapeOf } from "./shapes.ts";
import { celOf, type Expansion, limitOf, mapStages, type Stage, stagesOf, valueAt } from "./stages.ts";
import type { Team } from "./teams.ts";

interface Source {
  rule: FlexRule;
  stages: Stage<FlexRule>[];
  scope: Scope;
  /** The rule in CEL, if it can be put so. */
  cel?: string;
  /** Whether a match must satisfy it by itself, and not only as part of a compound rule. */
  isRequired: boolean;
  /** For a compound rule: the rules that it names, and whether it only says that they all hold. */
  parts?: Source[];
  isConjunction?: boolean;
}

const LIMITS = ["min", "max", "spread"];

const isMeasuring = (rule: FlexRule): rule is MeasuringRule => "measurements" in rule;

/** One entry with schedules, if every stage has one and they differ only in their limits. */
function joined(stages: Stage<Entry | undefined>[]): object | undefined {
  const outlines = stages.map(({ value }) => value && JSON.stringify({ ...value, min: 0, max: 0, spread: 0 }));
  if (outlines.some((outline) => !outline || outline !== outlines[0])) return undefined;
  const limits = LIMITS.map((field) => [
    field,
    limitOf(mapStages(stages, (entry) => entry![field] as number | undefined)),
  ]);
  return { ...stages[0]!.value, ...Object.fromEntries(limits) };
}

function latency({ maxLatency, maxDistance, distanceReference }: RuleOf<"latency">, scope: Scope): Entry {
  if (maxDistance !== undefined && distanceReference === "avg")
    scope.warn("maxDistance is kept between the lowest ping and the highest, which is stricter than from their mean");
  return { type: "latency", max: maxLatency, spread: maxDistance, required: true };
}

function batchDistance({ batchAttribute: property, maxDistance: max }: RuleOf<"batchDistance">, scope: Scope): Entry {
  const { type } = attributeNamed(property, scope);
  if (type !== "number" && type !== "string") scope.refuse(`${quote(property)} must be a number or a string`);
  if (type === "string" && max !== undefined) scope.refuse(`${quote(property)} is a string, which has no maxDistance`);
  if (type === "string") return { type: "same", property };
  if (scope.teams.some(({ stages }) => stages.some(({ value }) => value.maxPlayers > 1)))
    scope.warn(`it is kept between players, where FlexMatch takes one ${quote(property)} for a whole party`);
  return { type: "spread", property, max: max ?? 0 };
}

/** Works out a compound rule, and which of the earlier rules are required by themselves. */
function compound(source: Source, statement: string, earlier: Source[]): void {
  const { scope } = source;
  const formula = parseStatement(statement, scope);
  const named = (name: string): Source =>
    earlier.find(({ rule }) => rule.name === name) ??
    scope.refuse(`statement: there is no earlier rule ${quote(name)}`);
  const operands = namesIn(formula).map(named);
  for (const operand of operands) {
    if (!operand.cel && operand.rule.type !== "latency")
      scope.refuse(`statement: a ${operand.rule.type} rule cannot be part of one`);
    operand.isRequired = false;
  }
  source.cel = celFor(formula, (name) => named(name).cel ?? "true");
  source.parts = operands;
  source.isConjunction = isConjunction(formula);
}

/** The rules that must each hold for this one to. Taking a conjunction apart lets its parts be typed rules. */
function requiredBy(source: Source): Source[] {
  if (source.isConjunction) return [...new Set(source.parts!.flatMap(requiredBy))];
  const latencies = [...latenciesIn(source)];
  for (const { rule } of latencies)
    source.scope.warn(
      `an expression cannot read pings, so ${quote(rule.name)} is required of every match, and counts here as true`,
    );
  return [...latencies, source];
}

const latenciesIn = ({ parts = [] }: Source): Set<Source> =>
  new Set(parts.flatMap((part) => (part.rule.type === "latency" ? part : [...latenciesIn(part)])));

function entriesFor({ rule, stages, scope, cel }: Source, isEvenPair: boolean): object[] {
  const { name } = rule;
  if (
    "partyAggregation" in rule &&
    rule.partyAggregation &&
    !("sortAttribute" in rule) &&
    rule.type !== "batchDistance"
  )
    scope.warn("partyAggregation is not kept: the rule looks at each player of a party");
  if (rule.type === "latency" || rule.type === "batchDistance") {
    const entries = mapStages(stages, (each) =>
      each.type === "latency"
        ? latency(each, scope)
        : batchDistance(each as typeof rule & { type: "batchDistance" }, scope),
    );
    return [{ name, ...(joined(entries) ?? scope.refuse("only its limits can be expanded")) }];
  }
  if (!cel) return [];
  const shapes = mapStages(stages, (each) => (isMeasuring(each) ? shapeOf(each, { ...scope, isEvenPair }) : {}));
  const { accepts } = shapes[0]!.value;
  if (accepts && shapes.length === 1) {
    for (const team of accepts.teams) team.accepts.push(accepts.term);
    return [];
  }
  const [exactly, implies] = (["exactly", "implies"] as const).map((way) =>
    joined(mapStages(shapes, (shape) => shape[way])),
  );
  if (exactly) return [{ name, ...exactly }];
  return [
    ...(implies ? [{ name: `${name.slice(0, 100)} (bound)`, ...implies }] : []),
    { name, type: "expression", cel },
  ];
}

/** Whether two teams are the whole match, and their sizes or a rule keep them level. */
function isEvenPair(teams: Team[], required: Source[]): boolean {
  const sizesAt = (at: number) =>
    teams.flatMap(({ stages }) => [valueAt(stages, at).minPlayers, valueAt(stages, at).maxPlayers]);
  const levels = ({ stages, scope }: Source): boolean =>
    stages.every(({ value }) => {
      const entry = isMeasuring(value) ? shapeOf(value, { ...scope, isEvenPair: false }).exactly : undefined;
      return entry?.type === "teamSizeGap" && entry.max === 0;
    });
  return (
    teams.length === 2 &&
    (teams.every(({ stages }) => stages.every(({ at }) => new Set(sizesAt(at)).size === 1)) || required.some(levels))
  );
}

/** A rule that only says who may be on some teams is added to their `accepts`. Sorts are left to `preferences`. */
export function rulesIn({ ruleSet, at }: Document, expansions: Expansion[], teams: Team[]): object[] {
  const ofRules = expansions.filter(({ of }) => of === "rules");
  for (const { names, place } of ofRules)
    for (const name of names)
      if (!ruleSet.rules.some((rule) => rule.name === name)) place.refuse(`there is no rule ${quote(name)}`);
  const sources: Source[] = [];
  for (const [index, rule] of ruleSet.rules.entries()) {
    const scope: Scope = { ...at("rules", index), teams, attributes: ruleSet.playerAttributes };
    if (sources.some((other) => other.rule.name === rule.name)) scope.refuse("an earlier rule has the same name");
    const stages = stagesOf(
      rule,
      ofRules.filter(({ names }) => names.includes(rule.name)),
      ruleSchema,
    );
    const source: Source = { rule, stages, scope, isRequired: true };
    if (isMeasuring(rule)) source.cel = celOf(mapStages(stages, (each) => conditionOf(each as MeasuringRule, scope)));
    if (rule.type === "compound") compound(source, rule.statement, sources);
    if (rule.type === "latency" && stages.every(({ value }) => !("maxLatency" in value || "maxDistance" in value)))
      scope.refuse("set maxLatency, maxDistance or both");
    if ("sortAttribute" in rule && stages.length > 1)
      scope.warn("its expansion is not kept, since a preference cannot change");
    if ((source.cel?.length ?? 0) > MOST_CHARACTERS)
      scope.refuse(`as an expression it is longer than the limit of ${MOST_CHARACTERS} characters`);
    sources.push(source);
  }
  const required = [...new Set(sources.filter(({ isRequired }) => isRequired).flatMap(requiredBy))];
  const isEven = isEvenPair(teams, required);
  return required.flatMap((source) => entriesFor(source, isEven));
}
