// The simulated pools, and who is waiting in them.

import { MusterError, quote } from "../basics/errors.ts";
import { Population } from "../matching/adaptive/population.ts";
import type { Candidate } from "../matching/candidate.ts";
import { requireMatchable } from "../matching/door.ts";
import type { Rulebook } from "../matching/rulebook.ts";
import { Backlog } from "../matching/search/backlog.ts";
import { poolFor } from "../model/pool-id.ts";
import type { Entry } from "./outcome.ts";

/** A ticket in the queue. */
export interface Waiter {
  /** As the mode that it names first reads it. */
  own: Entry;
  leavesAt: number;
  /** One for each mode that it has not dropped out of. */
  places: Map<Pool, Entry>;
}

export interface Pool {
  rulebook: Rulebook;
  /** Oldest first. */
  line: Map<Candidate, Waiter>;
  backlog: Backlog;
  population: Population;
}

export class Pools {
  /** Only those that held tickets at the last tick, or have since. */
  readonly busy = new Set<Pool>();
  /** What a pool has learnt outlasts its being empty. */
  readonly #all = new Map<string, Pool>();
  readonly #waiterOf = new Map<string, Waiter>();
  readonly #rulesFor: (whole: Rulebook) => Rulebook;

  /** `rulesFor` gives the rules by which a queue's pools match. Its door keeps them all. */
  constructor(rulesFor: (whole: Rulebook) => Rulebook) {
    this.#rulesFor = rulesFor;
  }

  /** Takes a ticket into each of its modes, or throws and takes it into none. */
  admit(entries: [Entry, ...Entry[]]): void {
    const [own] = entries;
    const places = new Map(entries.map((entry) => [this.#poolOpenTo(entry), entry]));
    const waiter = { own, places, leavesAt: own.candidate.queuedAt + (own.arrival.patienceMs ?? Infinity) };
    for (const [pool, { candidate }] of places) {
      pool.line.set(candidate, waiter);
      this.busy.add(pool);
    }
    for (const player of own.candidate.players) this.#waiterOf.set(player, waiter);
  }

  #poolOpenTo({ arrival, candidate, rulebook }: Entry): Pool {
    const { queue } = rulebook;
    requireMatchable(arrival.ticket, rulebook, candidate);
    const id = poolFor(queue, candidate.members[0]?.properties ?? {});
    const held = candidate.players.find((player) => (this.#waiterOf.get(player)?.leavesAt ?? 0) > candidate.queuedAt);
    if (held !== undefined)
      throw new MusterError("already_queued", `${quote(held)} is still waiting on an earlier ticket.`);
    const pool = this.#all.get(id) ?? {
      rulebook: this.#rulesFor(rulebook),
      line: new Map(),
      backlog: new Backlog(),
      population: new Population(),
    };
    this.#all.set(id, pool);
    if (pool.line.size >= queue.maxQueue + queue.maxWaiting)
      throw new MusterError("queue_full", `The queue for ${quote(queue.gameMode)} is full.`);
    return pool;
  }

  /** Takes a ticket out of some of its pools, or all. */
  remove(waiter: Waiter, from: Iterable<Pool> = waiter.places.keys()): void {
    for (const pool of from) {
      pool.line.delete((waiter.places.get(pool) as Entry).candidate);
      waiter.places.delete(pool);
    }
    if (waiter.places.size > 0) return;
    // One who gave up since the last tick may already be back on a new ticket.
    for (const player of waiter.own.candidate.players)
      if (this.#waiterOf.get(player) === waiter) this.#waiterOf.delete(player);
  }

  restIfEmpty(pool: Pool): void {
    if (pool.line.size > 0) return;
    this.busy.delete(pool);
    pool.backlog = new Backlog();
  }
}
