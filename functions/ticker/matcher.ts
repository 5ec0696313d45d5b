import { commitBackfill } from "../features/matches/backfill.ts";
import { commitMatch } from "../features/matches/form.ts";
import type { Leader } from "../features/tickets/player-document.ts";
import { fillVacancies } from "../matching/backfill.ts";
import type { Candidate } from "../matching/candidate.ts";
import { findMatches } from "../matching/engine.ts";
import type { Rules } from "../matching/rulebook.ts";
import { levelOf } from "../model/ticket.ts";
import type { Context } from "../runtime/context.ts";
import { type Summary, WAITS_KEPT } from "../runtime/pool-summary.ts";
import type { Commits } from "./commits.ts";
import { type Entry, type Roster, seatInOrder } from "./roster.ts";
import type { Slices } from "./slices.ts";
import type { Vacancies } from "./vacancies.ts";

const BACKFILL_REACH = 10_000;
/** A parsed query takes about 40 times its text, so only so much of long ones is held. Newer ones wait their turn. */
const LONG_QUERIES = { from: 256, characters: 4_000_000 };

/** The part of a tick that backfills running matches and forms new ones. It starts their commits, and awaits none. */
export class Matcher {
  /** Matches committed so far. */
  formed = 0;
  readonly recent: Pick<Summary, "waits" | "matchedAt">;
  readonly #ctx: Context;
  readonly #roster: Roster;
  readonly #commits: Commits;
  readonly #vacancies: Vacancies;
  readonly #slices: Slices;

  constructor(
    ctx: Context,
    roster: Roster,
    commits: Commits,
    vacancies: Vacancies,
    slices: Slices,
    { waits, matchedAt }: Summary,
  ) {
    this.#ctx = ctx;
    this.#roster = roster;
    this.#commits = commits;
    this.#vacancies = vacancies;
    this.#slices = slices;
    this.recent = { waits: [...waits], matchedAt };
  }

  async match(rules: Rules, now: number, lastTriesOnly: boolean): Promise<void> {
    const entryOf = (ticket: Candidate): Entry => this.#roster.get(ticket.players[0] as string) as Entry;
    const leaderOf = (ticket: Candidate): Leader => entryOf(ticket).leader;
    let pool = await this.#candidates(rules, now);
    if (pool.length === 0) return;

    for (const { doc, running } of lastTriesOnly ? [] : await this.#vacancies.read(rules)) {
      await this.#slices.pause();
      const placements = fillVacancies(running, pool.slice(0, BACKFILL_REACH), rules);
      if (placements.length === 0) continue;
      const tickets = placements.map(({ ticket }) => ticket);
      this.#commits.finish(tickets.map(entryOf), async (batch) => {
        await commitBackfill(this.#ctx, batch, doc, running, placements, rules, leaderOf);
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
      this.#commits.finish(tickets.map(entryOf), async (batch) => {
        await commitMatch(this.#ctx, batch, rules, lineup, leaderOf);
        this.formed++;
        this.#noteWaits(tickets, batch.now);
      });
      if (this.#commits.workers.backlog % 256 === 255) await this.#slices.pause();
    }
  }

  /** The tickets that may be matched now, oldest first. */
  async #candidates(rules: Rules, now: number): Promise<Candidate[]> {
    const line = this.#roster.line();
    seatInOrder(line, rules.queue.maxQueue);
    const pool: Candidate[] = [];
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
    return pool;
  }

  #noteWaits(tickets: Candidate[], now: number): void {
    const { waits } = this.recent;
    for (const { queuedAt } of tickets) if (waits.push(Math.max(0, now - queuedAt)) > WAITS_KEPT) waits.shift();
    this.recent.matchedAt = now;
  }
}
