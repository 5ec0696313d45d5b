import type { Candidate } from "../candidate.ts";
import { Ladder } from "../index/sorted-pool.ts";
import type { Part } from "../index/subpools.ts";
import type { Rules } from "../rulebook.ts";
import { type Lineup, playerCount } from "./deal.ts";
import type { Meter } from "./group.ts";
import { Search } from "./search.ts";
import { type Draft, record, spreadOf, takeNewerPlace } from "./seniority.ts";

/** What each of a tick's passes may spend. */
const STEPS = { thorough: 10e6, brief: 1e6, seniority: 1e6, partial: 5e6 };
const STEPS_PER_SLICE = 1e6;
const STEPS_PER_PLAYER = 300;
/** In a crowd, tickets on their first tick take newer ones' places only until matches are this much wider in skill. */
const CROWD_WIDENING = 0.1;

type Visit = (draft: Draft, rung: number) => void;

/** One tick's matching of one pool: its parts, the passes over them, and the work that those may do. */
export class Round {
  readonly #drafts: Draft[] = [];
  readonly #meter: Meter = { steps: 0 };
  readonly #rules: Rules;
  #sliceEnd = STEPS_PER_SLICE;

  constructor(rules: Rules) {
    this.#rules = rules;
  }

  get lineups(): Lineup[] {
    const lineups: Lineup[] = [];
    for (const { matches } of this.#drafts) for (const { lineup } of matches) lineups.push(lineup);
    return lineups;
  }

  /** Small parts go first, so that one large and hopeless part cannot use up their share of the tick. */
  *index(parts: Part[]): Generator<void> {
    const { minPlayers } = this.#rules.queue;
    for (const part of parts.sort((a, b) => a.tickets.length - b.tickets.length)) {
      const count = part.tickets.length;
      if (count < minPlayers && playerCount(part.tickets) < minPlayers) continue;
      const search = new Search(yield* Ladder.of(part, this.#rules), this.#meter);
      this.#drafts.push({ search, matches: [], matchAt: new Int32Array(count) });
      this.#meter.steps += 1000 + 50 * count;
      if (this.#sliceIsOver()) yield;
    }
  }

  /**
   * Each free ticket searches its whole range, in ladder order, which by skill pairs neighbours with neighbours. If the
   * work runs out, the rest get a brief look and are owed a search. Next tick they come after only the new arrivals.
   * Returns whether it reached everyone.
   */
  *formFullMatches(anyOwed: boolean): Generator<void, boolean> {
    const { maxPlayers } = this.#rules.queue;
    const until = this.#meter.steps + STEPS.thorough;
    const searched = new Set<Candidate>();
    const turns: (Candidate["search"] | undefined)[] = anyOwed ? ["new", "owed", "done"] : [undefined];
    for (const turn of turns) {
      const finished = yield* this.#pass(until, false, (draft, rung) => {
        const ticket = draft.search.ladder.tickets[rung]!;
        if (turn !== undefined && (ticket.search !== turn || searched.has(ticket))) return;
        const before = this.#meter.steps;
        if (this.#seek(draft, rung, maxPlayers, false)) {
          // The budget is for fruitless work. A match's own share is bounded by the size of the pool.
          this.#meter.steps = Math.max(before, this.#meter.steps - STEPS_PER_PLAYER * maxPlayers);
          this.#sliceEnd -= STEPS_PER_PLAYER * maxPlayers;
          return;
        }
        ticket.search = "done";
        searched.add(ticket);
      });
      if (finished) continue;
      const briefUntil = this.#meter.steps + STEPS.brief;
      yield* this.#pass(Infinity, false, (draft, rung) => {
        const ticket = draft.search.ladder.tickets[rung]!;
        if (searched.has(ticket)) return;
        // Those who have had their search wait until everyone has.
        if (ticket.search === "new" || turn === "done" || turn === undefined) ticket.search = "owed";
        if (this.#meter.steps < briefUntil) this.#seek(draft, rung, maxPlayers, true);
      });
      return false;
    }
    return true;
  }

  /** Skill decided who meets whom; now age decides who is left out. */
  *honourSeniority(crowded: boolean): Generator<void> {
    let allowance = crowded ? 0 : Infinity;
    for (const draft of crowded ? this.#drafts : [])
      for (const match of draft.matches) allowance += CROWD_WIDENING * spreadOf(draft, match);
    for (const draft of this.#drafts) {
      if (draft.matches.length === 0) continue;
      const { taken, byAge, tickets } = draft.search.ladder;
      const until = this.#meter.steps + STEPS.seniority / this.#drafts.length + 10_000;
      const wasTaken = taken.slice();
      for (let index = 0; index < byAge.length; index++) {
        const rung = byAge[index]!;
        // A ticket that has just lost its place may suit others who were left over.
        if (taken[rung] || (wasTaken[rung] && this.#seek(draft, rung, this.#rules.queue.maxPlayers, false))) continue;
        if (this.#meter.steps > until) continue;
        if (tickets[rung]!.level > 0) takeNewerPlace(draft, rung, Infinity);
        else allowance -= takeNewerPlace(draft, rung, allowance);
        if (this.#sliceIsOver()) yield;
      }
    }
  }

  /** Oldest first, each ticket that `isDue` takes the largest match that it can. If the work runs out, the next tick carries on. */
  *formPartialMatches(isDue: (ticket: Candidate) => boolean): Generator<void> {
    const finished = yield* this.#pass(this.#meter.steps + STEPS.partial, true, (draft, rung) => {
      const ticket = draft.search.ladder.tickets[rung]!;
      if (ticket.triedPartial || !isDue(ticket)) return;
      ticket.triedPartial = !this.#seek(draft, rung, this.#rules.queue.minPlayers, false);
    });
    if (finished)
      for (const { search } of this.#drafts) for (const ticket of search.ladder.tickets) ticket.triedPartial = false;
  }

  #seek(draft: Draft, rung: number, fewest: number, brief: boolean): boolean {
    const found = draft.search.around(rung, fewest, brief);
    if (found) record(draft, found);
    return found !== undefined;
  }

  /** Visits every free rung, and says whether it got through them all before the meter reached `until`. */
  *#pass(until: number, oldestFirst: boolean, visit: Visit): Generator<void, boolean> {
    for (const draft of this.#drafts) {
      const count = draft.matchAt.length;
      for (let next = 0; next < count; ) {
        if (this.#meter.steps >= until) return false;
        next = this.#visitSome(draft, next, until, oldestFirst, visit);
        if (this.#sliceIsOver()) yield;
      }
    }
    return true;
  }

  #visitSome(draft: Draft, first: number, until: number, oldestFirst: boolean, visit: Visit): number {
    const { taken, byAge } = draft.search.ladder;
    let index = first;
    for (; index < taken.length && this.#meter.steps < Math.min(until, this.#sliceEnd); index++) {
      const rung = oldestFirst ? byAge[index]! : index;
      if (!taken[rung]) visit(draft, rung);
    }
    return index;
  }

  #sliceIsOver(): boolean {
    if (this.#meter.steps < this.#sliceEnd) return false;
    this.#sliceEnd = this.#meter.steps + STEPS_PER_SLICE;
    return true;
  }
}
