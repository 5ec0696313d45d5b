import { useCallback } from "preact/hooks";
import type { QueueStatus } from "../../../client/index.ts";
import { REFRESH_MS } from "../environment.ts";
import { useSession } from "../session/session.ts";
import { type Poll, usePoll } from "../ui/use-poll.ts";
import { type Reading, withReading } from "./history.ts";

const STORED_READINGS = "muster.readings";

export interface WatchedQueue {
  status: QueueStatus;
  readings: Reading[];
}

const byMode = (queues: WatchedQueue[]) => queues.map(({ status, readings }) => [status.mode, readings] as const);

/** The tab keeps the readings, so that the charts outlast a reload at no cost in reads. */
function keep(queues: WatchedQueue[]): void {
  try {
    sessionStorage.setItem(STORED_READINGS, JSON.stringify(byMode(queues)));
  } catch {
    // Hundreds of queues can fill the tab's storage. The charts go on from memory.
  }
}

function kept(): ReturnType<typeof byMode> {
  return JSON.parse(sessionStorage.getItem(STORED_READINGS) ?? "[]");
}

/** Every queue, with the readings that this tab has gathered. */
export function useQueues(): Poll<WatchedQueue[]> {
  const { api } = useSession();
  const load = useCallback(
    async (last?: WatchedQueue[]) => {
      const { queues } = await api.getQueues();
      const earlier = new Map(last ? byMode(last) : kept());
      const now = Date.now() / 1000;
      const watched = queues.map((status) => ({
        status,
        readings: withReading(earlier.get(status.mode) ?? [], now, status),
      }));
      keep(watched);
      return watched;
    },
    [api],
  );
  return usePoll(load, REFRESH_MS.queues);
}
