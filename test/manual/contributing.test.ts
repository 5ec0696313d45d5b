import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { copyOfCheckout } from "../package/checkout.ts";
import { startNode } from "../support/processes.ts";
import { firestoreHost } from "../support/stores.ts";
import { blocksIn } from "./pages.ts";

test("CONTRIBUTING's rule, operation and document each take one file and one line, and then compile and pass their tests", async () => {
  const cwd = copyOfCheckout();
  const edited = [];
  for (const { code } of blocksIn("CONTRIBUTING.md")) {
    const [, isLine, path, text] = /^\/\/ (In )?(\S+\.ts)\n(.*)/s.exec(code) ?? [];
    if (!path) continue;
    edited.push(path);
    if (!isLine) writeFileSync(join(cwd, path), text);
    // Whoever runs this may have followed the page already.
    else if (!readFileSync(join(cwd, path), "utf8").includes(text)) appendFileSync(join(cwd, path), text);
  }
  const tests = edited.filter((path) => path.startsWith("test/"));
  expect([edited.length, tests.length]).toEqual([9, 3]);

  // Naming this run's emulator keeps a second from being started.
  const env = { MUSTER_TEST_FIRESTORE: firestoreHost };
  async function mustPass(...args) {
    const { status, stdout, stderr } = await startNode(args, { cwd, env }).finished();
    expect(status, stdout + stderr).toBe(0);
  }
  await mustPass("scripts/generate/main.ts");
  await Promise.all([
    mustPass("node_modules/typescript/bin/tsc", "--noEmit"),
    mustPass("node_modules/vitest/vitest.mjs", "run", "--maxWorkers=1", "--no-isolate", ...tests),
  ]);
  expect(readFileSync(join(cwd, "docs/rules.md"), "utf8")).toMatch(/`budget` +\| `property`, `max` /);
  expect(readFileSync(join(cwd, "docs/api.md"), "utf8")).toContain("`GET /queues/{mode}/teams`");
  expect(readFileSync(join(cwd, "docs/architecture.md"), "utf8")).toMatch(
    /`muster_nicknames` .* For ever .* Their nickname/,
  );
  expect(readFileSync(join(cwd, "firestore.indexes.json"), "utf8")).toContain("muster_nicknames");

  const declared = readFileSync(join(cwd, "functions/features/players/nickname.ts"), "utf8");
  for (const part of ["lifetime", "personalData"])
    writeFileSync(
      join(cwd, `functions/features/players/no-${part}.ts`),
      declared.replace(new RegExp(`^ +${part}: .*\\n`, "m"), ""),
    );
  const { stdout } = await startNode(["node_modules/typescript/bin/tsc", "--noEmit"], { cwd }).finished();
  for (const part of ["lifetime", "personalData"]) expect(stdout).toContain(`Property '${part}' is missing`);
}, 180_000);
