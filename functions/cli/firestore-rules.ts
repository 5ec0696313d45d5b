// Reads Firestore's security rules, far enough to say which documents each `allow` is about.

import { refuse } from "../basics/errors.ts";
import { packagedFile } from "./init-package.ts";
import { lineAt } from "./jsonc.ts";

/** One `allow` statement, or one function. */
export interface Statement {
  /** Such as "/databases/{database}/documents/posts/{id}", joined from the `match` blocks that it is in. */
  path: string;
  /** With its spaces made uniform, and without its semicolon. */
  text: string;
  line: number;
}

const STRING = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/.source;
const STRING_OR_COMMENT = new RegExp(`(${STRING})|//.*|/\\*[\\s\\S]*?\\*/`, "g");
const MATCH = /(?<![\w.])match\s*(?<path>(?:\/(?:\{[^}]*\}|[^\s/{]+))+)\s*\{/.source;
const KEYWORD = /(?<![\w.])(?<keyword>allow|function)\s/.source;
const TOKEN = new RegExp(`${MATCH}|${KEYWORD}|${STRING}|[{};]`, "g");

/** Security rules, or other code, with the comments blanked, so that everything else keeps its position. */
export const withoutComments = (rules: string): string =>
  rules.replace(STRING_OR_COMMENT, (found, string) => string ?? found.replace(/./g, " "));

export function statementsIn(rules: string): Statement[] {
  const code = withoutComments(rules);
  const statements: Statement[] = [];
  const openBlocks: string[] = [];
  /** The statement being read, and how many braces are open inside it. */
  let open: { start: number; braces: number } | undefined;
  function endAt(end: number): void {
    if (!open) return;
    const text = code.slice(open.start, end).trim().replace(/\s+/g, " ");
    statements.push({ path: openBlocks.join(""), text, line: lineAt(rules, open.start) });
    open = undefined;
  }
  for (const { 0: token, index, groups = {} } of code.matchAll(TOKEN)) {
    if (open && (token === "{" || open.braces > 0)) {
      open.braces += token === "{" ? 1 : token === "}" ? -1 : 0;
      continue;
    }
    // A semicolon may be left out, and the statement then runs to the next one or to the end of its block.
    if (groups.path || groups.keyword || token === ";" || token === "}") endAt(index);
    if (groups.keyword) open = { start: index, braces: 0 };
    else if (groups.path || token === "{") openBlocks.push(groups.path ?? "");
    else if (token === "}") openBlocks.pop();
  }
  if (open || openBlocks.length > 0)
    refuse("The Firestore rules could not be read, because their braces do not balance.");
  return statements;
}

const spelling = ({ path, text }: Statement): string => `${path.replace(/\{\w+/g, "{")} ${text}`.replace(/[\s;]/g, "");
export const isAmong = (statement: Statement, others: Statement[]): boolean =>
  others.some((other) => spelling(other) === spelling(statement));

export const deniesAll = ({ text }: Statement): boolean => /^allow [\w ,]+: ?if false$/.test(text);

/** Whether a path's segments could name a document of one of Muster's collections. */
function reaches(segments: string[], wanted: RegExp[]): boolean {
  const [segment, ...rest] = segments;
  if (segment === undefined) return wanted.length === 0;
  if (segment.includes("**"))
    return [...wanted.keys(), wanted.length].some((taken) => reaches(rest, wanted.slice(taken)));
  const fits = segment.startsWith("{") || wanted[0]?.test(segment);
  return wanted.length > 0 && Boolean(fits) && reaches(rest, wanted.slice(1));
}

const MUSTERS_DOCUMENT = [/^databases$/, /^\(default\)$/, /^documents$/, /^muster_/, /./];
export const EXCLUSION = "!collection.matches('muster_.*')";

/** Whether its condition demands, whatever else it does, that the collection is not one of Muster's. */
function leavesMusterOut({ path, text }: Statement): boolean {
  const name = /\/documents\/\{(\w+)\}/.exec(path)?.[1];
  if (name === undefined) return false;
  const own = "'(?!muster_)\\w+'";
  const tests = [`!${name}\\.matches\\('muster_\\.\\*'\\)`, `${name} ?== ?${own}`, `${name} in \\[(${own},? ?)+\\]`];
  let condition = text
    .replace(/^[^:]*: ?if /, "")
    .replaceAll('"', "'")
    .replace(new RegExp(`(?<![\\w.!])(${tests.join("|")})`, "g"), "EXCLUDED")
    .replace(new RegExp(STRING, "g"), "");
  while (/\([^()]*\)/.test(condition)) condition = condition.replace(/\([^()]*\)/g, "");
  return !/\|\||\?/.test(condition) && condition.split("&&").some((part) => part.trim() === "EXCLUDED");
}

/** The statements, other than Muster's own, that may let a client at Muster's documents. */
export function exposingGrants(rules: string): Statement[] {
  const ours = statementsIn(packagedFile("firestore.rules"));
  return statementsIn(rules).filter(
    (grant) =>
      grant.text.startsWith("allow") &&
      // A path that could not be read may be any.
      (grant.path === "" || reaches(grant.path.split("/").slice(1), MUSTERS_DOCUMENT)) &&
      !deniesAll(grant) &&
      !isAmong(grant, ours) &&
      !leavesMusterOut(grant),
  );
}

export const describeStatement = ({ path, text }: Statement): string =>
  `"${text}" in "match ${path.replace(/^\/databases\/[^/]+\/documents/, "")}"`;

/** `source` says where the rules are, such as their file's name. */
export const exposuresIn = (rules: string, source: string): string[] =>
  exposingGrants(rules).map(
    (grant) =>
      `${source}, line ${grant.line}: ${describeStatement(grant)} covers Muster's collections. Whoever it allows could read the keys that sign tokens, or forge matches. Name your own collections, or use "match /{collection}/{document=**}" and begin the condition with "${EXCLUSION} &&".`,
  );
