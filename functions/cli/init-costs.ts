// What decides a project's bill before its first deploy: where its database is made, and how far it may scale.
import { readFileSync } from "node:fs";
import { decodeText } from "../basics/json.ts";
import { withoutComments } from "./firestore-rules.ts";
import type { Database } from "./init-firebase-json.ts";
import type { Plan } from "./init-plan.ts";
import { DEFAULT_REGION } from "./init-templates.ts";

/** The text of a configuration's `functions`. It is not run, since the packages that it imports may not be installed. */
export function functionsIn(plan: Plan, name: string): string | undefined {
  if (!plan.has(name)) return undefined;
  const code = withoutComments(decodeText(readFileSync(plan.pathOf(name)), name));
  return /\bfunctions["']?\s*:\s*\{[^}]*/.exec(code)?.[0] ?? /\bfunctions["']?\s*[:,}]/.exec(code)?.[0] ?? "{";
}

/** Undefined if only running the configuration would tell. */
function regionIn(functions = "{"): string | undefined {
  if (functions.includes("{") && !/\bregion\b|\.\.\./.test(functions)) return DEFAULT_REGION;
  return /\bregion["']?\s*:\s*["'`]([a-z]+-[a-z]+\d+)["'`]/.exec(functions)?.[1];
}

/** A deploy makes a missing database for good, by default in a multi-region at twice the price. It leaves any other be. */
export function placeDatabase(plan: Plan, database: Database, isInList: boolean, functions: string | undefined): void {
  // The Firebase CLI's schema allows neither key in a list of databases.
  const region = isInList ? undefined : regionIn(functions);
  if (database.location === undefined) {
    if (region) database.location = region;
    plan.notes.push(
      region
        ? `If the project has no database yet, the first deploy makes one in ${region}, for good. To choose another place, change "location" in firebase.json and functions.region in muster.config.ts first.`
        : 'If the project has no default database yet, make it in your functions\' region before you deploy: `firebase firestore:databases:create "(default)" --location REGION`.',
    );
  }
  if (!isInList) database.edition ??= "standard";
  if (database.edition !== undefined && String(database.edition).toLowerCase() !== "standard")
    plan.notes.push(`WARNING: Muster's indexes are for Firestore's standard edition, not "${database.edition}".`);
}

export function adviseOfCeiling(plan: Plan, functions: string | undefined): void {
  if (functions !== undefined && !functions.includes("maxInstances"))
    plan.notes.push(
      "To bound the bill, add `maxInstances: 10` to `functions` in muster.config.ts. The default is 100.",
    );
}
