// The service's joining and ticking, without its store. See tickets/join.ts and ticker/pool-ticker.ts.

import { requireMatchable } from "../features/queueing/vetting.ts";
import { type Candidate, candidateFor } from "../matching/candidate.ts";
import { allAtOnce, findMatches } from "../matching/engine.ts";
import type { Rules } from "../matching/rulebook.ts";
import type { Lineup } from "../matching/search/deal.ts";
import { MusterError, messageOf, quote } from "../model/errors.ts";
import { poolFor } from "../model/pool-id.ts";
import { type Configuration, rulesIn } from "./configuration.ts";
import { type Entry, Ledger } from "./ledger.ts";
import type { Arrival, Traffic } from "./traffic.ts";

interface Pool {
  rules: Rules;
  /** Oldest first. */
  line: Map<Candidate, Entry>;
}

function lineupsOf({ rules, line }: Pool, now: number): Lineup[] {
  const seated = [...line.keys()].slice(0, rules.queue.maxQueue);
  try {
    return allAtOnce(findMatches(seated, rules, now));
  } catch (error) {
    if (!rules.custom) throw error;
    throw new MusterError("invalid_request", `The strategy ${quote(rules.queue.strategy)} threw: ${messageOf(error)}`);
  }
}

class Simulator {
  readonly ledger = new Ledger();
  /** Only those that hold tickets. */
  readonly pools = new Map<string, Pool>();
  readonly #ticketOf = new Map<string, Entry>();

  join(arrival: Arrival, rules: Rules): void {
    const { ticket, patienceMs = Infinity } = arrival;
    const entry = { arrival, candidate: candidateFor(ticket, rules), leavesAt: ticket.queuedAt + patienceMs };
    try {
      this.#admit(entry, rules);
    } catch (error) {
      if (!(error instanceof MusterError)) throw error;
      this.ledger.refused(entry, error);
    }
  }

  #admit(entry: Entry, rules: Rules): void {
    const { arrival, candidate } = entry;
    const { queue } = rules;
    requireMatchable(arrival.ticket.members, rules);
    const id = poolFor(queue, arrival.ticket.members[0].properties);
    const held = candidate.players.find((player) => (this.#ticketOf.get(player)?.leavesAt ?? 0) > candidate.queuedAt);
    if (held !== undefined)
      throw new MusterError("already_queued", `${quote(held)} is still waiting on an earlier ticket.`);
    const pool = this.pools.get(id) ?? { rules, line: new Map() };
    if (pool.line.size >= queue.maxQueue + queue.maxWaiting)
      throw new MusterError("queue_full", `The queue for ${quote(queue.gameMode)} is full.`);
    this.pools.set(id, pool);
    pool.line.set(candidate, entry);
    for (const player of candidate.players) this.#ticketOf.set(player, entry);
  }

  tick(now: number): void {
    for (const [id, pool] of this.pools) {
      const { rules, line } = pool;
      for (const entry of line.values()) {
        if (entry.leavesAt <= now) this.ledger.ended(this.#remove(pool, entry.candidate), "left", entry.leavesAt);
      }
      for (const lineup of line.size > 0 ? lineupsOf(pool, now) : []) {
        const entries = lineup.flatMap((team) => team.map((ticket) => this.#remove(pool, ticket)));
        this.ledger.matched(lineup, entries, rules, now);
      }
      // After matching, which was their last try.
      for (const ticket of line.keys()) {
        if (now < ticket.queuedAt + rules.queue.timeoutSeconds * 1000) break;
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
