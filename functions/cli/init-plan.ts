import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { JsonFile } from "./init-firebase-json.ts";

export const jsonText = (value: unknown, indent = "  "): string => `${JSON.stringify(value, null, indent)}\n`;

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

  extendJson<T>(name: string, before: JsonFile<T> | undefined, value: T): void {
    if (JSON.stringify(value) === JSON.stringify(before?.value)) return;
    if (before?.hasComments) {
      let copy = `${name}.before-muster`;
      for (let count = 2; this.has(copy); count++) copy = `${name}.before-muster-${count}`;
      this.create(copy, before.text);
      this.notes.push(`${name} had comments, which are kept in ${copy}.`);
    }
    this.extend(name, jsonText(value, /^[ \t]+(?=")/m.exec(before?.text ?? "")?.[0]));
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
