import { MusterError, quote } from "./errors.ts";
import type { Properties } from "./fields.ts";

// A pool's id is its mode, then its partition values: "duel" or "duel&region=eu".

interface Partitioned {
  gameMode: string;
  partitionBy: Record<string, string[]>;
}

const escaped = (text: string): string => (/[%&=]/.test(text) ? text.replace(/[%&=]/g, encodeURIComponent) : text);

const partitions = ({ partitionBy }: Partitioned): [string, string[]][] =>
  Object.entries(partitionBy).sort(([a], [b]) => (a < b ? -1 : 1));

export const modeOfPool = (pool: string): string => decodeURIComponent(pool.split("&", 1)[0] ?? "");

/** The pool for these properties. Throws if they lack an allowed value for one of the queue's partitions. */
export function poolFor(queue: Partitioned, properties: Properties): string {
  let pool = escaped(queue.gameMode);
  for (const [key, allowed] of partitions(queue)) {
    const value = properties[key];
    if (Array.isArray(value) || value === undefined || !allowed.includes(String(value))) {
      const choices = allowed.map(quote).join(", ");
      throw new MusterError(
        "invalid_request",
        `properties.${key} must be one of ${choices} in ${quote(queue.gameMode)}.`,
      );
    }
    pool += `&${escaped(key)}=${escaped(String(value))}`;
  }
  return pool;
}

export function poolsOf(queue: Partitioned): string[] {
  return partitions(queue).reduce(
    (pools, [key, values]) =>
      pools.flatMap((pool) => values.map((value) => `${pool}&${escaped(key)}=${escaped(value)}`)),
    [escaped(queue.gameMode)],
  );
}
