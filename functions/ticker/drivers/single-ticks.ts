// A tick with no ticker: it reads the pool's document, then the whole pool, and writes the document last, provided that
// nobody else has. So each summary is of a later state than the one before, and no change goes unseen: whoever commits
// one ticks afterwards, and again if their write is refused. No lease is held, so a crash holds nobody up.

import type { Population } from "../../matching/adaptive/population.ts";
import type { Context } from "../../runtime/context.ts";
import { type PoolState, readPool } from "../../runtime/pools.ts";
import { Lease, LeaseLost } from "../tick/lease.ts";
import { PoolTicker } from "../tick/pool-ticker.ts";
import { Vacancies } from "../tick/vacancies.ts";
import { BUSY } from "./busy-pools.ts";

const MOST_ROUNDS = 3;
/** No task is set for later than this, so that one which comes early can wait for its time. */
const LONGEST_REST_MS = 10 * 60_000;

/** What must follow a tick. Times are Infinity where nothing does. */
export interface FollowUp {
  tickAt: number;
  workAt: number;
  needsTicker: boolean;
}

/** One pool's ticks on demand, on one instance. */
export class SingleTicks {
  /** Set when the task that the summary speaks of could not be made, so that the next tick asks for another. */
  lacksTask = false;
  readonly #ctx: Context;
  readonly #pool: string;
  /** Kept, since reading a vacancy afresh takes a read for each of its players. */
  readonly #vacancies: Vacancies;
  #running: Promise<unknown> = Promise.resolve();
  #next: Promise<FollowUp> | undefined;
  /** What the last of them learnt, and the pool's count of matches then. */
  #learnt: { population: Population; matches: number } | undefined;

  constructor(ctx: Context, pool: string) {
    this.#ctx = ctx;
    this.#pool = pool;
    this.#vacancies = new Vacancies(ctx, pool);
  }

  /** Runs a tick that begins after this call, and then `follow`. All who call meanwhile share the one. */
  run(follow: (followUp: FollowUp) => Promise<void>): Promise<unknown> {
    this.#next ??= this.#running.then(async () => {
      const ticking = this.#tickUntilPublished();
      this.#running = ticking.catch(() => {});
      this.#next = undefined;
      const followUp = await ticking;
      await follow(followUp);
      return followUp;
    });
    return this.#next;
  }

  async #tickUntilPublished(): Promise<FollowUp> {
    const { clock, pools } = this.#ctx;
    let workAt = Infinity;
    let hasTicker = false;
    let lost: PoolTicker | undefined;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const since = clock.now();
      const state = await readPool(this.#ctx, this.#pool);
      pools.learn(this.#pool, state, since);
      hasTicker = state.leaseUntil > clock.now();
      if (hasTicker) await lost?.commits.handBack();
      if (hasTicker || pools.lineLength(this.#pool) > BUSY.tickets) break;
      const ticker = this.#tickerFrom(state);
      await ticker.tickTickets({ toTheEnd: true });
      workAt = Math.min(workAt, ticker.commits.workDueAt);
      try {
        return { ...(await this.#publish(ticker)), workAt };
      } catch (error) {
        if (!(error instanceof LeaseLost)) throw error;
      }
      await ticker.commits.tally.storeRemainder();

      lost = ticker;
    }

    return { tickAt: Infinity, workAt, needsTicker: !hasTicker };
  }

  #tickerFrom(state: PoolState): PoolTicker {
    const lease = new Lease(this.#ctx, this.#pool, { holdsNoTime: true });
    lease.assume(state);
    const ticker = new PoolTicker(this.#ctx, this.#pool, lease, this.#vacancies);
    const learnt = this.#learnt;
    if (learnt)
      ticker.population.recall(learnt.population, { sawEveryMatch: learnt.matches === state.summary.matches });
    return ticker;
  }

  async #publish(ticker: PoolTicker): Promise<Omit<FollowUp, "workAt">> {
    const now = this.#ctx.clock.now();
    const needsTicker = ticker.size > BUSY.tickets || ticker.isMidSearch;
    const changeAt = needsTicker ? now : ticker.nextChangeAt();
    const wanted = changeAt === Infinity ? undefined : Math.ceil(Math.min(changeAt, now + LONGEST_REST_MS));
    // A task that is already set for sooner will set the next.
    const { nextTickAt: set = -Infinity } = ticker.lease.summary;
    const isSet = !this.lacksTask && set > now && set <= (wanted ?? Infinity);
    const summary = { ...ticker.summary(), nextTickAt: isSet ? set : wanted };
    await ticker.commits.tally.publish(ticker.lease, summary);
    this.#learnt = { population: ticker.population, matches: summary.matches };
    return { tickAt: isSet || needsTicker ? Infinity : (wanted ?? Infinity), needsTicker };
  }
}
