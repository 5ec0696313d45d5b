import { warn } from "../events/core.ts";
import { commitBackfill } from "../matches/backfill.ts";
import { commitMatch } from "../matches/form.ts";
import type { Candidate } from "../matching/candidate.ts";
import { findMatches } from "../matching/engine.ts";
import type { Rules } from "../matching/rules.ts";
import { fillVacancies } from "../matching/vacancies.ts";
import { within } from "../model/clock.ts";
import { modeOfPool } from "../model/pool-id.ts";
import { levelOf } from "../model/ticket.ts";
import type { Context } from "../queues/context.ts";
import { marksFor, type Summary, WAITS_KEPT } from "../queues/summary.ts";
import { pagesOf } from "../store/scans.ts";
import type { Filter } from "../store/store.ts";
import { lapsed } from "../tickets/deadlines.ts";
import { type Leader, PLAYERS, playerIn } from "../tickets/player-document.ts";
import { revised, saveTicket } from "../tickets/save.ts";
import { Chores, choreCollections } from "./chores.ts";
import { Commits } from "./commits.ts";
import type { Lease } from "./lease.ts";
import { type Entry, Roster, seatInOrder } from "./roster.ts";
import { Slices } from "./slices.ts";
import { Vacancies } from "./vacancies.ts";

const PAGE = 2000;
const MOST_INBOX_PAGES = 15;
/** How long the inbox may go unemptied before joins are told `busy`. */
const MOST_LAG_MS = 5000;
const BACKFILL_REACH = 10_000;
/** A queue that this instance does not know may only be new to it. */
const NEW_QUEUE_MS = 10_000;
/** A parsed query takes about 40 times its text, so only so much of long ones is held. Newer ones wait their turn. */
const LONG_QUERIES = { from: 256, characters: 4_000_000 };

export interface TickOptions {
  /** Wait for every commit and all due work, as a tick run by hand does. */
  toTheEnd?: boolean;
  /** Match only the tickets that are on their last try. */
  lastTriesOnly?: boolean;
}

/** One pool's tickets in memory, and the tick that turns them into matches. */
export class PoolTicker {
  readonly lease: Lease;
  readonly commits: Commits;
  readonly chores: Chores[];
  /** What this ticker has committed so far. */
  readonly totals = { matches: 0, expired: 0 };
  readonly #ctx: Context;
  readonly #pool: string;
  readonly #roster: Roster;
  readonly #slices: Slices;
  readonly #vacancies: Vacancies;
  readonly #matchesBefore: number;
  #recent: Pick<Summary, "waits" | "matchedAt">;
  #through = 0;
  #caughtUpAt: number | undefined;

  constructor(ctx: Context, pool: string, lease: Lease) {
    this.#ctx = ctx;
    this.#pool = pool;
    this.lease = lease;
    this.#roster = new Roster(pool);
    this.#slices = new Slices(ctx.clock);
    this.#vacancies = new Vacancies(ctx, pool);
    this.commits = new Commits(ctx, pool, this.#roster, this.#slices);
    this.chores = choreCollections(ctx).map((collection) => new Chores(ctx, pool, collection));
    this.#matchesBefore = lease.summary.matches;
    this.#recent = { waits: [...lease.summary.waits], matchedAt: lease.summary.matchedAt };
  }

  get isIdle(): boolean {
    return this.#roster.size === 0 && this.commits.workers.idle && this.chores.every(({ workers }) => workers.idle);
  }

  async tick({ toTheEnd = false, lastTriesOnly = false }: TickOptions = {}): Promise<void> {
    const { clock, queues, settings } = this.#ctx;
    try {
      const rules = await queues.find(modeOfPool(this.#pool));
      await this.#readChanges(toTheEnd);
      const now = clock.now();
      if (rules)
        await this.#match(rules, now, lastTriesOnly).catch(warn(this.#ctx, "Matching failed", { pool: this.#pool }));
      this.#expire(now, rules === undefined);
      if (rules) this.#admit(rules.queue.maxQueue);
      const committed = this.commits.workers.finished();
      await (toTheEnd ? committed : within(clock, settings.tickIntervalMs / 3, committed, () => {}));
    } finally {
      // After the commits, so that a match formed on this tick is given its server on this tick.
      for (const chores of this.chores) {
        void chores.poll();
        if (toTheEnd) await chores.finished();
      }
    }
    await this.#publish();
  }

  /** The whole pool the first time, and from then on only the inbox. */
  async #readChanges(whole: boolean): Promise<void> {
    const { store, pools, clock } = this.#ctx;
    // Reading more while commits are still queued would only lengthen that queue.
    if (this.commits.workers.backlog > 0) return;
    const loading = this.#caughtUpAt === undefined;
    const through = pools.nextOrder();
    const where: Filter[] = [loading ? ["pool", "==", this.#pool] : ["inbox", "array-contains", this.#pool]];
    // What the query says of these may be out of date by the time it arrives.
    const inFlight = new Set(this.commits.inFlight);
    let pages = 0;
    for await (const page of pagesOf(store, { collection: PLAYERS, where, limit: PAGE })) {
      for (const doc of page) {
        if (inFlight.has(String(doc.data.player_id))) continue;
        const player = playerIn(doc);
        if (!this.#roster.absorb(player)) this.commits.dismiss(player);
      }
      if (page.length < PAGE) break;
      if (this.lease.isDue) await this.lease.renew();
      if (++pages === MOST_INBOX_PAGES && !loading && !whole) return;
      await this.#slices.pause();
    }
    this.#through = through;
    this.#caughtUpAt = clock.now();
  }

  async #match(rules: Rules, now: number, lastTriesOnly: boolean): Promise<void> {
    const line = this.#roster.line();
    seatInOrder(line, rules.queue.maxQueue);
    const entryOf = (ticket: Candidate): Entry => this.#roster.get(ticket.players[0] as string) as Entry;
    const leaderOf = (ticket: Candidate): Leader => entryOf(ticket).leader;
    let pool: Candidate[] = [];
    let room = LONG_QUERIES.characters;
    for (const entry of line) {
      const { status, pausedAt, query } = entry.leader.ticket;
      if (!entry.seated || entry.busy || entry.gone || status !== "queued" || pausedAt !== undefined) continue;
      if (query.length > LONG_QUERIES.from) room -= query.length;
      if (query.length > LONG_QUERIES.from && room < 0) continue;
      if (!entry.candidate && pool.length % 64 === 63) await this.#slices.pause();
      const candidate = this.#roster.candidateOf(entry, rules);
      candidate.level = levelOf(now - candidate.queuedAt, rules.tickIntervalMs);
      pool.push(candidate);
    }
    if (pool.length === 0) return;

    for (const { doc, running } of lastTriesOnly ? [] : await this.#vacancies.read(rules)) {
      await this.#slices.pause();
      const placements = fillVacancies(running, pool.slice(0, BACKFILL_REACH), rules);
      if (placements.length === 0) continue;
      const tickets = placements.map(({ ticket }) => ticket);
      this.commits.finish(tickets.map(entryOf), async (batch) => {
        await commitBackfill(batch, doc, running, placements, rules, leaderOf);
        this.#noteWaits(tickets, batch.now);
      });
      pool = pool.filter((ticket) => !tickets.includes(ticket));
    }

    const search = findMatches(pool, rules, now);
    let step = search.next();
    for (; !step.done; step = search.next()) await this.#slices.pause();
    for (const lineup of step.value) {
      const tickets = lineup.flat();
      if (lastTriesOnly && !tickets.some((ticket) => leaderOf(ticket).ticket.expiresAt <= now)) continue;
      this.commits.finish(tickets.map(entryOf), async (batch) => {
        await commitMatch(batch, rules, lineup, leaderOf);
        this.totals.matches++;
        this.#noteWaits(tickets, batch.now);
      });
      if (this.commits.workers.backlog % 256 === 255) await this.#slices.pause();
    }
  }

  #noteWaits(tickets: Candidate[], now: number): void {
    const { waits } = this.#recent;
    for (const { queuedAt } of tickets) if (waits.push(Math.max(0, now - queuedAt)) > WAITS_KEPT) waits.shift();
    this.#recent.matchedAt = now;
  }

  #expire(now: number, queueIsGone: boolean): void {
    for (const entry of this.#roster.line()) {
      const { ticket } = entry.leader;
      const ended =
        queueIsGone && now - ticket.createdAt >= NEW_QUEUE_MS
          ? revised(ticket, { status: "expired", reason: "queue_removed", finishedAt: now })
          : lapsed(ticket, now);
      if (!ended || entry.busy) continue;
      this.commits.finish([entry], async (batch) => {
        saveTicket(batch, entry.leader, ended);
        await batch.commit();
        this.totals.expired++;
      });
    }
  }

  /** Promotes waiting tickets, and takes those that were not matched at once out of the inbox. */
  #admit(maxQueue: number): void {
    const line = this.#roster.line();
    seatInOrder(line, maxQueue);
    for (const entry of line) {
      const { ticket, inbox } = entry.leader;
      if (entry.busy) continue;
      const status = ticket.status === "inviting" ? "inviting" : entry.seated ? "queued" : "waiting";
      if (status !== ticket.status) this.commits.update(entry, revised(ticket, { status }));
      else if (inbox.includes(this.#pool)) this.commits.update(entry);
    }
  }

  async #publish(): Promise<void> {
    const line = this.#roster.line().filter(({ leader }) => leader.ticket.status !== "inviting");
    const queued = line.filter(({ seated }) => seated).length;
    const orders = line.map(({ leader }) => leader.ticket.order);
    const summary: Summary = {
      through: Math.max(this.#through, orders.at(-1) ?? 0),
      queued,
      waiting: line.length - queued,
      players: line.reduce((sum, { leader }) => sum + leader.ticket.members.length, 0),
      ...marksFor(orders),
      waits: [...this.#recent.waits],
      matchedAt: this.#recent.matchedAt,
      matches: this.#matchesBefore + this.totals.matches,
      behind:
        this.#ctx.clock.now() - (this.#caughtUpAt ?? Infinity) >
        Math.max(MOST_LAG_MS, 3 * this.#ctx.settings.tickIntervalMs),
    };
    const changed =
      JSON.stringify({ ...summary, through: 0 }) !== JSON.stringify({ ...this.lease.summary, through: 0 });
    if (changed || this.lease.isDue) await this.commits.confirmedBy(() => this.lease.renew(summary));
  }
}
