import { randomFillSync } from "node:crypto";
import { systemClock } from "../model/clock.ts";
import { stdoutLog, withoutLesser } from "../model/log.ts";
import { FirestoreStore } from "../store/firestore-store.ts";
import { MemoryStore } from "../store/memory-store.ts";
import { OverflowingStore } from "../store/overflow.ts";
import { AnswerCache } from "./cache.ts";
import type { Core } from "./core.ts";
import { Listeners } from "./events/listeners.ts";
import { MeteredStore } from "./metering.ts";
import { pause } from "./pause.ts";
import { Pools } from "./pools.ts";
import { QueueRegistry } from "./queue-registry.ts";
import { type MusterConfig, resolveSettings } from "./settings.ts";
import { Shards } from "./shards.ts";
import { SharedFeeds } from "./shared-feeds.ts";
import { Wakes } from "./wakes.ts";

/** All that one service holds. Every feature is a function of this. */
export interface Context extends Core {
  queues: QueueRegistry;
  pools: Pools;
  shards: Shards;
  /** "own" is memory that no other service can reach. */
  storeKind: "own" | "memory" | "firestore";
  wakes: Wakes;
  listeners: Listeners;
  cache: AnswerCache;
  feeds: SharedFeeds;
}

const ID_BYTES = 10;

/** Ids of 20 hex digits. Random bytes are drawn in bulk, because each draw has a large fixed cost. */
function idSource(): () => string {
  const bytes = Buffer.alloc(256 * ID_BYTES);
  let used = bytes.length;
  return () => {
    if (used === bytes.length) {
      randomFillSync(bytes);
      used = 0;
    }
    used += ID_BYTES;
    return bytes.toString("hex", used - ID_BYTES, used);
  };
}

/** Checks a configuration and builds all that one service holds. `outside` replaces parts of the world. */
export function createContext(config: MusterConfig, outside: Partial<Omit<Core, "settings">> = {}): Context {
  const settings = resolveSettings(config);
  const clock = outside.clock ?? settings.clock ?? systemClock;
  const core: Core = {
    settings,
    store: settings.firestore ? new FirestoreStore(settings.firestore) : new MemoryStore(),
    clock,
    pause: (ms) => pause(clock, ms),
    log: settings.log === false ? () => {} : (settings.log ?? stdoutLog()),
    random: Math.random,
    newId: idSource(),
    tickers: { canStart: false, start: async () => {} },
    ...outside,
  };
  core.log = withoutLesser(core.log, settings.logLevel);
  const isMemory = core.store instanceof MemoryStore;
  core.store = new OverflowingStore(new MeteredStore(core.store), clock);
  const [cache, pools] = [new AnswerCache(core.clock), new Pools(core)];
  return {
    ...core,
    cache,
    queues: new QueueRegistry(core, cache),
    shards: new Shards(core, cache),
    storeKind: !isMemory ? "firestore" : outside.store ? "memory" : "own",
    pools,
    wakes: new Wakes(core, pools),
    feeds: new SharedFeeds(core),
    listeners: new Listeners(core),
  };
}
