import type { Candidate } from "./candidate.ts";
import { type Subpool, splitByQueries } from "./index/subpools.ts";
import { type Lineup, ticketsIn, waitedBy } from "./lineup.ts";
import { isSettledByShortcuts, type Pool, type Rule } from "./rule.ts";
import type { Rulebook } from "./rulebook.ts";
import { Backlog } from "./search/backlog.ts";
import { Round } from "./search/round.ts";

export interface TickOptions {
  /** What the pool's last tick left undone. Pass the same one each time. */
  backlog?: Backlog;
  /** Allows short matches, though nobody has waited for one. */
  hurried?: boolean;
}

/** Sorts a pool as the queue's strategy says, if it has a say. */
export const groupsIn = (tickets: readonly Candidate[], { rules }: Rulebook, now: number): (readonly Candidate[])[] =>
  rules.reduce<(readonly Candidate[])[]>(
    (groups, rule) => (rule.groups ? groups.flatMap((group) => rule.groups!(group, now)) : groups),
    [tickets],
  );

/** Splits a pool into subpools that no match takes from two of. Also returns the rules that are still to be followed. */
function* split(pool: Pool, rulebook: Rulebook): Generator<void, { subpools: Subpool[]; rules: Rule[] }> {
  let groups = [pool.tickets];
  const rules: Rule[] = [];
  for (const rule of rulebook.rules) {
    const keyOf = rule.splitBy?.(pool);
    if (!keyOf || !isSettledByShortcuts(rule)) rules.push(rule);
    if (!keyOf) continue;
    groups = groups.flatMap((tickets) =>
      [...Map.groupBy(tickets, keyOf)].flatMap(([key, group]) => (key === undefined ? [] : [group])),
    );
    yield;
  }
  const subpools: Subpool[] = [];
  for (const tickets of groups) for (const each of yield* splitByQueries({ tickets, settled: [] })) subpools.push(each);
  return { subpools, rules };
}

function* matchGroup(
  pool: Pool,
  rulebook: Rulebook,
  options: TickOptions & { backlog: Backlog },
): Generator<void, Lineup[]> {
  const { queue, shapes } = rulebook;
  const { subpools, rules } = yield* split(pool, rulebook);
  const round = new Round(pool, { ...rulebook, rules }, options);
  yield* round.index(subpools);
  yield* round.formMatches("full");
  if (queue.strategy === "skill" && !queue.prefer?.length) yield* round.honourSeniority();
  if (shapes.has("short")) yield* round.formMatches("short");
  if (shapes.has("uneven")) yield* round.formMatches("uneven");
  return yield* round.lineups();
}

/**
 * The matches to be made from a pool, given oldest first. It yields between slices of a few milliseconds' work, so that
 * a caller can let other pools run.
 */
export function* findMatches(
  tickets: readonly Candidate[],
  rulebook: Rulebook,
  now: number,
  { backlog = new Backlog(), hurried }: TickOptions = {},
): Generator<void, Lineup[]> {
  const groups = groupsIn(tickets, rulebook, now);
  const longestWait = rulebook.changesAt.length > 0 ? waitedBy(tickets, now) : 0;
  const matched = new Set<Candidate>();
  let lineups: Lineup[] = [];
  for (const group of groups) {
    const free = matched.size > 0 ? group.filter((ticket) => !matched.has(ticket)) : group;
    const found = yield* matchGroup({ tickets: free, now, longestWait }, rulebook, { backlog, hurried });
    if (groups.length === 1) lineups = found;
    for (const lineup of groups.length > 1 ? found : []) {
      lineups.push(lineup);
      for (const ticket of ticketsIn(lineup)) matched.add(ticket);
    }
  }
  backlog.endTick(tickets);
  return lineups;
}

/** Runs sliced work to its end without pausing. */
export function allAtOnce<T>(work: Generator<void, T>): T {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}
