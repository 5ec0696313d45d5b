// Nearly all of a large match is its `tickets`, which are the same for each of its players. They are serialised once.
import { randomUUID } from "node:crypto";
import { isRecord } from "../basics/json.ts";
import { LARGE_MATCH } from "../model/limits.ts";

export type Parts = (string | Buffer)[];

/** No user's text can hold it. */
const STAND_IN = randomUUID();
const serialised = new WeakMap<object, Buffer>();

/** Where a match may lie in an answer, event or frame. */
const WAYS_TO_MATCH = ["payload", "player", "match"];

/** If a value holds a large match: its `tickets`, and the value with a stand-in for them. */
function takenApart(value: unknown): { tickets: object; rest: object } | undefined {
  if (!isRecord(value)) return undefined;
  const { tickets, players } = value;
  if (Array.isArray(tickets) && Array.isArray(players))
    return players.length >= LARGE_MATCH ? { tickets, rest: { ...value, tickets: STAND_IN } } : undefined;
  const way = WAYS_TO_MATCH.find((key) => value[key]);
  const inner = way && takenApart(value[way]);
  return inner ? { tickets: inner.tickets, rest: { ...value, [way]: inner.rest } } : undefined;
}

/** JSON text, in parts to be sent one after another. */
export function jsonParts(value: unknown): Parts {
  const { tickets, rest } = takenApart(value) ?? {};
  if (!tickets) return [JSON.stringify(value)];
  const shared = serialised.get(tickets) ?? Buffer.from(JSON.stringify(tickets));
  serialised.set(tickets, shared);
  const [before = "", after = ""] = JSON.stringify(rest).split(`"${STAND_IN}"`);
  return [before, shared, after];
}

export const bytesIn = (parts: Parts): number => parts.reduce((bytes, part) => bytes + Buffer.byteLength(part), 0);

const MOST_UNSENT_BYTES = 1024 * 1024;
/** One change can be this many events, which are written before the reader can take any. */
const MOST_UNSENT_MESSAGES = 8;

/** For one stream or socket: whether its reader is so far behind, as `next` is to be sent, that it should be dropped. */
export function laggardTest(): (unsentBytes: number, next: Parts) => boolean {
  let largest = 0;
  return (unsentBytes, next) => {
    largest = Math.max(largest, bytesIn(next));
    return unsentBytes > MOST_UNSENT_BYTES + MOST_UNSENT_MESSAGES * largest;
  };
}
