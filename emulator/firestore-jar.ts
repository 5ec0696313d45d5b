import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";

export const MAIN_CLASS = "com.google.cloud.datastore.emulator.firestore.CloudFirestore";
export const FIREBASE_CLI = createRequire(import.meta.url).resolve("firebase-tools/lib/bin/firebase.js");

export interface FirestoreJar {
  path: string;
  /** The gcloud SDK's copy names no main class, so `java -jar` cannot run it. */
  fromGcloud: boolean;
}

function downloaded(): FirestoreJar | undefined {
  const cache = process.env.FIREBASE_EMULATORS_PATH ?? join(homedir(), ".cache/firebase/emulators");
  const names = existsSync(cache)
    ? readdirSync(cache).filter((name) => /^cloud-firestore-emulator.*\.jar$/.test(name))
    : [];
  const newest = names.sort((a, b) => a.localeCompare(b, "en", { numeric: true })).at(-1);
  return newest === undefined ? undefined : { path: join(cache, newest), fromGcloud: false };
}

function inGcloud(): FirestoreJar | undefined {
  const path = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "gcloud"))
    .filter((gcloud) => existsSync(gcloud))
    .map((gcloud) =>
      join(dirname(realpathSync(gcloud)), "../platform/cloud-firestore-emulator/cloud-firestore-emulator.jar"),
    )
    .find((jar) => existsSync(jar));
  return path === undefined ? undefined : { path, fromGcloud: true };
}

/** The Firestore emulator that firebase-tools or the gcloud SDK already has, or else a fresh download. */
export function findFirestoreJar(): FirestoreJar {
  const found = downloaded() ?? inGcloud();
  if (found) return found;
  console.error("Downloading the Firestore emulator (once)...");
  spawnSync(process.execPath, [FIREBASE_CLI, "setup:emulators:firestore"], {
    stdio: ["ignore", 2, 2],
    timeout: 300_000,
  });
  const fresh = downloaded();
  if (fresh) return fresh;
  throw new Error(
    `The Firestore emulator was not found, and could not be downloaded. With a connection, run one of:
  npx firebase setup:emulators:firestore
  gcloud components install cloud-firestore-emulator`,
  );
}
