// Reads a rule set's rules, and works out which of them a match must satisfy.

import { quote } from "../../basics/errors.ts";
import { MOST_CHARACTERS } from "../../matching/rules/parts/cel-program.ts";
import { celFor, isConjunction, namesIn, parseStatement } from "./compound.ts";
import { conditionOf } from "./conditions.ts";
import type { Document } from "./document.ts";
import type { Scope } from "./measurement.ts";
import { type FlexRule, isMeasuring, type MeasuringRule, ruleSchema } from "./rule-set.ts";

import { celOf, type Expansion, mapStages, type Stage, stagesOf } from "./stages.ts";
import type { Team } from "./teams.ts";

export interface Source {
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
  if (source.isConjunction) return [...new Set(source.parts?.flatMap(requiredBy))];
  const latencies = [...latenciesIn(source)];
  for (const { rule } of latencies)
    source.scope.warn(
      `an expression cannot read pings, so ${quote(rule.name)} is required of every match, and counts here as true`,
    );
  return [...latencies, source];
}

const latenciesIn = ({ parts = [] }: Source): Set<Source> =>
  new Set(parts.flatMap((part) => (part.rule.type === "latency" ? part : [...latenciesIn(part)])));

export function requiredRulesIn({ ruleSet, at }: Document, expansions: Expansion[], teams: Team[]): Source[] {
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
  return [...new Set(sources.filter(({ isRequired }) => isRequired).flatMap(requiredBy))];
}
