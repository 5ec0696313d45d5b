import { z } from "zod";
import { MusterError, quote } from "../basics/errors.ts";
import { numberOf } from "../basics/json.ts";

/** Times of different kinds cannot be put in one order. */
type Kind = "seconds from the start" | "a date" | "a date with no time zone";

/** Three years of seconds, and the epoch's 1973. Each further thousandfold is the same date in a finer unit. */
const EPOCH_FROM = 1e8;
const isoTime = z.iso.datetime({ offset: true, local: true });

function fromNumber(number: number): { ms: number; kind: Kind } {
  if (number < EPOCH_FROM) return { ms: Math.round(number * 1000), kind: "seconds from the start" };
  let seconds = number;
  while (seconds >= EPOCH_FROM * 1000) seconds /= 1000;
  return { ms: Math.round(seconds * 1000), kind: "a date" };
}

/** The forms that databases and shells print, such as "2026-03-01 18:00:00+01" or "… UTC", as strict ISO 8601. */
const strictly = (text: string): string =>
  text
    .toUpperCase()
    .replace(/^(\S{10}) /, "$1T")
    .replace(/ ?(UTC|GMT|Z)$/, "Z")
    .replace(/(T\S+?) ?([-+]\d\d):?(\d\d)?$/, (_, time, hours, minutes = "00") => `${time}${hours}:${minutes}`)
    .replace(/(T\d\d:\d\d)(?!:)/, "$1:00");

export function arrivalTime(at: unknown): { ms: number; kind: Kind } {
  const value = typeof at === "string" ? at.trim() : at;
  const number = numberOf(value);
  if (number >= 0 && number < Infinity) return fromNumber(number);
  const text = typeof value === "string" ? strictly(value) : "";
  if (isoTime.safeParse(text).success) {
    const zoned = /(Z|[-+]\d\d:\d\d)$/.test(text);
    return { ms: Date.parse(zoned ? text : `${text}Z`), kind: zoned ? "a date" : "a date with no time zone" };
  }
  const found = at === undefined ? "missing" : typeof at === "string" ? quote(at) : JSON.stringify(at).slice(0, 140);
  throw new MusterError(
    "invalid_request",
    `at: expected seconds from the start, an epoch time or an ISO time such as "2026-03-01T18:00:00Z", but it is ${found}.`,
  );
}
