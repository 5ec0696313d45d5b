// Adds to a project's JSON file in place, so that its comments, indentation and line endings stay.
import { isDeepStrictEqual } from "node:util";
import {
  applyEdits,
  type FormattingOptions,
  findNodeAtLocation,
  format,
  type JSONPath,
  modify,
  type Node,
} from "jsonc-parser";
import { MusterError } from "../basics/errors.ts";
import { isRecord } from "../basics/json.ts";
import { parseJsonc, parseJsoncTree } from "./jsonc.ts";

/** The library follows the text's line endings, but has to be told its indentation. */
function formattingOf(text: string): FormattingOptions {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  return indent.startsWith("\t") ? { insertSpaces: false } : { insertSpaces: true, tabSize: indent.length };
}

/** Puts brackets round a value. Replacing it with a list would lose the comments inside it. */
function wrappedInList(text: string, { offset, length }: Node, formatting: FormattingOptions): string {
  const wrapped = applyEdits(text, [{ offset, length, content: `[${text.slice(offset, offset + length)}]` }]);
  return applyEdits(wrapped, format(wrapped, { offset, length: length + 2 }, formatting));
}

/** `original` with whatever `value` has more of: keys, items at the end of a list, or a list round a lone entry. */
export function extendedJson(original: string, name: string, value: unknown): string {
  const formattingOptions = formattingOf(original);
  let text = original;

  function extend(path: JSONPath, before: unknown, after: unknown): void {
    if (isDeepStrictEqual(before, after)) return;
    if (isRecord(before) && isRecord(after)) {
      for (const [key, each] of Object.entries(after)) extend([...path, key], before[key], each);
    } else if (Array.isArray(before) && Array.isArray(after)) {
      for (const [index, each] of after.entries()) extend([...path, index], before[index], each);
    } else if (isRecord(before) && Array.isArray(after)) {
      text = wrappedInList(text, findNodeAtLocation(parseJsoncTree(text, name), path) as Node, formattingOptions);
      extend(path, [before], after);
    } else {
      text = applyEdits(text, modify(text, path, after, { formattingOptions }));
    }
  }

  extend([], parseJsonc(original, name), value);
  // Of two keys with one name, the first is the one edited and the last is the one read.
  if (isDeepStrictEqual(parseJsonc(text, name), value)) return text;
  throw new MusterError("invalid_request", `${name} has the same key twice. Remove one, and run this again.`);
}
