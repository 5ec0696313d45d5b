// Reads a rule set's text, and says where in it anything is.
import { findNodeAtLocation, type Node } from "jsonc-parser";
import { MusterError, quote } from "../../basics/errors.ts";
import { validate } from "../../basics/validate.ts";
import { lineAt, parseJsoncTree } from "../jsonc.ts";
import { type RuleSet, ruleSetSchema } from "./rule-set.ts";

const MOST_CHARACTERS = 256 * 1024;
const MOST_KEYS = 400;
const MOST_LEVELS = 8;

export type Path = (string | number)[];

/** A part of the rule set, to be refused or warned of by its line and name. */
export interface Place {
  refuse(problem: string): never;
  warn(problem: string): void;
}

export interface Document {
  ruleSet: RuleSet;
  at(...path: Path): Place;
  warnings: Set<string>;
}

const childrenOf = (node: Node): Node[] => node.children ?? [];
const keyOf = (property: Node): string => childrenOf(property)[0]?.value;

/** One of AWS's examples lacks the `}, {` between two expansions. Each of them is read as it was meant. */
function splitExpansions(expansion: Node): Node[] {
  if (expansion.type !== "object" || childrenOf(expansion).length > MOST_KEYS) return [expansion];
  let children: Node[] = [];
  const parts = [{ ...expansion, children }];
  for (const property of childrenOf(expansion)) {
    const keys = children.map(keyOf);
    if (["target", "steps", keyOf(property)].every((key) => keys.includes(key))) {
      children = [];
      parts.push({ ...expansion, children, offset: property.offset });
    }
    children.push(property);
  }
  return parts;
}

function treeOf(text: string, source: string): Node {
  if (text.length > MOST_CHARACTERS)
    throw new MusterError("too_large", `${source} has ${text.length} characters, and the limit is ${MOST_CHARACTERS}.`);
  try {
    return parseJsoncTree(text, source);
  } catch (error) {
    throw error instanceof RangeError ? new MusterError("too_large", `${source} is nested too deeply.`) : error;
  }
}

export function readDocument(text: string, source: string): Document {
  const tree = treeOf(text, source);
  const where = (node: Node): string => `${source}, line ${lineAt(text, node.offset)}`;
  const refuse = (place: string, problem: string): never => {
    throw new MusterError("invalid_request", `${place}: ${problem}.`);
  };
  const nearest = (path: Path): Node =>
    path.length > 0 ? (findNodeAtLocation(tree, path) ?? nearest(path.slice(0, -1))) : tree;

  /** A key whose value is null counts as absent. One that is given twice would silently lose a value. */
  function dataIn(node: Node, depth = 0): unknown {
    if (depth > MOST_LEVELS) refuse(where(node), "a rule set is never nested so deeply");
    if (node.type === "array") return childrenOf(node).map((child) => dataIn(child, depth + 1));
    if (node.type !== "object") return node.value;
    const entries = new Map<string, unknown>();
    for (const property of childrenOf(node)) {
      if (entries.has(keyOf(property))) refuse(where(property), `${quote(keyOf(property))} is given twice`);
      entries.set(keyOf(property), dataIn(childrenOf(property)[1] as Node, depth + 1));
    }
    return Object.fromEntries([...entries].filter(([, value]) => value !== null));
  }

  function describe(path: Path): string {
    const name = findNodeAtLocation(tree, [...path.slice(0, 2), "name"])?.value;
    return `${where(nearest(path))}${path.length > 1 && typeof name === "string" ? `, ${quote(name)}` : ""}`;
  }

  const expansions = findNodeAtLocation(tree, ["expansions"]);
  if (expansions?.type === "array")
    Object.assign(expansions, { children: childrenOf(expansions).flatMap(splitExpansions) });
  const data = dataIn(tree);
  const [issue] = ruleSetSchema.safeParse(data).error?.issues ?? [];
  const faultPath = issue ? [...issue.path, ...("keys" in issue ? issue.keys.slice(0, 1) : [])] : [];
  const warnings = new Set<string>();
  return {
    ruleSet: validate(ruleSetSchema, data, describe(faultPath as Path)),
    warnings,
    at(...path) {
      const field = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`)).join("");
      const place = (): string => (path.length > 0 ? `${describe(path)}: ${field.slice(1)}` : source);
      return {
        refuse: (problem) => refuse(place(), problem),
        warn: (problem) => void warnings.add(`${place()}: ${problem}.`),
      };
    },
  };
}
