import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { findChromium } from "./support/browser.ts";
import { provideFirestore } from "./support/global-setup.ts";
import { ROOT, scratchFolder, startNode } from "./support/processes.ts";

test("Without the Firestore emulator CI fails, and any other run skips its tests and says so", async () => {
  const [provide, said] = [vi.fn(), vi.spyOn(console, "error").mockImplementation(() => {})];
  onTestFinished(() => said.mockRestore());
  const notFound = () => {
    throw new Error("Install Java.");
  };
  await expect(provideFirestore(provide, { CI: "true" }, notFound)).rejects.toThrow(/CI needs.*Install Java/);
  await provideFirestore(provide, {}, notFound);
  expect(provide.mock.calls).toEqual([["firestoreHost", ""]]);
  expect(said).toHaveBeenCalledWith(expect.stringContaining("SKIPPED"));
});

test("Without Chromium CI fails, and any other run skips its tests", () => {
  expect(() => findChromium({ CI: "true" }, () => false)).toThrow("CI needs Chromium");
  expect(findChromium({}, () => false)).toBeUndefined();
});

test.for([
  ["fails CI", "true", { status: 1, stderr: expect.stringContaining("CI allows no skipped test: later") }],
  ["passes any other run", "", { status: 0 }],
])("A skipped test %s", async ([, CI, outcome]) => {
  const folder = scratchFolder();
  mkdirSync(join(folder, "test"));
  writeFileSync(join(folder, "test/a.test.ts"), 'test("now", () => {}); test.skip("later", () => {});');
  // Naming a host keeps the run from looking for an emulator. Nothing connects to it.
  const env = { CI, MUSTER_TEST_FIRESTORE: "127.0.0.1:0" };
  const vitest = join(ROOT, "node_modules/vitest/vitest.mjs");
  expect(await startNode([vitest, "run", "--globals", "--dir", folder], { env }).finished()).toMatchObject(outcome);
});
