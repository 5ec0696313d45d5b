// The service's joining and ticking, without its store. See features/queueing/join.ts and ticker/tick/loaded-pool.ts.

import { MusterError } from "../basics/errors.ts";
import { candidateFor } from "../matching/candidate.ts";
import { allAtOnce, findMatches } from "../matching/engine.ts";
import type { Lineup } from "../matching/lineup.ts";
import { without } from "../matching/rulebook.ts";
import { type Configuration, rulesIn } from "./configuration.ts";
import { LastMatches, needsOpponents } from "./last-matches.ts";
import { Ledger } from "./ledger.ts";
import type { Entry } from "./outcome.ts";
import { type Pool, Pools, type Waiter } from "./pools.ts";
import type { Arrival, Traffic } from "./traffic.ts";

function lineupsOf({ rulebook, line, backlog, population }: Pool, now: number): Lineup[] {
  return allAtOnce(
    findMatches([...line.keys()].slice(0, rulebook.queue.maxQueue), rulebook, now, { backlog, population }),
  );
}

export interface RunOptions {
  /** Is told the simulated time. */
  onTick?(now: number): void;
  /** A rule that matching ignores. It still turns tickets away, so that the same ones queue. */
  dropped?: { mode: string; rule: string };
  /** When the clock stops. Whoever is still waiting then counts as having left. */
  untilMs?: number;
}

class Simulator {
  readonly ledger = new Ledger();
  readonly pools: Pools;
  readonly #configuration: Configuration;
  readonly #lastMatches: LastMatches | undefined;

  constructor(configuration: Configuration, dropped: RunOptions["dropped"]) {
    this.pools = new Pools((whole) => (dropped?.mode === whole.queue.gameMode ? without(whole, dropped.rule) : whole));
    this.#configuration = configuration;
    this.#lastMatches = [...configuration.queues.values()].some(needsOpponents) ? new LastMatches() : undefined;
  }

  join(arrival: Arrival): void {
    const { ticket, alsoModes } = arrival;
    const opponents = this.#lastMatches?.opponentsOf(ticket);
    const entryIn = (mode: string): Entry => {
      const rulebook = rulesIn(this.#configuration, mode);
      return { arrival, rulebook, candidate: candidateFor({ ...ticket, mode, opponents }, rulebook) };
    };
    const own = entryIn(ticket.mode);
    try {
      this.pools.admit([own, ...alsoModes.map(entryIn)]);
    } catch (error) {
      if (!(error instanceof MusterError)) throw error;
      this.ledger.refused(own, error);
    }
  }

  leave(waiter: Waiter, at: number): void {
    this.pools.remove(waiter);
    this.ledger.ended(waiter.own, { status: "left", at });
  }

  tick(now: number): void {
    for (const pool of this.pools.busy) {
      const { rulebook, line } = pool;
      for (const waiter of line.values()) if (waiter.leavesAt <= now) this.leave(waiter, waiter.leavesAt);
      for (const lineup of line.size > 0 ? lineupsOf(pool, now) : []) {
        this.ledger.matched(lineup, rulebook, (ticket) => {
          const waiter = line.get(ticket) as Waiter;
          const entry = waiter.places.get(pool) as Entry;
          this.pools.remove(waiter);
          return entry;
        });
        this.#lastMatches?.add(lineup, rulebook);
      }
      // After matching, which was their last try in this mode.
      for (const [ticket, waiter] of line) {
        if (now < ticket.queuedAt + rulebook.queue.timeoutSeconds * 1000) break;
        this.pools.remove(waiter, [pool]);
        if (waiter.places.size === 0) this.ledger.ended(waiter.own, { status: "expired", at: now });
      }
      this.pools.restIfEmpty(pool);
    }
  }
}

/** Runs until every ticket has ended. */
export function simulate(configuration: Configuration, traffic: Traffic, options: RunOptions = {}): Ledger {
  const { onTick, dropped, untilMs = Infinity } = options;
  const { tickIntervalMs } = configuration;
  const simulator = new Simulator(configuration, dropped);
  let now = 0;
  const tickUntil = (time: number): void => {
    for (; now < time && simulator.pools.busy.size > 0; now += tickIntervalMs) {
      simulator.tick(now);
      onTick?.(now);
    }
    // Nothing happens while every pool is empty, so a quiet week costs nothing.
    now = Math.ceil(time / tickIntervalMs) * tickIntervalMs;
  };
  for (const arrival of traffic.arrivals()) {
    if (arrival.ticket.queuedAt >= untilMs) break;
    tickUntil(arrival.ticket.queuedAt);
    simulator.join(arrival);
  }
  tickUntil(untilMs);
  for (const { line } of simulator.pools.busy)
    for (const waiter of line.values()) simulator.leave(waiter, Math.min(untilMs, waiter.leavesAt));
  return simulator.ledger;
}
