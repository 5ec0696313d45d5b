// What can be told from an expression's text alone.
import type { ASTNode } from "@marcbachmann/cel-js";

const LOOPS = ["all", "exists", "exists_one", "filter", "map"];

export function childrenOf({ op, args }: ASTNode): ASTNode[] {
  return op === "value" ? [] : ([args].flat(2).filter((each) => typeof each === "object") as ASTNode[]);
}

export function nodesIn(root: ASTNode): ASTNode[] {
  const nodes = [root];
  for (const node of nodes) nodes.push(...childrenOf(node));
  return nodes;
}

export const isVariable = (node: ASTNode, name: string): boolean => node.op === "id" && node.args === name;

/** `size(list)` and `list.size()` alike: a function's name, and what it is given. */
export const callIn = (node: ASTNode): { name: string; given: ASTNode[] } | undefined =>
  node.op === "call" || node.op === "rcall" ? { name: node.args[0], given: childrenOf(node) } : undefined;

export const isLoop = (node: ASTNode): boolean => node.op === "rcall" && LOOPS.includes(node.args[0]);

/** `owner.key` and `owner["key"]` alike. A key that is worked out, or is no text, is undefined. */
export function accessIn(node: ASTNode): { owner: ASTNode; key: string | undefined } | undefined {
  if (node.op === ".") return { owner: node.args[0], key: node.args[1] };
  if (node.op !== "[]") return undefined;
  const [owner, index] = node.args;
  return { owner, key: index.op === "value" && typeof index.args === "string" ? index.args : undefined };
}

export const isProperties = (node: ASTNode): boolean => accessIn(node)?.key === "properties";

/** The properties that it reads by name, and whether it can read no others. */
export function propertiesIn(nodes: ASTNode[]): { names: string[]; isAll: boolean } {
  const accesses = nodes.flatMap((node) => accessIn(node) ?? []);
  const names = accesses.flatMap(({ owner, key }) => (isProperties(owner) && key !== undefined ? key : []));
  const isAll = names.length === nodes.filter(isProperties).length && accesses.every(({ key }) => key !== undefined);
  return { names: [...new Set(names)], isAll };
}

/** A millisecond, which is as soon as a wait can change anything. */
const AT_ONCE = 0.001;

/** The waits at which its answer may change: those that `waited` is compared with, or at once if it does more. */
export function waitsIn(nodes: ASTNode[]): number[] {
  return nodes.flatMap((node) => {
    const children = childrenOf(node);
    const side = children.findIndex((child) => isVariable(child, "waited"));
    if (side < 0) return [];
    const limit = children[1 - side]?.args;
    if (typeof limit !== "number" || !["<", "<=", ">", ">="].includes(node.op)) return [AT_ONCE];
    const changesAfter = (side === 0 ? [">", "<="] : ["<", ">="]).includes(node.op);
    return [limit + (changesAfter ? AT_ONCE : 0)].filter((at) => at > 0);
  });
}

/** How many loops over `players` lie one within another, at most. */
export function playerLoopsIn(node: ASTNode): number {
  const [first, ...others] = childrenOf(node).map(playerLoopsIn);
  const own = isLoop(node) && isVariable(childrenOf(node)[0]!, "players") ? 1 : 0;
  return Math.max(first ?? 0, own + Math.max(0, ...others));
}
