import { levelOf } from "../model/ticket.ts";
import type { Candidate } from "./candidate.ts";
import { settlesForPartial } from "./guard.ts";
import { Ladder, type Meter } from "./ladder.ts";
import { type Part, split } from "./parts.ts";
import type { Rules } from "./rules.ts";
import { type Effort, Search } from "./search.ts";
import { type Draft, record, spreadOf, takeNewerPlace } from "./seniority.ts";
import { type Lineup, playerCount } from "./teams.ts";

/** What each of a tick's open-ended passes may spend. Tickets that a pass did not reach go first on the next tick. */
const STEPS = { thorough: 40e6, seniority: 4e6, partial: 10e6 };
const STEPS_PER_SLICE = 1e6;
const THOROUGH: Effort = { steps: 2e6, backtracking: 20_000, onward: false };
/** In a crowd, tickets on their first tick take newer ones' places only until matches are this much wider in skill. */
const CROWD = { tickets: 1000, widening: 0.1 };

interface Place {
  draft: Draft;
  rung: number;
  ticket: Candidate;
}

/** One tick's matching of one pool. */
class Round {
  readonly drafts: Draft[] = [];
  readonly meter: Meter = { steps: 0 };
  readonly #rules: Rules;
  readonly #now: number;
  #sliceEnd = STEPS_PER_SLICE;

  constructor(rules: Rules, now: number) {
    this.#rules = rules;
    this.#now = now;
  }

  *index(part: Part): Generator<void> {
    const count = part.tickets.length;
    if (count < this.#rules.queue.minPlayers && playerCount(part.tickets) < this.#rules.queue.minPlayers) return;
    const search = new Search(yield* Ladder.of(part, this.#rules, this.meter));
    this.drafts.push({ search, matches: [], matchAt: new Int32Array(count), exhausted: new Uint8Array(count) });
    this.meter.steps += 1000 + 50 * count;
    if (this.#sliceIsOver()) yield;
  }

  /** Every ticket looks a little way along its ladder. In skill order, that pairs neighbours with neighbours. */
  *sweep(): Generator<void> {
    const { maxPlayers } = this.#rules.queue;
    const effort = { steps: 200 + 20 * maxPlayers + 2 * maxPlayers ** 2, backtracking: 100 * maxPlayers, onward: true };
    for (const draft of this.drafts) {
      const { taken } = draft.search.ladder;
      for (let rung = 0; rung < taken.length; rung++) {
        if (taken[rung] || draft.exhausted[rung]) continue;
        this.#seek(draft, rung, maxPlayers, effort);
        if (this.#sliceIsOver()) yield;
      }
    }
  }

  /** Tickets search their whole range, those who have gone longest without that first. */
  *searchThoroughly(): Generator<void> {
    const places = this.#free((draft, rung) => !draft.exhausted[rung]);
    if (places.some(({ ticket }) => ticket.ticksPassedOver > 0))
      places.sort((a, b) => b.ticket.ticksPassedOver - a.ticket.ticksPassedOver);
    const reached = yield* this.#each(places, STEPS.thorough, ({ draft, rung, ticket }) => {
      this.#seek(draft, rung, this.#rules.queue.maxPlayers, THOROUGH);
      ticket.ticksPassedOver = 0;
    });
    for (let index = reached; index < places.length; index++) places[index]!.ticket.ticksPassedOver++;
  }

  /** Skill decided who meets whom; now age decides who is left out. */
  *honourSeniority(crowded: boolean): Generator<void> {
    const spread = this.drafts.reduce(
      (sum, draft) => draft.matches.reduce((each, match) => each + spreadOf(draft, match), sum),
      0,
    );
    let allowance = crowded ? CROWD.widening * spread : Infinity;
    for (const draft of this.drafts) {
      if (draft.matches.length === 0) continue;
      const { taken, byAge, tickets } = draft.search.ladder;
      const until = this.meter.steps + STEPS.seniority * Math.max(1 / this.drafts.length, 0.001);
      const wasTaken = taken.slice();
      for (const rung of byAge) {
        if (taken[rung]) continue;
        // A ticket that has just lost its place may suit another that was left over.
        if (wasTaken[rung]) this.#seek(draft, rung, this.#rules.queue.maxPlayers, THOROUGH);
        if (taken[rung] || this.meter.steps > until) continue;
        if (tickets[rung]!.level > 0) takeNewerPlace(draft, rung, Infinity);
        else if (allowance >= 0) allowance -= takeNewerPlace(draft, rung, allowance);
        if (this.#sliceIsOver()) yield;
      }
    }
  }

  *settleForPartial(partialNow: boolean): Generator<void> {
    const due = (ticket: Candidate): boolean => partialNow || settlesForPartial(ticket, this.#rules, this.#now);
    const places = this.#free((draft, rung) => due(draft.search.ladder.tickets[rung]!));
    const seek = ({ draft, rung }: Place, effort: Effort): void =>
      this.#seek(draft, rung, this.#rules.queue.minPlayers, effort);
    const reached = yield* this.#each(places, STEPS.partial, (place) => seek(place, THOROUGH));
    yield* this.#each(places.slice(reached), Infinity, (place) =>
      seek(place, { steps: 300, backtracking: 0, onward: true }),
    );
  }

  #seek(draft: Draft, rung: number, fewest: number, effort: Effort): void {
    const found = draft.search.around(rung, fewest, effort);
    if (found) record(draft, found);
    else if (!effort.onward || (this.#rules.bySkill && !draft.search.cutShort)) draft.exhausted[rung] = 1;
  }

  /** The free rungs that `wanted` picks, oldest ticket first. */
  #free(wanted: (draft: Draft, rung: number) => boolean): Place[] {
    const places: Place[] = [];
    for (const draft of this.drafts) {
      const { byAge, taken, tickets } = draft.search.ladder;
      for (const rung of byAge)
        if (!taken[rung] && wanted(draft, rung)) places.push({ draft, rung, ticket: tickets[rung]! });
    }
    return places.sort((a, b) => a.ticket.order - b.ticket.order);
  }

  /** Visits the places that are still free until `steps` are spent, and returns how many it got through. */
  *#each(places: Place[], steps: number, visit: (place: Place) => void): Generator<void, number> {
    const until = this.meter.steps + steps;
    let index = 0;
    for (; index < places.length && this.meter.steps < until; index++) {
      const place = places[index]!;
      if (!place.draft.search.ladder.taken[place.rung]) visit(place);
      if (this.#sliceIsOver()) yield;
    }
    return index;
  }

  #sliceIsOver(): boolean {
    if (this.meter.steps < this.#sliceEnd) return false;
    this.#sliceEnd = this.meter.steps + STEPS_PER_SLICE;
    return true;
  }
}

function* matchGroup(tickets: Candidate[], rules: Rules, now: number, partialNow: boolean): Generator<void, Lineup[]> {
  const round = new Round(rules, now);
  for (const part of yield* split({ tickets, settled: [] })) yield* round.index(part);
  if (rules.bySkill) {
    yield* round.sweep();
    yield* round.searchThoroughly();
    yield* round.honourSeniority(tickets.length > CROWD.tickets);
  } else {
    yield* round.searchThoroughly();
    yield* round.sweep();
  }
  if (rules.queue.minPlayers < rules.queue.maxPlayers) yield* round.settleForPartial(partialNow);
  return round.drafts.flatMap(({ matches }) => matches.map(({ lineup }) => lineup));
}

/**
 * The matches to be made from a pool, given oldest first. It yields between slices of a few milliseconds' work, so that
 * a caller can let other pools run. With `partialNow`, nobody need have waited for a partial match.
 */
export function* findMatches(
  pool: Candidate[],
  rules: Rules,
  now: number,
  partialNow = false,
): Generator<void, Lineup[]> {
  for (const ticket of pool) ticket.level = levelOf(now - ticket.queuedAt, rules.tickIntervalMs);
  if (!rules.custom?.group) return yield* matchGroup(pool, rules, now, partialNow);

  const free = new Set<unknown>(pool);
  const lineups: Lineup[] = [];
  for (const group of rules.custom.group([...pool], rules.queue)) {
    const tickets = [...new Set(group)].filter((ticket): ticket is Candidate => free.has(ticket));
    for (const lineup of yield* matchGroup(
      tickets.sort((a, b) => a.order - b.order),
      rules,
      now,
      partialNow,
    )) {
      for (const ticket of lineup.flat()) free.delete(ticket);
      lineups.push(lineup);
    }
  }
  return lineups;
}

/** Runs sliced work to its end without pausing. */
export function allAtOnce<T>(work: Generator<void, T>): T {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}
