// Running totals for metrics. A tick's go in its pool's summary, and anyone else's in the commit that they count.
import { documentId, FORMAT } from "../store/documents.ts";
import type { Write } from "../store/store.ts";
import { type Core, randomShard } from "./core.ts";

export const COUNTS = "muster_counts";
export const COUNTS_CACHE_KEY = "counts:all";

/** They are stored by their names, which as names of fields can hold no digits. */
export type Counts = Record<string, number>;

/** In seconds. Stored counts go by their place in this list, so it cannot change. */
export const WAIT_BUCKETS = [1, 2, 5, 10, 20, 30, 60, 120, 300, 600, Infinity];

export const bucketName = (index: number): string => `waited_${String.fromCharCode(97 + index)}`;

export const countsOfWait = (ms: number): Counts => ({
  [bucketName(WAIT_BUCKETS.findIndex((seconds) => ms <= seconds * 1000))]: 1,
  wait_ms: Math.round(ms),
});

export const EXPIRED = "expired_";

/** Each is a series of a metric for ever, so there are no others. */
const COUNTED_REASONS = [
  "timeout",
  "queue_removed",
  "queue_closed",
  "partition_removed",
  "player_left",
  "ready_check_failed",
  "no_show",
  "kicked",
  "host_timeout",
  "no_server",
  "reservation_expired",
];

export const countedReason = (reason: string): string => (COUNTED_REASONS.includes(reason) ? reason : "cancelled");

export function addTo(total: Counts, counts: Counts | undefined, times = 1): Counts {
  for (const name in counts) total[name] = (total[name] ?? 0) + times * Number(counts[name]);
  return total;
}

export function countsWrite(core: Core, mode: string, counts: Counts): Write {
  const increments = Object.entries(counts).map(([name, increment]) => [name, { increment }]);
  const fields = { ...Object.fromEntries(increments), format: FORMAT, mode };
  return { kind: "merge", collection: COUNTS, id: `${documentId(mode)}.${randomShard(core)}`, fields };
}
