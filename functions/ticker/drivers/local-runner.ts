import { setMaxListeners } from "node:events";
import { every, sleep } from "../../basics/clock.ts";
import { strikeOffTicks } from "../../features/checks/check-document.ts";
import type { Context } from "../../runtime/context.ts";
import { logFailure } from "../../runtime/core.ts";
import { unmetered } from "../../runtime/metering.ts";
import { scheduledCleanUp } from "../cleanup/cleanup.ts";
import { deliverDue } from "../due/outbox.ts";
import { poolsWithWork } from "./schedule.ts";
import { runTicker } from "./ticker-loop.ts";
import type { Launcher } from "./ticker-scheduler.ts";

const RESCUE_MS = 15_000;
const CLEANUP_MS = 60_000;

/**
 * Does in one long-running process what Cloud Tasks and Cloud Scheduler do for the functions. Give it to
 * `contextWithTickers`, and then `run` it on that context.
 */
export class LocalRunner implements Launcher {
  readonly #underWay = new Set<Promise<unknown>>();
  #current: { ctx: Context; stopper: AbortController } | undefined;

  get canLaunch(): boolean {
    return this.#current !== undefined;
  }

  async launchTicker(pool: string): Promise<void> {
    if (!this.#current) return;
    const { ctx, stopper } = this.#current;
    const ticker = unmetered(() => runTicker(ctx, pool, { signal: stopper.signal }));
    this.#track(ctx, "A ticker", ticker);
  }

  async launchDeliveries(at: number): Promise<void> {
    if (!this.#current) return;
    const { ctx, stopper } = this.#current;
    const { signal } = stopper;
    const sending = unmetered(async () => {
      if (at > ctx.clock.now()) await sleep(ctx.clock, at - ctx.clock.now(), signal);
      if (!signal.aborted) await deliverDue(ctx, signal);
    });
    this.#track(ctx, "Sending webhooks", sending);
  }

  run(ctx: Context): void {
    if (this.#current) return;
    const stopper = new AbortController();
    // Every sleeping ticker listens to it.
    setMaxListeners(0, stopper.signal);
    this.#current = { ctx, stopper };

    const lookForWork = (action: (pool: string) => Promise<void>): void => {
      void this.launchDeliveries(ctx.clock.now());
      this.#track(ctx, "Looking for work", strikeOffTicks(ctx));
      const acting = poolsWithWork(ctx, logFailure(ctx, "Looking for work failed")).then((pools) =>
        Promise.all(pools.map(action)),
      );
      this.#track(ctx, "Looking for work", acting);
    };
    let isCleaning = false;
    const clean = async (): Promise<void> => {
      if (isCleaning) return;
      isCleaning = true;
      await this.#track(ctx, "Cleanup", scheduledCleanUp(ctx));
      isCleaning = false;
    };

    // After a restart the lease may still be a dead process's, so these tickers start regardless and wait it out.
    lookForWork((pool) => this.launchTicker(pool));
    const rescue = (): void => lookForWork((pool) => ctx.scheduler.startTicker(pool));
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
