import type { AnswerCache } from "./cache.ts";
import type { Core } from "./core.ts";
import type { Listeners } from "./events/listeners.ts";
import type { Pools } from "./pools.ts";
import type { QueueRegistry } from "./queue-registry.ts";

/** All that one service holds. Every feature is a function of this. */
export interface Context extends Core {
  queues: QueueRegistry;
  pools: Pools;
  listeners: Listeners;
  cache: AnswerCache;
}
