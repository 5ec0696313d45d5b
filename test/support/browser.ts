import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, onTestFinished } from "vitest";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
const executablePath = [
  process.env.CHROMIUM_PATH,
  ...onPath,
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
].find((path) => path && existsSync(path));

if (!executablePath && process.env.CI) throw new Error("CI needs Chromium for the browser tests.");
if (!executablePath) console.error("BROWSER TESTS ARE SKIPPED: install Chromium, or set CHROMIUM_PATH.");

export const describeInBrowser = describe.skipIf(!executablePath);

/** Real Chromium, closed when the test ends. */
export async function launchBrowser() {
  const { chromium } = await import("playwright-core");
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  const browser = await chromium.launch({ executablePath, args });
  onTestFinished(() => browser.close());
  return browser;
}
