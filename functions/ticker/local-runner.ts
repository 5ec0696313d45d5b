import { setMaxListeners } from "node:events";
import { every } from "../model/clock.ts";
import type { Context } from "../runtime/context.ts";
import { logFailure, type Tickers } from "../runtime/core.ts";
import { unmetered } from "../runtime/metering.ts";
import { cleanUp } from "./cleanup.ts";
import { runTicker } from "./run.ts";
import { poolsWithWork } from "./schedule.ts";

const RESCUE_MS = 15_000;
const CLEANUP_MS = 60_000;

/**
 * Does in one long-running process what Cloud Tasks and Cloud Scheduler do for the functions. Give it to
 * `createContext` as `tickers`, and then `run` it on that context.
 */
export class LocalRunner implements Tickers {
  readonly #underWay = new Set<Promise<unknown>>();
  #current: { ctx: Context; stopper: AbortController } | undefined;

  get canStart(): boolean {
    return this.#current !== undefined;
  }

  async start(pool: string): Promise<void> {
    if (!this.#current) return;
    const { ctx, stopper } = this.#current;
    const ticker = unmetered(() => runTicker(ctx, pool, { signal: stopper.signal }));
    this.#track(ctx, "A ticker", ticker);
  }

  run(ctx: Context): void {
    if (this.#current) return;
    const stopper = new AbortController();
    // Every sleeping ticker listens to it.
    setMaxListeners(0, stopper.signal);
    this.#current = { ctx, stopper };

    const forPoolsWithWork = (action: (pool: string) => Promise<void>): void => {
      const acting = poolsWithWork(ctx, logFailure(ctx, "Looking for work failed")).then((pools) =>
        Promise.all(pools.map(action)),
      );
      this.#track(ctx, "Looking for work", acting);
    };
    let isCleaning = false;
    const clean = async (): Promise<void> => {
      if (isCleaning) return;
      isCleaning = true;
      await this.#track(ctx, "Cleanup", cleanUp(ctx));
      isCleaning = false;
    };

    // After a restart the lease may still be a dead process's, so these tickers start regardless and wait it out.
    forPoolsWithWork((pool) => this.start(pool));
    const rescue = (): void => forPoolsWithWork((pool) => ctx.wakes.startTicker(pool));
    for (const cancel of [every(ctx.clock, RESCUE_MS, rescue), every(ctx.clock, CLEANUP_MS, clean)])
      stopper.signal.addEventListener("abort", cancel);
  }

  /** Resolves once the work that was under way has ended. */
  async stop(): Promise<void> {
    this.#current?.stopper.abort();
    this.#current = undefined;
    while (this.#underWay.size > 0 && !this.#current) await Promise.race(this.#underWay);
  }

  #track(ctx: Context, what: string, work: Promise<unknown>): Promise<unknown> {
    const tracked = work.catch(logFailure(ctx, `${what} failed`)).finally(() => this.#underWay.delete(tracked));
    this.#underWay.add(tracked);
    return tracked;
  }
}
