import { MusterError, messageOf } from "./errors.ts";
import { withLongNumbersQuoted } from "./whole-numbers.ts";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?$/;

/** A number, or a string that spells one; otherwise NaN. */
export function numberOf(value: unknown): number {
  if (typeof value === "number") return value;
  const number = typeof value === "string" && NUMBER.test(value) ? Number(value) : Number.NaN;
  return Number.isFinite(number) ? number : Number.NaN;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const UTF8 = new TextDecoder("utf-8", { fatal: true });

/** Text as editors and shells save it: UTF-8 or UTF-16, with or without a byte-order mark. */
export function decodeText(bytes: Uint8Array, source: string): string {
  const [first, second] = [bytes[0], bytes[1]];
  try {
    if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) {
      return new TextDecoder("utf-16le", { fatal: true }).decode(bytes);
    }
    if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) {
      return new TextDecoder("utf-16be", { fatal: true }).decode(bytes);
    }
    return UTF8.decode(bytes);
  } catch {
    const lenient = new TextDecoder().decode(bytes);
    const line = lenient.slice(0, Math.max(0, lenient.indexOf("\uFFFD"))).split("\n").length;
    throw new MusterError("invalid_request", `${source} is not UTF-8 or UTF-16 text (line ${line}). Save it as UTF-8.`);
  }
}

/** A whole number too long to hold exactly comes back as its digits. */
export function parseJson(text: string, source: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    const exact = withLongNumbersQuoted(text);
    return exact === text ? value : JSON.parse(exact);
  } catch (error) {
    throw new MusterError("invalid_request", `${source} is not valid JSON: ${messageOf(error)}.`);
  }
}

/** The same text for the same data, whatever the order of its keys. */
export function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join()}]`;
  if (!isRecord(value)) return JSON.stringify(value) ?? "null";
  let text = "{";
  for (const key of Object.keys(value).sort()) text += `${JSON.stringify(key)}:${canonicalJson(value[key])},`;
  return `${text}}`;
}

/** Whether lists and objects are nested more than so many levels deep. It never looks deeper than that. */
export function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((item) => isDeeperThan(item, levels - 1));
}
