// The package that is running: its rules and indexes, and a tarball of it.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../../package.json" with { type: "json" };
import { MusterError } from "../basics/errors.ts";
import { jsonText } from "./init-plan.ts";

const FROM_SOURCE = import.meta.url.endsWith(".ts");
const ROOT = fileURLToPath(new URL(FROM_SOURCE ? "../.." : "../../..", import.meta.url));

export const TARBALL = `${manifest.name}-${manifest.version}.tgz`;

export const packagedFile = (name: string): string => readFileSync(join(ROOT, name), "utf8");

function runOrExplain(command: string, args: string[], cwd: string): void {
  const shell = process.platform === "win32" && command === "npm";
  const { status, error, stdout, stderr } = spawnSync(command, args, { cwd, shell, encoding: "utf8" });
  if (status === 0) return;
  const why = error?.message ?? `${stdout}${stderr}`.trim();
  throw new MusterError("unavailable", `Could not pack Muster, because \`${command} ${args[0]}\` failed: ${why}`);
}

/** A deploy uploads only the project's own folder, so the project keeps a copy of the package there. */
export function packSelf(): Buffer {
  const stage = mkdtempSync(join(tmpdir(), "muster-"));
  try {
    if (FROM_SOURCE) runOrExplain(process.execPath, ["scripts/build.js", join(stage, "dist")], ROOT);
    for (const name of [...manifest.files, "README.md", "LICENSE"]) {
      const from = join(ROOT, name);
      const to = join(stage, name);
      if (existsSync(from) && !existsSync(to)) cpSync(from, to, { recursive: true });
    }
    // The copy is already built, and has nothing to build with.
    writeFileSync(join(stage, "package.json"), jsonText({ ...manifest, scripts: undefined }));
    runOrExplain("npm", ["pack", "--loglevel=error"], stage);
    return readFileSync(join(stage, TARBALL));
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}
