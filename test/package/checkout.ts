import { execFile } from "node:child_process";
import { cpSync, symlinkSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { ROOT, scratchFolder } from "../support/processes.ts";

const LEFT_OUT = ["node_modules", ".git", "dist"];

/** A copy of this checkout that shares its packages, so that each test builds a dist/ of its own. */
export function copyOfCheckout() {
  const folder = scratchFolder();
  cpSync(ROOT, folder, { recursive: true, filter: (path) => !LEFT_OUT.includes(basename(path)) });
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"), "junction");
  return folder;
}

/** Runs a command as from a fresh shell with this Node: `npm test` leaves variables that would steer another npm. */
export async function runIn(cwd, command, ...args) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_)|npm_config_(local_prefix|allow_scripts)|INIT_CWD)/.test(name),
  );
  const PATH = [dirname(process.execPath), process.env.PATH].join(delimiter);
  const env = { ...Object.fromEntries(inherited), PATH };
  const { stdout } = await promisify(execFile)(command, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

export const npmInstall = (cwd, command, ...args) =>
  runIn(cwd, "npm", command, "--omit=dev", "--prefer-offline", "--no-audit", "--no-fund", ...args);
