import { spawn } from "node:child_process";
import { once } from "node:events";
import { findFirestoreJar, MAIN_CLASS } from "./firestore-jar.ts";
import { findJava } from "./java.ts";
import { freePort } from "./ports.ts";

export interface FirestoreEmulator {
  /** For FIRESTORE_EMULATOR_HOST. */
  host: string;
  stop(): Promise<void>;
}

/** What starting the emulator needs. Throws, saying what to install, if either is missing. */
export function locateFirestore(): { java: string; jar: string } {
  const { path, fromGcloud } = findFirestoreJar();
  return { java: findJava(fromGcloud ? 17 : 21), jar: path };
}

/** The Firestore emulator alone, on a free loopback port. */
export async function startFirestore({ java, jar } = locateFirestore()): Promise<FirestoreEmulator> {
  const port = await freePort();
  const child = spawn(
    java,
    ["-Duser.language=en", "-cp", jar, MAIN_CLASS, "--host", "127.0.0.1", "--port", String(port)],
    { stdio: ["ignore", "pipe", "pipe"] },
  );
  const exited = once(child, "exit");
  const kill = (): boolean => child.kill("SIGKILL");
  process.once("exit", kill);
  await new Promise<void>((resolve, reject) => {
    let output = "";
    const read = (chunk: Buffer): void => {
      output = (output + chunk).slice(-4000);
      if (output.includes("is now running")) resolve();
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    exited.then(() => reject(new Error(`The Firestore emulator stopped:\n${output}`)), reject);
  });
  return {
    host: `127.0.0.1:${port}`,
    async stop() {
      process.off("exit", kill);
      kill();
      await exited;
    },
  };
}
