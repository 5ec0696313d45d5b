import { isUtf8 } from "node:buffer";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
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

/** Text as editors and shells save it: UTF-8, or UTF-16 with a byte-order mark. */
export function decodeText(bytes: Uint8Array, source: string): string {
  const text = legacyHookDecode(bytes);
  // The decoder puts this character in place of bytes that it cannot read.
  const lostAt = text.indexOf("\uFFFD");
  if (lostAt < 0 || isUtf8(bytes)) return text;
  const line = text.slice(0, lostAt).split("\n").length;
  throw new MusterError("invalid_request", `${source} is not UTF-8 or UTF-16 text (line ${line}). Save it as UTF-8.`);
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
