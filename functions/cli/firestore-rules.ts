// Reads Firestore's security rules, far enough to say which documents each `allow` is about.

import { packagedFile } from "./init-package.ts";
import { lineAt } from "./jsonc.ts";

/** One `allow` statement. */
export interface Grant {
  /** Such as "/databases/{database}/documents/posts/{id}", joined from the `match` blocks that it is in. */
  path: string;
  /** With its spaces made uniform, and without its semicolon. */
  text: string;
  line: number;
}

const STRING = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/.source;
const STRING_OR_COMMENT = new RegExp(`(${STRING})|//.*|/\\*[\\s\\S]*?\\*/`, "g");
const MATCH = /\bmatch\s+(?<path>(?:\/(?:\{[^}]*\}|[^\s/{]+))+)\s*\{/.source;
/** Its semicolon may be left out, and it then runs to the next statement or the end of its block. */
const ALLOW = `\\b(?<allow>allow\\s(?:${STRING}|\\{[^{}]*\\}|(?!(?<![\\w.])(?:allow|match|function)\\s)[^;}])*)`;
const TOKEN = new RegExp(`${MATCH}|${ALLOW}|${STRING}|[{}]`, "g");

/** Security rules, or other code, with the comments blanked, so that everything else keeps its position. */
export const withoutComments = (rules: string): string =>
  rules.replace(STRING_OR_COMMENT, (found, string) => string ?? found.replace(/./g, " "));

export function grantsIn(rules: string): Grant[] {
  const grants: Grant[] = [];
  const openBlocks: string[] = [];
  for (const token of withoutComments(rules).matchAll(TOKEN)) {
    const { path, allow } = token.groups ?? {};
    if (path || token[0] === "{") openBlocks.push(path ?? "");
    else if (token[0] === "}") openBlocks.pop();
    else if (allow)
      grants.push({
        path: openBlocks.join(""),
        text: allow.trim().replace(/\s+/g, " "),
        line: lineAt(rules, token.index),
      });
  }
  return grants;
}

const spelling = ({ path, text }: Grant): string => `${path.replace(/\{\w+/g, "{")} ${text}`.replace(/\s/g, "");
export const isAmong = (grant: Grant, others: Grant[]): boolean =>
  others.some((other) => spelling(other) === spelling(grant));

export const deniesAll = ({ text }: Grant): boolean => /^allow [\w ,]+: ?if false$/.test(text);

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

/** Whether its condition is `EXCLUSION`, alone or with more that must hold too. */
function leavesMusterOut({ path, text }: Grant): boolean {
  const name = /\/documents\/\{(\w+)\}/.exec(path)?.[1];
  const condition = text.replace(/^[^:]*: ?if /, "").replaceAll('"', "'");
  const exclusion = EXCLUSION.replace("collection", String(name));
  if (name === undefined || !condition.startsWith(exclusion)) return false;
  let rest = condition.slice(exclusion.length).replace(new RegExp(STRING, "g"), "");
  while (/\([^()]*\)/.test(rest)) rest = rest.replace(/\([^()]*\)/g, "");
  return rest === "" || (/^ ?&&/.test(rest) && !/\|\||\?/.test(rest));
}

/** The statements, other than Muster's own, that may let a client at Muster's documents. */
export function exposingGrants(rules: string): Grant[] {
  const ours = grantsIn(packagedFile("firestore.rules"));
  return grantsIn(rules).filter(
    (grant) =>
      reaches(grant.path.split("/").slice(1), MUSTERS_DOCUMENT) &&
      !deniesAll(grant) &&
      !isAmong(grant, ours) &&
      !leavesMusterOut(grant),
  );
}

export const describeGrant = ({ path, text }: Grant): string =>
  `"${text}" in "match ${path.replace(/^\/databases\/[^/]+\/documents/, "")}"`;

/** `source` says where the rules are, such as their file's name. */
export const exposuresIn = (rules: string, source: string): string[] =>
  exposingGrants(rules).map(
    (grant) =>
      `${source}, line ${grant.line}: ${describeGrant(grant)} covers Muster's collections. Whoever it allows could read the keys that sign tokens, or forge matches. Name your own collections, or use "match /{collection}/{document=**}" and begin the condition with "${EXCLUSION} &&".`,
  );
