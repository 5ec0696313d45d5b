import { dirname, join } from "node:path";
import { readText } from "./files.ts";
import type { FirebaseJson } from "./init-firebase-json.ts";
import { databaseOf, readJsonFile } from "./init-firebase-json.ts";

/** The Firestore rules that a deploy from here would send. */
export interface RulesFile {
  name: string;
  text: string;
}

/** As the Firebase CLI does, this looks for firebase.json in `folder` and then above it. */
export async function rulesFileFor(folder: string): Promise<RulesFile | undefined> {
  const config = readJsonFile<FirebaseJson>(join(folder, "firebase.json"))?.value;
  if (!config) return dirname(folder) === folder ? undefined : rulesFileFor(dirname(folder));
  const name = databaseOf(config)?.rules;
  return name === undefined ? undefined : { name, text: await readText(join(folder, name)) };
}
