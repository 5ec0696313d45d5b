import { randomUUID } from "node:crypto";
import type { Core } from "./events/core.ts";
import { Listeners } from "./events/listeners.ts";
import { systemClock } from "./model/clock.ts";
import { stdoutLog } from "./model/log.ts";
import { type MusterConfig, resolveSettings } from "./model/settings.ts";
import type { Context } from "./queues/context.ts";
import { Pools } from "./queues/pools.ts";
import { QueueRegistry } from "./queues/registry.ts";
import { AnswerCache } from "./store/cache.ts";
import { FirestoreStore } from "./store/firestore-store.ts";
import { MemoryStore } from "./store/memory-store.ts";

/** 20 hex digits of a UUID, which Node makes faster than it does random bytes. */
function newId(): string {
  const uuid = randomUUID();
  return uuid.slice(0, 8) + uuid.slice(24);
}

/** Checks a configuration and builds all that one service holds. `outside` replaces parts of the world, for tests. */
export function createContext(config: MusterConfig, outside: Partial<Omit<Core, "settings">> = {}): Context {
  const settings = resolveSettings(config);
  const core: Core = {
    settings,
    store: settings.firestore ? new FirestoreStore(settings.firestore) : new MemoryStore(),
    clock: settings.clock ?? systemClock,
    log: settings.log === false ? () => {} : (settings.log ?? stdoutLog()),
    random: Math.random,
    newId,
    ...outside,
  };
  const cache = new AnswerCache(core.clock);
  return {
    ...core,
    cache,
    queues: new QueueRegistry(core, cache),
    pools: new Pools(core),
    listeners: new Listeners(core),
  };
}
