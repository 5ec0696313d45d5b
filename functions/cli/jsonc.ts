// JSON with comments, as configurations and Firebase's files are written.
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { MusterError } from "../basics/errors.ts";
import { longDigitsOf } from "../basics/whole-numbers.ts";

/** The line, from 1, of the character at `offset`. */
export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split(/\r\n|\r|\n/).length;

function keepLongNumbers(node: Node, text: string): Node {
  const digits = node.type === "number" && longDigitsOf(text.slice(node.offset, node.offset + node.length));
  for (const child of node.children ?? []) keepLongNumbers(child, text);
  return digits ? Object.assign(node, { type: "string", value: digits }) : node;
}

/** The syntax tree of `text`. Its first fault is refused with `name` and the line. */
export function parseJsoncTree(text: string, name: string): Node {
  const faults: ParseError[] = [];
  const tree = parseTree(text, faults);
  const [fault] = faults;
  // Text without a value is a fault too, so there is a tree.
  if (!fault) return keepLongNumbers(tree as Node, text);
  const why = printParseErrorCode(fault.error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  throw new MusterError("invalid_request", `${name} is not valid JSON at line ${lineAt(text, fault.offset)}: ${why}.`);
}

/**
 * The value of `text`, as `parseJson` would give it. The library's `parse` would make a "__proto__" key the prototype;
 * `getNodeValue` keeps it as a key, in objects that have no prototype until they are cloned.
 */
export const parseJsonc = (text: string, name: string): unknown =>
  structuredClone(getNodeValue(parseJsoncTree(text, name)));
