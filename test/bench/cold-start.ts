import { execFileSync } from "node:child_process";
import { pathOf, percentile, round } from "./measure.ts";

const LOADS = {
  "firebase-functions and Firestore alone": ["firebase-functions", "@google-cloud/firestore"],
  "the deployed entry": ["./dist/functions/index.js"],
  "the entry, and all that its first request loads": ["./dist/functions/index.js", "./dist/functions/instance.js"],
};

export async function run() {
  const cwd = pathOf("../..");
  execFileSync(process.execPath, ["scripts/build.js"], { cwd });
  const timeOf = (modules) => {
    const script = `const started = performance.now(); ${modules.map((name) => `await import("${name}");`).join("")} console.log(performance.now() - started)`;
    return Number(execFileSync(process.execPath, ["--input-type=module", "--eval", script], { cwd }));
  };
  const rounds = Array.from({ length: 11 }, () => Object.values(LOADS).map(timeOf));
  for (const [index, name] of Object.keys(LOADS).entries()) {
    const [ms, ratio] = [(times) => times[index], (times) => times[index] / times[0]].map((figure) =>
      percentile(rounds.map(figure), 0.5),
    );
    console.log(`${name}: ${round(ms)} ms, ratio ${round(ratio, 2)}`);
  }
}
