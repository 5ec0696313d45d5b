import { type Queue, resolveQueue } from "../matching/queue-settings.ts";
import { type Rulebook, rulebookFor } from "../matching/rulebook.ts";
import { MusterError, messageOf, quote } from "../model/errors.ts";
import { isRecord } from "../model/json.ts";
import { FORMAT, guardedWrite } from "../store/documents.ts";
import type { AnswerCache } from "./cache.ts";
import { type Core, warn } from "./core.ts";
import { retrying } from "./retry.ts";
import { withHiddenParts } from "./shown-settings.ts";

/** A change is in force everywhere within 5 s: this, and then one tick. */
const REFRESH_MS = 3500;
const FAULT_LOG_MS = 10_000;
const MOST_STORED = 200;

type StoredQueue = Record<string, unknown> & { gameMode: string };

/** The queues of the configuration, overlaid with those stored by `PUT /queues/{mode}`. */
export class QueueRegistry {
  readonly #core: Core;
  readonly #cache: AnswerCache;
  readonly #configured = new Map<string, Rulebook>();
  #stored = new Map<string, { text: string; rulebook: Rulebook }>();
  #saves = 0;

  constructor(core: Core, cache: AnswerCache) {
    this.#core = core;
    this.#cache = cache;
    refuseRepeatedModes(core.settings.queues.map((config) => this.register(config)));
  }

  /** Adds or replaces a queue in this process alone. */
  register(config: unknown): Queue {
    const rulebook = this.rulebookOf(config);
    this.#configured.set(rulebook.queue.gameMode, this.#withWarningsLogged(rulebook));
    return rulebook.queue;
  }

  rulebookOf(config: unknown): Rulebook {
    const { queueDefaults, strategies, tickIntervalMs } = this.#core.settings;
    const queue = resolveQueue(config, queueDefaults, strategies);
    return rulebookFor(queue, { tickIntervalMs, strategies, onFault: this.#faultLog(queue) });
  }

  /** A strategy that throws over one ticket does so for every pair that it is in, so only some of that is logged. */
  #faultLog({ gameMode, strategy }: Queue): (error: unknown, rule?: string) => void {
    const { clock, log } = this.#core;
    let quietUntil = -Infinity;
    return (error, rule) => {
      if (clock.now() < quietUntil) return;
      quietUntil = clock.now() + FAULT_LOG_MS;
      const stack_trace = error instanceof Error ? error.stack : undefined;
      log({
        severity: "ERROR",
        message: rule === undefined ? `The strategy ${quote(strategy)} threw` : `The rule ${quote(rule)} failed`,
        mode: gameMode,
        error: messageOf(error),
        stack_trace,
      });
    };
  }

  /** The same object for as long as the queue's settings stay the same. */
  async find(mode: string): Promise<Rulebook | undefined> {
    await this.#refresh();
    return this.#stored.get(mode)?.rulebook ?? this.#configured.get(mode);
  }

  async require(mode: string): Promise<Rulebook> {
    const rulebook = await this.find(mode);
    if (rulebook) return rulebook;
    throw unknownMode(
      mode,
      (await this.all()).map(({ gameMode }) => gameMode),
    );
  }

  async all(): Promise<Queue[]> {
    await this.#refresh();
    const stored = [...this.#stored].map(([mode, { rulebook }]) => [mode, rulebook] as const);
    return [...new Map([...this.#configured, ...stored]).values()].map(({ queue }) => queue);
  }

  /** Every game mode, with a queue or without. */
  async modes(): Promise<string[]> {
    return [...new Set([...this.#core.settings.modes, ...(await this.all()).map(({ gameMode }) => gameMode)])];
  }

  /** Costs no read for a mode of the configuration. */
  async requireMode(mode: string): Promise<void> {
    if (this.#configured.has(mode) || this.#core.settings.modes.includes(mode) || (await this.find(mode))) return;
    throw unknownMode(mode, await this.modes());
  }

  /** Stores a queue's settings for every instance, or with `undefined` removes what was stored. */
  async save(mode: string, settings: Record<string, unknown> | undefined): Promise<void> {
    if (settings && (settings.gameMode ?? mode) !== mode) {
      throw new MusterError("invalid_request", `gameMode contradicts the path's ${quote(mode)}; leave it out.`);
    }
    const { store } = this.#core;
    await retrying(this.#core, async () => {
      const doc = await store.get("muster_settings", "queues");
      const stored: StoredQueue[] = JSON.parse(String(doc?.data.queues ?? "[]"));
      const next = stored.filter(({ gameMode }) => gameMode !== mode);
      if (settings) {
        const earlier = stored.find(({ gameMode }) => gameMode === mode)?.allocator;
        const queue = { ...settings, gameMode: mode, allocator: withHiddenParts(settings.allocator, earlier) };
        this.#resolveStored(queue);
        next.push(queue);
      }
      if (next.length > MOST_STORED)
        throw new MusterError("invalid_request", `${MOST_STORED} queues can be stored; delete one first.`);
      const queues = JSON.stringify(next);
      if (Buffer.byteLength(queues) > 1_000_000)
        throw new MusterError("too_large", "The stored queues would be over 1 MB; delete one first.");
      await store.commit([guardedWrite("muster_settings", "queues", doc?.revision, { format: FORMAT, queues })]);
      this.#saves++;
      this.#adopt(next);
    });
  }

  #withWarningsLogged(rulebook: Rulebook): Rulebook {
    for (const message of rulebook.warnings)
      this.#core.log({ severity: "WARNING", message, mode: rulebook.queue.gameMode });
    return rulebook;
  }

  #resolveStored(queue: StoredQueue): Rulebook {
    const configured = this.#configured.get(queue.gameMode)?.queue.allocator;
    const isCustom =
      isRecord(queue.allocator) && queue.allocator.type === "custom" && configured && "allocate" in configured;
    return this.rulebookOf({
      ...queue,
      allocator: isCustom ? configured : withHiddenParts(queue.allocator, configured),
    });
  }

  #refresh(): Promise<unknown> {
    return this.#cache.get("settings:queues", REFRESH_MS, async () => {
      const saves = this.#saves;
      const doc = await this.#core.store.get("muster_settings", "queues");
      if (saves === this.#saves) this.#adopt(JSON.parse(String(doc?.data.queues ?? "[]")));
    });
  }

  #adopt(queues: StoredQueue[]): void {
    const known = this.#stored;
    this.#stored = new Map();
    for (const queue of queues) {
      const [text, old] = [JSON.stringify(queue), known.get(queue.gameMode)];
      try {
        this.#stored.set(
          queue.gameMode,
          old?.text === text ? old : { text, rulebook: this.#withWarningsLogged(this.#resolveStored(queue)) },
        );
      } catch (error) {
        // It may name a strategy that this deployment no longer has. The other queues must go on.
        warn(this.#core, "A stored queue is ignored", { mode: queue.gameMode })(error);
      }
    }
  }
}

export function refuseRepeatedModes(queues: Queue[]): void {
  const twice = queues.find(({ gameMode }, index) => queues.findIndex((other) => other.gameMode === gameMode) < index);
  if (twice)
    throw new MusterError("invalid_request", `Configuration: two queues have the gameMode ${quote(twice.gameMode)}.`);
}

export function unknownMode(mode: string, known: string[]): MusterError {
  const choices =
    known.length > 0 ? `Use one of ${known.slice(0, 20).map(quote).join(", ")}` : "Add it to the configuration";
  return new MusterError("unknown_mode", `mode: there is no ${quote(mode)}. ${choices}.`);
}
