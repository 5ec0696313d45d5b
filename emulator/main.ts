#!/usr/bin/env node
import { messageOf } from "../functions/basics/errors.ts";
import { curlLines } from "../functions/cli/welcome.ts";
import { findProject } from "./project.ts";

const USAGE = `Usage: muster-emulator

Runs this folder's Muster functions in the Firebase Emulator Suite (Auth, Functions, Firestore
and Tasks) under the project demo-muster, and fires their schedules. Needs Java 21 or later.`;

async function main(): Promise<void> {
  const project = findProject(process.cwd());
  const { PROJECT_ID, Suite } = await import("./suite.ts").catch((error) => {
    if (error.code !== "MODULE_NOT_FOUND") throw error;
    throw new Error("The emulators need the Firebase CLI. Run: npm install --save-dev firebase-tools");
  });
  const { driveSchedule, findFunctions, queuesOf, warmUp } = await import("./functions.ts");
  const suite = new Suite();
  const stopping = new AbortController();
  const stop = async (status: number): Promise<void> => {
    stopping.abort();
    await suite.stop();
    process.exit(status);
  };
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop(0));

  try {
    console.error("Starting the Firebase emulators...");
    const ports = await suite.start(project);
    const urls = await findFunctions(`http://127.0.0.1:${ports.functions}`);
    await warmUp(urls);
    const lines = curlLines(urls.api, await queuesOf(urls)).map((line) => `  ${line}\n`);
    console.log(`Muster is serving ${urls.api} in the Firebase emulators.
${lines.length > 0 ? `\nMake a match:\n${lines.join("")}` : ""}
Console:   ${urls.api.replace(/v1$/, "console")}
Project:   ${PROJECT_ID}
Auth:      127.0.0.1:${ports.auth}
Firestore: 127.0.0.1:${ports.firestore}
`);
    suite.lines.length = 0;
    suite.echoes = true;
    for (const url of [urls.tick, urls.cleanup]) void driveSchedule(url, stopping.signal);
    await suite.ended;
    throw new Error("The Firebase emulators stopped.");
  } catch (error) {
    if (stopping.signal.aborted) return;
    console.error([...suite.lines, messageOf(error)].join("\n"));
    await stop(1);
  }
}

const [argument] = process.argv.slice(2);
if (argument === undefined) {
  main().catch((error) => {
    console.error(messageOf(error));
    process.exit(1);
  });
} else if (["--help", "-h"].includes(argument)) console.log(USAGE);
else {
  console.error(USAGE);
  process.exitCode = 1;
}
