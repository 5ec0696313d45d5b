// How types, comments and long lines are spelt in GDScript.
import type { Type } from "../api.ts";

/** The class of a model or enum. */
export type Classes = (name: string) => string;

export const HEADER = "# Written by `npm run generate` in Muster's repository. Do not edit.";

const WIDTH = 100;

const PLAIN = {
  string: { type: "String", reader: "text", empty: '""' },
  time: { type: "String", reader: "text", empty: '""' },
  enum: { type: "String", reader: "text", empty: '""' },
  integer: { type: "int", reader: "integer", empty: "0" },
  number: { type: "float", reader: "number", empty: "0.0" },
  boolean: { type: "bool", reader: "flag", empty: "false" },
  object: { type: "Dictionary", reader: "object", empty: "{}" },
  json: { type: "Variant", reader: "anything", empty: "null" },
};

const isTexts = (type: Type): boolean => type.kind === "list" && ["string", "time", "enum"].includes(type.of.kind);

/** An array or dictionary whose items have a type. */
export const isCollection = (type: Type): boolean => "of" in type && !isTexts(type);

/** A typed collection cannot be nested, nor be given an untyped one, which is what a game usually has. */
export function typeOf(type: Type, classes: Classes, isLoose = false): string {
  if (type.kind === "model") return classes(type.name);
  if (isTexts(type)) return "PackedStringArray";
  if (!("of" in type)) return PLAIN[type.kind].type;
  if (isLoose) return type.kind === "list" ? "Array" : "Dictionary";
  const item = typeOf(type.of, classes, true);
  return type.kind === "list" ? `Array[${item}]` : `Dictionary[String, ${item}]`;
}

export function emptyOf(type: Type): string {
  if (type.kind === "model") return "null";
  if (isTexts(type)) return "PackedStringArray()";
  return "of" in type ? (type.kind === "list" ? "[]" : "{}") : PLAIN[type.kind].empty;
}

/** The function that reads this type from JSON, and what it takes after the JSON. */
function readerOf(type: Type, classes: Classes): [name: string, itemReader?: string] {
  if (type.kind === "model") return [`${classes(type.name)}.from_json`];
  if (isTexts(type)) return ["MusterRead.texts"];
  if (!("of" in type)) return [`MusterRead.${PLAIN[type.kind].reader}`];
  const [item, inner] = readerOf(type.of, classes);
  return [`MusterRead.${type.kind}`, inner ? `${item}.bind(${inner})` : item];
}

export function reading(type: Type, json: string, classes: Classes): string {
  const [reader, item] = readerOf(type, classes);
  return `${reader}(${item ? `${json}, ${item}` : json})`;
}

const fits = (line: string): boolean => line.replaceAll("\t", "    ").length <= WIDTH;

/** Items in brackets, on as few lines as fit. */
export function bracketed(start: string, items: string[], end: string): string {
  const indent = String(start.match(/^\t*/));
  const whole = `${start}${items.join(", ")}${end}`;
  const together = `${indent}\t${items.join(", ")}`;
  if (fits(whole)) return whole;
  const inside = fits(together) ? together : items.map((item) => `${indent}\t${item}`).join(",\n");
  return `${start}\n${inside}\n${indent}${end}`;
}

/** Markdown as the BBCode of the editor's help. */
export const bbcode = (markdown: string | undefined): string =>
  (markdown ?? "")
    .split("`")
    .map((part, index) =>
      index % 2 ? `[code]${part}[/code]` : part.replace(/[[\]]/g, (bracket) => (bracket === "[" ? "[lb]" : "[rb]")),
    )
    .join("");

export function docComment(...sentences: string[]): string {
  const lines: string[] = [];
  for (const word of sentences.join(" ").match(/\S+/g) ?? []) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && fits(longer)) lines[lines.length - 1] = longer;
    else lines.push(`## ${word}`);
  }
  return lines.map((line) => `${line}\n`).join("");
}
