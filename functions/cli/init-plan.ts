import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { JsonFile } from "./init-firebase-json.ts";
import { extendedJson } from "./init-json-edits.ts";

export const jsonText = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** What `muster init` will write. Nothing is written until all of it is known, so a refusal changes nothing. */
export class Plan {
  /** What is left for the studio to do or know. */
  readonly notes: string[] = [];
  readonly #folder: string;
  readonly #files = new Map<string, string | Buffer>();

  constructor(folder: string) {
    this.#folder = folder;
  }

  pathOf(name: string): string {
    return resolve(this.#folder, name);
  }

  has(name: string): boolean {
    return existsSync(this.pathOf(name));
  }

  /** A file that is already there is left as it is. */
  create(name: string, contents: string | Buffer): void {
    if (!this.has(name)) this.#files.set(name, contents);
  }

  /** `contents` must hold everything that the file held. */
  extend(name: string, contents: string): void {
    this.#files.set(name, contents);
  }

  /** `value` must hold everything that `file` held. */
  extendJson<T>(name: string, file: JsonFile<T> | undefined, value: T): void {
    const text = file ? extendedJson(file.text, name, value) : jsonText(value);
    if (text !== file?.text) this.extend(name, text);
  }

  /** Writes the files, and returns a line for each. */
  carryOut(): string[] {
    return [...this.#files].map(([name, contents]) => {
      const verb = this.has(name) ? "added to" : "wrote";
      mkdirSync(dirname(this.pathOf(name)), { recursive: true });
      writeFileSync(this.pathOf(name), contents);
      return `  ${verb.padEnd(9)}${name}`;
    });
  }
}
