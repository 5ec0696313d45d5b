import { existsSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { MusterError, messageOf } from "../basics/errors.ts";
import { decodeText, isRecord, parseJson } from "../basics/json.ts";
import type { MusterConfig } from "../runtime/settings.ts";
import { parseJsonc } from "./jsonc.ts";

const CONFIG_NAMES = ["ts", "js", "mjs", "json"].map((extension) => `muster.config.${extension}`);

/** A path as the user meant it. `npm run muster` moves to the package's root first, and says where from. */
export const userPath = (path: string): string =>
  resolve((process.env.npm_lifecycle_event === "muster" && process.env.INIT_CWD) || "", path);

/** A file, or with "-" standard input. */
export async function readText(path: string): Promise<string> {
  const bytes = await (path === "-" ? buffer(process.stdin) : readFile(userPath(path))).catch((error) => {
    throw new MusterError(
      "invalid_request",
      `Cannot read ${path}: ${error.code === "ENOENT" ? "there is no such file" : messageOf(error)}.`,
    );
  });
  return decodeText(bytes, path === "-" ? "The input" : path);
}

/** Hands each line of a JSON Lines file to `read`. Whatever is refused is refused with its line number. */
export async function readJsonLines<T>(path: string, read: (value: unknown, line: number) => T): Promise<T[]> {
  const results: T[] = [];
  for (const [index, line] of (await readText(path)).split(/\r\n|\r|\n/).entries()) {
    // trim also removes the byte-order marks that joining files leaves in the middle.
    const text = line.trim();
    if (text === "") continue;
    try {
      results.push(read(parseJson(text, "it"), index + 1));
    } catch (error) {
      if (!(error instanceof MusterError)) throw error;
      const hint =
        index === 0 && /^(\[|\{$)/.test(text) ? " The file must hold one whole JSON object on each line." : "";
      throw new MusterError(
        error.code,
        `${path === "-" ? "The input" : path}, line ${index + 1}: ${error.message}${hint}`,
      );
    }
  }
  return results;
}

/** The configuration in `path`, or by default in this folder's muster.config file. */
export async function loadConfig(path: string | undefined, { afresh = false } = {}): Promise<MusterConfig> {
  const file =
    path === undefined
      ? [...CONFIG_NAMES.map(userPath), ...CONFIG_NAMES.map((name) => resolve(name))].find(existsSync)
      : userPath(path);
  if (file === undefined)
    throw new MusterError(
      "invalid_request",
      "There is no muster.config.ts here. Run `muster init DIR` to make one, or pass --config FILE.",
    );
  if (!/\.[cm]?[jt]s$/i.test(file)) return parseJsonc(await readText(file), path ?? file) as MusterConfig;
  if (!existsSync(file)) throw new MusterError("invalid_request", `Cannot read ${path}: there is no such file.`);
  const loaded = await import(pathToFileURL(file).href + (afresh ? "?afresh" : "")).catch((error) => {
    const why =
      error.code === "ERR_UNKNOWN_FILE_EXTENSION"
        ? `TypeScript needs Node 22.18 or later, and this is ${process.version}`
        : messageOf(error);
    const line = /\.[cm]?[jt]s:(\d+)/.exec(
      String(error.stack)
        .split("\n")
        .find((text) => text.includes(basename(file))) ?? "",
    )?.[1];
    const hint = readFileSync(file).includes(0) ? " It looks like UTF-16; save it as UTF-8." : "";
    throw new MusterError(
      "invalid_request",
      `Cannot load ${path ?? file}${line ? `, line ${line}` : ""}: ${why}.${hint}`,
    );
  });
  if (!isRecord(loaded.default))
    throw new MusterError("invalid_request", `${path ?? file} must have the configuration as its default export.`);
  return loaded.default;
}
