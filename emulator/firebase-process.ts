// The Firebase CLI, made to end with its parent and to take its own children along. Its usual shutdown waits for
// running tickers, and if it is forced it leaves Java behind.
import type { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import { createRequire } from "node:module";
import { FIREBASE_CLI } from "./firestore-jar.ts";

const children = new Set<ChildProcess>();
subscribe("child_process", (message) => {
  const child = (message as { process: ChildProcess }).process;
  children.add(child);
  child.once("exit", () => children.delete(child));
});
const killChildren = (): void => {
  for (const child of children) child.kill("SIGKILL");
};
process.once("exit", killChildren);
process.once("disconnect", async () => {
  for (const output of [process.stdout, process.stderr]) output.on("error", () => {});
  const running = [...children].filter(({ pid }) => pid !== undefined);
  // The CLI's own listeners would take these deaths for crashes.
  const exits = running.map((child) => once(child.removeAllListeners("exit"), "exit"));
  killChildren();
  await Promise.allSettled(exits);
  process.exit(0);
});
if (!process.connected) process.exit(0);
// An open channel would keep a CLI that has failed from ending.
process.channel?.unref();

const load = createRequire(FIREBASE_CLI);
load(FIREBASE_CLI);
// Left alone, the Tasks emulator looks for work once a second when idle, and spins while a task runs.
Object.assign(load("../emulator/tasksEmulator.js").TaskQueueController ?? {}, {
  LISTEN_TIMEOUT: 25,
  UPDATE_TIMEOUT: 25,
});
