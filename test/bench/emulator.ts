// How late things happen under `npm run emulator`, with nobody polling.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Firestore } from "@google-cloud/firestore";
import { putTimelyQueues, timelyEndings } from "../emulator/timely.ts";
import { pathOf } from "./measure.ts";

const ROUNDS = 5;

export async function run() {
  const cwd = pathOf("../..");
  execFileSync(process.execPath, ["scripts/build.js"], { cwd });
  const emulator = spawn(process.execPath, ["emulator/main.ts"], { cwd, stdio: ["ignore", "pipe", "inherit"] });
  try {
    const [, api, host] = await new Promise((resolve, reject) => {
      let output = "";
      emulator.once("exit", () => reject(new Error("The emulators did not start")));
      emulator.stdout.on("data", (text) => {
        output += text;
        const found = /serving (\S+) .*Firestore: (\S+)\n/s.exec(output);
        if (found) resolve(found);
      });
    });
    process.env.FIRESTORE_EMULATOR_HOST = host;
    const [firestore, rounds] = [new Firestore({ projectId: "demo-muster" }), []];
    await putTimelyQueues(api);
    // Every instance has the settings by then, and the task that the change set has run.
    await sleep(6000);
    for (let round = 0; round < ROUNDS; round++) rounds.push(await timelyEndings(api, firestore, round));
    for (const name of Object.keys(rounds[0]))
      console.log(`${name}: late by ${rounds.map((endings) => endings[name].lateMs).join(", ")} ms`);
  } finally {
    emulator.kill("SIGINT");
    await once(emulator, "exit");
  }
}
