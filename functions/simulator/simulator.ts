// The service's joining and ticking, without its store. See features/queueing/join.ts and ticker/pool-ticker.ts.

import { type Candidate, candidateFor } from "../matching/candidate.ts";
import { allAtOnce, findMatches } from "../matching/engine.ts";
import { requireMatchable } from "../matching/guard.ts";
import { type Lineup, ticketsIn } from "../matching/lineup.ts";
import type { Rulebook } from "../matching/rulebook.ts";
import { Backlog } from "../matching/search/backlog.ts";
import { MusterError, quote } from "../model/errors.ts";
import { poolFor } from "../model/pool-id.ts";
import { type Configuration, rulesIn } from "./configuration.ts";
import { type Entry, Ledger } from "./ledger.ts";
import type { Arrival, Traffic } from "./traffic.ts";

interface Pool {
  rulebook: Rulebook;
  /** Oldest first. */
  line: Map<Candidate, Entry>;
  backlog: Backlog;
}

function lineupsOf({ rulebook, line, backlog }: Pool, now: number): Lineup[] {
  return allAtOnce(findMatches([...line.keys()].slice(0, rulebook.queue.maxQueue), rulebook, now, { backlog }));
}

class Simulator {
  readonly ledger = new Ledger();
  /** Only those that hold tickets. */
  readonly pools = new Map<string, Pool>();
  readonly #ticketOf = new Map<string, Entry>();

  join(arrival: Arrival, rulebook: Rulebook): void {
    const { ticket, patienceMs = Infinity } = arrival;
    const entry = { arrival, candidate: candidateFor(ticket, rulebook), leavesAt: ticket.queuedAt + patienceMs };
    try {
      this.#admit(entry, rulebook);
    } catch (error) {
      if (!(error instanceof MusterError)) throw error;
      this.ledger.refused(entry, error);
    }
  }

  #admit(entry: Entry, rulebook: Rulebook): void {
    const { arrival, candidate } = entry;
    const { queue } = rulebook;
    requireMatchable(arrival.ticket, rulebook, candidate);
    const id = poolFor(queue, candidate.members[0]?.properties ?? {});
    const held = candidate.players.find((player) => (this.#ticketOf.get(player)?.leavesAt ?? 0) > candidate.queuedAt);
    if (held !== undefined)
      throw new MusterError("already_queued", `${quote(held)} is still waiting on an earlier ticket.`);
    const pool = this.pools.get(id) ?? { rulebook, line: new Map(), backlog: new Backlog() };
    if (pool.line.size >= queue.maxQueue + queue.maxWaiting)
      throw new MusterError("queue_full", `The queue for ${quote(queue.gameMode)} is full.`);
    this.pools.set(id, pool);
    pool.line.set(candidate, entry);
    for (const player of candidate.players) this.#ticketOf.set(player, entry);
  }

  tick(now: number): void {
    for (const [id, pool] of this.pools) {
      const { rulebook, line } = pool;
      for (const entry of line.values()) {
        if (entry.leavesAt <= now) this.ledger.ended(this.#remove(pool, entry.candidate), "left", entry.leavesAt);
      }
      for (const lineup of line.size > 0 ? lineupsOf(pool, now) : []) {
        const entries = ticketsIn(lineup).map((ticket) => this.#remove(pool, ticket));
        this.ledger.matched(lineup, entries, rulebook, now);
      }
      // After matching, which was their last try.
      for (const ticket of line.keys()) {
        if (now < ticket.queuedAt + rulebook.queue.timeoutSeconds * 1000) break;
        this.ledger.ended(this.#remove(pool, ticket), "expired", now);
      }
      if (line.size === 0) this.pools.delete(id);
    }
  }

  #remove({ line }: Pool, ticket: Candidate): Entry {
    const entry = line.get(ticket) as Entry;
    line.delete(ticket);
    // One who gave up since the last tick may already be back on a new ticket.
    for (const player of ticket.players) if (this.#ticketOf.get(player) === entry) this.#ticketOf.delete(player);
    return entry;
  }
}

/** Runs until every ticket has ended. `onTick` is told the simulated time. */
export function simulate(configuration: Configuration, traffic: Traffic, onTick?: (now: number) => void): Ledger {
  const { tickIntervalMs } = configuration;
  const simulator = new Simulator();
  let now = 0;
  const tickUntil = (time: number): void => {
    for (; now < time && simulator.pools.size > 0; now += tickIntervalMs) {
      simulator.tick(now);
      onTick?.(now);
    }
    // Nothing happens while every pool is empty, so a quiet week costs nothing.
    now = Math.ceil(time / tickIntervalMs) * tickIntervalMs;
  };
  for (const arrival of traffic.arrivals()) {
    tickUntil(arrival.ticket.queuedAt);
    simulator.join(arrival, rulesIn(configuration, arrival.ticket.mode));
  }
  tickUntil(Infinity);
  return simulator.ledger;
}
