import type { Clock } from "../model/clock.ts";
import { messageOf } from "../model/errors.ts";
import type { Log } from "../model/log.ts";
import type { Store } from "../store/store.ts";
import type { Settings } from "./settings.ts";

/** The outside world, as one service sees it. Simulation replaces all of it. */
export interface Core {
  settings: Settings;
  store: Store;
  clock: Clock;
  log: Log;
  random(): number;
  /** Letters and digits, and no guessing the next. */
  newId(): string;
}

export const randomShard = (core: Core): number => Math.floor(core.random() * core.settings.shards);

/** A `catch` handler for work that something else will try again. */
export function warn(core: Core, message: string, fields?: Record<string, unknown>): (error: unknown) => void {
  return (error) => core.log({ severity: "WARNING", message, ...fields, error: messageOf(error) });
}
