// Tells whether an expression, once false of some players, stays false whoever joins them. The search can then turn a
// ticket away at once, where otherwise it must gather a whole match to find out.
import type { ASTNode } from "@marcbachmann/cel-js";
import { accessIn, callIn, childrenOf, isLoop, isProperties } from "./cel-syntax.ts";

/** How a value moves as players join. A list rises by gaining items, and a condition by coming true. */
type Trend = number;
const FIXED = 0;
const RISES = 1;
const FALLS = -1;
const UNKNOWN = Number.NaN;
type Scope = ReadonlyMap<unknown, Trend>;

const both = (a: Trend, b: Trend): Trend => (a === FIXED ? b : b === FIXED || a === b ? a : UNKNOWN);
const ifFixed = (trends: Trend[], trend = FIXED): Trend => (trends.every((each) => each === FIXED) ? trend : UNKNOWN);

/** Whether each function of a list goes with it or against it. */
const WITH_LIST = new Map([
  ...["sizeOf", "max", "distinct", "flatten"].map((name) => [name, 1] as const),
  ...["min", "intersection"].map((name) => [name, -1] as const),
]);

function trendOfLoop(name: string, [list, variable, ...bodies]: ASTNode[], scope: Scope): Trend {
  const range = trendOf(list!, scope);
  const trends = bodies.map((body) => trendOf(body, new Map(scope).set(variable!.args, FIXED)));
  if (name === "all") return both(-range, trends[0]!);
  if (name === "exists") return both(range, trends[0]!);
  // A list that falls has items, for part of a match, on which the body might fail.
  return name === "exists_one" || range === FALLS ? ifFixed([range, ...trends]) : ifFixed(trends, range);
}

function trendOf(node: ASTNode, scope: Scope): Trend {
  if (node.op === "id") return scope.get(node.args) ?? FIXED;
  const call = callIn(node);
  const access = accessIn(node);
  if (call && isLoop(node)) return trendOfLoop(call.name, call.given, scope);
  if (call?.name === "bind" && call.given.length === 4) {
    const [, variable, value, body] = call.given;
    const bound = trendOf(value!, scope);
    // Even a value that is never used may fail on part of a match, and not on the whole.
    return Number.isNaN(bound) ? UNKNOWN : trendOf(body!, new Map(scope).set(variable!.args, bound));
  }
  // A player's team is not known until the match is whole.
  if (access && !isProperties(access.owner) && (access.key ?? "team") === "team") return UNKNOWN;
  const [lists] = call?.name === "intersection" ? call.given : [];
  if (lists?.op === "list") return lists.args.map((list) => trendOf(list, scope)).reduce(both, FIXED);
  const trends = childrenOf(node).map((child) => trendOf(child, scope));
  const [first = FIXED, second = FIXED, third = FIXED] = trends;
  if (call && WITH_LIST.has(call.name)) return WITH_LIST.get(call.name)! * first;
  if (node.op === "!_" || node.op === "-_") return -first;
  if (node.op === "&&" || node.op === "||") return both(first, second);
  if (node.op === "-" || node.op === ">" || node.op === ">=") return both(first, -second);
  if (node.op === "<" || node.op === "<=") return both(-first, second);
  if (node.op === "in") return ifFixed([first], second);
  return node.op === "?:" ? ifFixed([first], both(second, third)) : ifFixed(trends);
}

const MATCH: Scope = new Map([
  ["players", RISES],
  ["teams", UNKNOWN],
]);

export const staysBroken = (root: ASTNode): boolean => [FIXED, FALLS].includes(trendOf(root, MATCH));
