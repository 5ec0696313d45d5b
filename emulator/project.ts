import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { codebasesOf, databaseOf, type FirebaseJson, readJsonFile } from "../functions/cli/init-firebase-json.ts";

export interface Project {
  /** The folder that holds Muster's functions. */
  source: string;
  runtime: string | undefined;
  ignore: string[] | undefined;
  rules: string;
}

/** Muster's part of the Firebase project that `folder` is in. */
export function findProject(folder: string): Project {
  const path = join(folder, "firebase.json");
  if (!existsSync(path) && dirname(folder) !== folder) return findProject(dirname(folder));
  const config = readJsonFile<FirebaseJson>(path)?.value ?? {};
  const muster = codebasesOf(config).find(({ codebase }) => codebase === "muster");
  if (!muster?.source) {
    throw new Error('There is no firebase.json with the codebase "muster" here. Run `muster init DIR` to make one.');
  }
  const source = resolve(folder, muster.source);
  const rules = databaseOf(config)?.rules;
  return {
    source,
    runtime: muster.runtime,
    ignore: muster.ignore,
    rules: rules ? resolve(folder, rules) : join(source, "muster.rules"),
  };
}
