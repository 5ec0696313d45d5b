// The project's own copy of the Firebase CLI, which knows who is signed in.

import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { refuse } from "../basics/errors.ts";
import { userPath } from "./files.ts";

export interface FirebaseTarget {
  project?: string;
  account?: string;
  token?: string;
}

const load = (path: string) => createRequire(userPath("package.json"))(`firebase-tools/lib/${path}.js`);

/**
 * The rules that the default database has now, or undefined if it has never had any. The CLI has no command for this, so
 * it is done with the parts that `firebase init firestore` uses.
 */
export function liveRules(target: FirebaseTarget): Promise<string | undefined> {
  const rules = load("gcp/rules");
  async function read({ projectId }: { projectId?: string }): Promise<string | undefined> {
    if (!projectId) refuse("Name the project, with --project ID.");
    const releases: { name: string; rulesetName: string }[] = await rules.listAllReleases(projectId);
    const release = releases.find(({ name }) => /\/releases\/cloud\.firestore(\/\(default\))?$/.test(name));
    if (!release) return undefined;
    const files: { content: string }[] = await rules.getRulesetContent(release.rulesetName);
    return files.map(({ content }) => content).join("\n");
  }
  const { Command } = load("command");
  return new Command("muster").before(load("requireAuth").requireAuth).action(read).runner()({ ...target });
}

/** Runs `firebase` on this terminal, and gives its exit status. */
export function runFirebase(args: string[]): number {
  const program = createRequire(userPath("package.json")).resolve("firebase-tools/lib/bin/firebase.js");
  return spawnSync(process.execPath, [program, ...args], { cwd: userPath("."), stdio: "inherit" }).status ?? 1;
}
