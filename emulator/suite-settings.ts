import { realpathSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, relative } from "node:path";
import { findFirestoreJar, MAIN_CLASS } from "./firestore-jar.ts";
import { findJava } from "./java.ts";
import { launcherJar } from "./launcher-jar.ts";
import { freePort } from "./ports.ts";
import type { Project } from "./project.ts";

const USUAL_PORTS = { auth: 9099, functions: 5001, firestore: 8080, tasks: 9499, eventarc: 9299, hub: 4400 };
export type Ports = typeof USUAL_PORTS;

/** Writes a firebase.json in `scratch` that runs the project on loopback ports which are free now. */
export async function writeSuiteConfig(scratch: string, { source, runtime, ignore, rules }: Project): Promise<Ports> {
  const ports = { ...USUAL_PORTS };
  for (const name of Object.keys(ports) as (keyof Ports)[]) ports[name] = await freePort(ports[name]);
  const listeners = Object.entries(ports).map(([name, port]) => [name, { host: "127.0.0.1", port }]);
  const emulators = { ...Object.fromEntries(listeners), ui: { enabled: false } };
  emulators.firestore.websocketPort = await freePort(9150);
  const functions = [{ source: relative(scratch, source), codebase: "muster", runtime, ignore }];
  writeFileSync(join(scratch, "firebase.json"), JSON.stringify({ functions, firestore: { rules }, emulators }));
  return ports;
}

/** The Firebase CLI's environment: the right Java and Node, the emulator's jar, and no calls beyond this machine. */
export function suiteEnvironment(scratch: string, ports: Ports): NodeJS.ProcessEnv {
  const java = findJava(21);
  const { path, fromGcloud } = findFirestoreJar();
  const jar = fromGcloud ? join(scratch, "firestore.jar") : path;
  if (fromGcloud) writeFileSync(jar, launcherJar(path, MAIN_CLASS));
  // Java's own folder, not a shared one that links to it and may hold an older Node.
  const javaBin = dirname(realpathSync(java));
  return {
    ...process.env,
    PATH: [javaBin, dirname(process.execPath), process.env.PATH].join(delimiter),
    JAVA_HOME: dirname(javaBin),
    FIRESTORE_EMULATOR_BINARY_PATH: jar,
    TMPDIR: scratch,
    // Without its saved settings the CLI has no login, and no consent to analytics.
    XDG_CONFIG_HOME: scratch,
    // No message of the day, no update check, and no asking npm for the newest firebase-functions.
    CI: "true",
    NO_UPDATE_NOTIFIER: "true",
    npm_config_offline: "true",
    METADATA_SERVER_DETECTION: "none",
    // The notice for an editor extension cannot be switched off, so it goes to the suite's own hub.
    VSCODE_WEBHOOK_PORT: String(ports.hub),
    // Discovery would otherwise listen on every interface.
    FIREBASE_FUNCTIONS_DISCOVERY_OUTPUT_PATH: "true",
    FUNCTIONS_DISCOVERY_TIMEOUT: "60",
  };
}
