// Adds Muster's indexes and rules to a project's own.
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { MusterError } from "../basics/errors.ts";
import { exposuresIn, withoutComments } from "./firestore-rules.ts";
import { readJsonFile } from "./init-firebase-json.ts";
import { packagedFile } from "./init-package.ts";
import type { Plan } from "./init-plan.ts";

interface Indexes {
  indexes?: object[];
  fieldOverrides?: { collectionGroup?: string; fieldPath?: string }[];
}

const DOCUMENTS_BLOCK = /match\s+\/databases\/[^/\s]+\/documents\s*\{[ \t]*(\r?\n)?/;
/** One collection's block in Muster's own rules, with any comment above it. */
const OUR_BLOCK = /(?:^ {4}\/\/.*\n)?^ {4}match \/(muster_\w+)\/[\s\S]*?^ {4}\}\n/gm;

export function addIndexes(plan: Plan, name: string): void {
  const file = readJsonFile<Indexes>(plan.pathOf(name));
  const ours: Required<Indexes> = JSON.parse(packagedFile("firestore.indexes.json"));
  const { indexes = [], fieldOverrides = [] } = file?.value ?? {};
  if (!Array.isArray(indexes) || !Array.isArray(fieldOverrides)) {
    throw new MusterError("invalid_request", `${name}: "indexes" and "fieldOverrides" must be lists.`);
  }
  const newIndexes = ours.indexes.filter((index) => !indexes.some((each) => isDeepStrictEqual(each, index)));
  const newOverrides = ours.fieldOverrides.filter(
    ({ collectionGroup, fieldPath }) =>
      !fieldOverrides.some((each) => each.collectionGroup === collectionGroup && each.fieldPath === fieldPath),
  );
  plan.extendJson(name, file, {
    ...file?.value,
    indexes: [...indexes, ...newIndexes],
    fieldOverrides: [...fieldOverrides, ...newOverrides],
  });
}

/** Leaves Muster's rules in `copy`, for the studio to paste into `where`. */
export function offerRules(plan: Plan, copy: string, where: string): void {
  plan.create(copy, packagedFile("firestore.rules"));
  plan.notes.push(
    `To let players listen to Firestore, copy the muster_ blocks of ${copy} into ${where}, inside "match /databases/{database}/documents". No other rule may allow anything in a muster_ collection.`,
  );
}

export function addRules(plan: Plan, name: string, copy: string): void {
  const ours = packagedFile("firestore.rules");
  if (!plan.has(name)) {
    plan.create(name, ours);
    return;
  }
  const theirs = readFileSync(plan.pathOf(name), "utf8");
  const code = withoutComments(theirs);
  for (const exposure of exposuresIn(theirs, name))
    plan.notes.push(`WARNING: ${exposure} Until then, a deploy is refused.`);
  const lacking = [...ours.matchAll(OUR_BLOCK)].filter(([, collection]) => !code.includes(`/${collection}/`));
  if (lacking.length === 0) return;
  const opening = DOCUMENTS_BLOCK.exec(code);
  if (!opening) {
    offerRules(plan, copy, name);
    return;
  }
  const at = opening.index + opening[0].length;
  const blocks = `${opening[1] ? "" : "\n"}${lacking.map(([block]) => block).join("")}\n`;
  plan.extend(name, theirs.slice(0, at) + blocks.replaceAll("\n", opening[1] ?? "\n") + theirs.slice(at));
}
