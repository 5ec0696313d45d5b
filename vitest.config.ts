import { configDefaults, defineConfig } from "vitest/config";
import { noSkips } from "./test/support/no-skips.ts";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/global-setup.ts",
    reporters: [...configDefaults.reporters, ...(process.env.CI ? [noSkips] : [])],
    env: { METADATA_SERVER_DETECTION: "none" },
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // Most tests wait on an emulator or a child process, so two at a time suits even a small machine.
    maxWorkers: 2,
    // Node runs the TypeScript itself, as it does for `npm start`.
    experimental: { viteModuleRunner: false, nodeLoader: false },
  },
});
