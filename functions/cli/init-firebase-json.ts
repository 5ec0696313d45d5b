import { existsSync, readFileSync } from "node:fs";
import { stripComments } from "jsonc-parser";
import { MusterError } from "../basics/errors.ts";
import { decodeText, isRecord } from "../basics/json.ts";
import { parseJsonc } from "./jsonc.ts";

export interface Codebase {
  source?: string;
  codebase?: string;
  runtime?: string;
  ignore?: string[];
}

export interface Database {
  database?: string;
  location?: string;
  edition?: string;
  rules?: string;
  indexes?: string;
}

/** The parts of firebase.json that Muster reads or adds to. */
export interface FirebaseJson {
  functions?: Codebase | Codebase[];
  firestore?: Database | Database[];
}

export interface JsonFile<T> {
  value: T;
  text: string;
}

/** A project's JSON file, which may have comments. An empty one counts as {}. Undefined if there is no such file. */
export function readJsonFile<T>(path: string): JsonFile<T> | undefined {
  if (!existsSync(path)) return undefined;
  const saved = decodeText(readFileSync(path), path);
  const text = stripComments(saved).trim() === "" ? `${saved}\n{}\n`.trimStart() : saved;
  const value = parseJsonc(text, path);
  if (!isRecord(value)) throw new MusterError("invalid_request", `${path} must hold a JSON object.`);
  return { value: value as T, text };
}

export function codebasesOf({ functions }: FirebaseJson): Codebase[] {
  if (Array.isArray(functions)) return functions;
  // Only a lone entry may leave its source to the default.
  return functions ? [{ source: "functions", ...functions }] : [];
}

/** The default database, which is the one that Muster uses. */
export const databaseOf = ({ firestore }: FirebaseJson): Database | undefined =>
  [firestore ?? []].flat().find(({ database = "(default)" }) => database === "(default)");
