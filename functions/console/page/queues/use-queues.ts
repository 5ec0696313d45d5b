import { useCallback } from "preact/hooks";
import type { QueueStatus } from "../../../client/index.ts";
import { REFRESH_MS } from "../environment.ts";
import { useSession } from "../session/session.ts";
import { type Poll, usePoll } from "../ui/use-poll.ts";
import { type Reading, withReading } from "./history.ts";

export interface WatchedQueue {
  status: QueueStatus;
  readings: Reading[];
}

/** Every queue, with the readings gathered since the page opened. */
export function useQueues(): Poll<WatchedQueue[]> {
  const { api } = useSession();
  const load = useCallback(
    async (last: WatchedQueue[] = []) => {
      const { queues } = await api.getQueues();
      const earlier = new Map(last.map(({ status, readings }) => [status.mode, readings]));
      const now = Date.now() / 1000;
      return queues.map((status) => ({ status, readings: withReading(earlier.get(status.mode) ?? [], now, status) }));
    },
    [api],
  );
  return usePoll(load, REFRESH_MS.queues);
}
