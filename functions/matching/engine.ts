import { levelOf } from "../model/ticket.ts";
import type { Candidate } from "./candidate.ts";
import { settlesForPartial } from "./guard.ts";
import { split } from "./index/subpools.ts";
import type { Rules } from "./rulebook.ts";
import type { Lineup } from "./search/deal.ts";
import { Round } from "./search/round.ts";

const CROWD = 1000;

/** Sets each ticket's expansion level, and says whether the last tick left any owed a search. */
function bringUpToDate(tickets: Candidate[], rules: Rules, now: number): boolean {
  let anyOwed = false;
  for (const ticket of tickets) {
    ticket.level = levelOf(now - ticket.queuedAt, rules.tickIntervalMs);
    anyOwed ||= ticket.search === "owed";
  }
  return anyOwed;
}

/** Costly queries must not use up the tick for everyone, so tickets with far cheaper ones get a round to themselves. */
function lightTicketsLeft(tickets: Candidate[], lineups: Lineup[]): Candidate[] {
  const meanLength = tickets.reduce((sum, { queryLength }) => sum + queryLength, 0) / tickets.length;
  const matched = new Set(lineups.flat(2));
  return tickets.filter((ticket) => ticket.queryLength < meanLength / 2 && !matched.has(ticket));
}

function* matchGroup(
  tickets: Candidate[],
  rules: Rules,
  now: number,
  partialNow: boolean,
  isSecondRound = false,
): Generator<void, Lineup[]> {
  const anyOwed = bringUpToDate(tickets, rules, now);
  const round = new Round(rules);
  yield* round.index(yield* split({ tickets, settled: [] }));
  const reachedAll = yield* round.formFullMatches(anyOwed);
  if (rules.bySkill) yield* round.honourSeniority(tickets.length > CROWD);
  if (rules.queue.minPlayers < rules.queue.maxPlayers) {
    yield* round.formPartialMatches((ticket) => partialNow || settlesForPartial(ticket, rules, now));
  }
  const { lineups } = round;
  const light = reachedAll || isSecondRound ? [] : lightTicketsLeft(tickets, lineups);
  return light.length === 0 ? lineups : lineups.concat(yield* matchGroup(light, rules, now, partialNow, true));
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
