// A pool's due work: its matches' deadlines, allocations, teleports and releases. These cannot wait for cleanup.
// A document that has such work names its pool in the field `ticker`.

import { sum } from "../../basics/arithmetic.ts";
import { DOCUMENT_KINDS } from "../../features/documents.ts";
import type { Context } from "../../runtime/context.ts";
import { dueLifetimeOf } from "../../runtime/document-kind.ts";
import type { Filter } from "../../store/store.ts";
import { DueRunner, PROMPT_PACE } from "./due-runner.ts";

/** What falls due later than this is left to the schedule, which comes round within it. */
export const HORIZON_MS = 75_000;
/** With this many due at once, a pool needs a ticker. */
const MOST_WITHOUT_TICKER = 100;

export const POOL_WORK_COLLECTIONS = DOCUMENT_KINDS.filter((kind) => dueLifetimeOf(kind)?.isPoolWork).map(
  ({ collection }) => collection,
);

/** `since` skips older index entries, which is faster, but misses work that fell due before then. */
export async function hasWorkDueSoon(ctx: Context, pool: string, since?: number): Promise<boolean> {
  const where: Filter[] = [
    ["ticker", "==", pool],
    ["due_at", "<=", ctx.clock.now() + HORIZON_MS],
  ];
  if (since !== undefined) where.push(["due_at", ">=", since]);
  const pages = await Promise.all(
    POOL_WORK_COLLECTIONS.map((collection) => ctx.shards.query({ collection, where, orderBy: "due_at", limit: 1 })),
  );
  return pages.flat().length > 0;
}

export class PoolWork {
  readonly #ctx: Context;
  readonly #pool: string;
  readonly #runners: DueRunner[];

  constructor(ctx: Context, pool: string) {
    this.#ctx = ctx;
    this.#pool = pool;
    this.#runners = POOL_WORK_COLLECTIONS.map(
      (collection) => new DueRunner(ctx, { collection, where: [["ticker", "==", pool]] }, PROMPT_PACE),
    );
  }

  get begun(): number {
    return sum(this.#runners.map((runner) => runner.begun));
  }

  get isIdle(): boolean {
    return this.#runners.every((runner) => runner.isIdle);
  }

  /** For a ticker, whose next tick must not wait for it. */
  start(): void {
    for (const runner of this.#runners) runner.start();
  }

  /** For a tick that is run by hand. */
  async run(): Promise<void> {
    await Promise.all(this.#runners.map((runner) => runner.run()));
  }

  /** For a pool with no ticker: does what is due, and sets a task for what is next. Returns the earliest due time that it met, or Infinity. */
  async runOnDemand(): Promise<number> {
    const { scheduler, clock } = this.#ctx;
    const now = clock.now();
    const dueTimes = this.#runners.map(async (runner) => {
      const setNext = runner.firstDueAfter(now).then((nextAt) => scheduler.runWorkAt(this.#pool, nextAt));
      const [times] = await Promise.all([runner.runFirst(MOST_WITHOUT_TICKER), setNext]);
      if (times.length === MOST_WITHOUT_TICKER) await scheduler.startTicker(this.#pool);
      return times;
    });
    return Math.min(...(await Promise.all(dueTimes)).flat());
  }

  /** Starts nothing more, and waits for what has begun. */
  async stop(): Promise<void> {
    await Promise.all(this.#runners.map((runner) => runner.stop()));
  }
}
