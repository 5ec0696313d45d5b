import { existsSync, readFileSync } from "node:fs";
import { MusterError, messageOf } from "../model/errors.ts";
import { decodeText, isRecord } from "../model/json.ts";

export interface Codebase {
  source?: string;
  codebase?: string;
  runtime?: string;
  ignore?: string[];
}

export interface Database {
  database?: string;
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
  hasComments: boolean;
}

const STRING_OR_COMMENT = /("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\/\/.*|\/\*[\s\S]*?\*\//g;

/** JSON or security rules with the comments blanked, so that everything else keeps its position. */
export const withoutComments = (text: string): string =>
  text.replace(STRING_OR_COMMENT, (found, string) => string ?? found.replace(/./g, " "));

/** Reads JSON as the Firebase CLI does, with comments. Undefined if there is no such file. */
export function readJsonFile<T>(path: string): JsonFile<T> | undefined {
  if (!existsSync(path)) return undefined;
  const text = decodeText(readFileSync(path), path);
  const plain = withoutComments(text);
  try {
    const value: unknown = JSON.parse(plain.trim() === "" ? "{}" : plain);
    if (!isRecord(value)) throw new Error("it must hold an object");
    return { value: value as T, text, hasComments: plain !== text };
  } catch (error) {
    throw new MusterError("invalid_request", `${path} is not valid JSON: ${messageOf(error)}.`);
  }
}

export function codebasesOf({ functions }: FirebaseJson): Codebase[] {
  if (Array.isArray(functions)) return functions;
  // Only a lone entry may leave its source to the default.
  return functions ? [{ source: "functions", ...functions }] : [];
}

/** The default database, which is the one that Muster uses. */
export const databaseOf = ({ firestore }: FirebaseJson): Database | undefined =>
  [firestore ?? []].flat().find(({ database = "(default)" }) => database === "(default)");
