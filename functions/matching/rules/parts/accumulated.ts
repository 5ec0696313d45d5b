// Most rules sum up their players one ticket at a time, and once broken stay broken. Such a rule says only how to add
// a ticket to the sum. Its check and its shortcuts all follow from that, so they cannot disagree.
import { z } from "zod";
import type { Candidate } from "../../candidate.ts";
import { type Lineup, type Moment, ticketsIn } from "../../lineup.ts";
import type { CountedPool, Rule, Tracker } from "../../rule.ts";

export const per = z.enum(["match", "team", "party"]).optional().meta({
  description: "Whom it looks at together: the `match`, each `team` or each `party`.",
  shownDefault: "`match`",
});

export type Per = z.output<typeof per>;

export interface Sum<State> {
  empty: State;
  /** The sum with one more ticket in it; undefined if that breaks the rule. */
  add(state: State, ticket: Candidate, at: Moment): State | undefined;
}

export function total<State>({ empty, add }: Sum<State>, tickets: readonly Candidate[], at: Moment): State | undefined {
  let state: State | undefined = empty;
  for (let index = 0; index < tickets.length && state !== undefined; index++) state = add(state, tickets[index]!, at);
  return state;
}

/** The sets of tickets that a rule looks at together. A team that is not in use is none. */
export function setsIn(lineup: Lineup, scope: Per): readonly (readonly Candidate[])[] {
  if (scope === "team") return lineup.teams.filter((team) => team.length > 0);
  // What leavers have made of a party is no reason to keep others out.
  return scope === "party"
    ? (lineup.running?.newcomers ?? ticketsIn(lineup)).map((ticket) => [ticket])
    : [ticketsIn(lineup)];
}

/** Keeps the sum for each size of the group, so that backing out costs nothing. */
export function trackerOf<State>({ empty, add }: Sum<State>, { tickets, now }: CountedPool): Tracker {
  const states = [empty];
  let at: Moment = { now, waited: 0 };
  return {
    start(goal) {
      at = goal;
    },
    push(row) {
      const state = add(states[states.length - 1]!, tickets[row]!, at);
      return state !== undefined && states.push(state) > 0;
    },
    pop: () => void states.pop(),
  };
}

export function accumulated<State>(sum: Sum<State>, scope?: Per): Omit<Rule, "name"> {
  const holds = (tickets: readonly Candidate[], at: Moment): boolean => total(sum, tickets, at) !== undefined;
  const check = (lineup: Lineup): boolean => setsIn(lineup, scope).every((tickets) => holds(tickets, lineup));
  if (scope === "team") return { check, isExact: true, fitsTeam: (tickets, _team, at) => holds(tickets, at) };
  const inGroup: Sum<State> =
    scope === "party" ? { ...sum, add: (_, ticket, at) => sum.add(sum.empty, ticket, at) } : sum;
  return {
    check,
    isExact: true,
    ignoresTeams: true,
    pair: scope === "party" ? undefined : (a, b, at) => total(sum, [a, b], at) !== undefined,
    tracker: (pool) => trackerOf(inGroup, pool),
  };
}
