import { type Candidate, playerCount } from "./candidate.ts";
import { groupsIn } from "./engine.ts";
import { type Lineup, ticketsIn } from "./lineup.ts";
import type { Rulebook } from "./rulebook.ts";
import { COST, type Meter } from "./search/budget.ts";

/**
 * Whether a strategy's `group` would put a ticket with those in a running match. It is shown a whole match's worth of
 * tickets, with copies of a seated one in the open places, since a strategy may throw away groups that are too small.
 */
export function isGroupedWith(lineup: Lineup, ticket: Candidate, rulebook: Rulebook, meter: Meter): boolean {
  if (!rulebook.rules.some(({ groups }) => groups)) return true;
  const seated = ticketsIn(lineup);
  const [smallest] = seated.toSorted((a, b) => a.size - b.size);
  if (!smallest) return true;

  function staysTogether(tickets: readonly Candidate[], standIn: Candidate): boolean {
    const copies = Math.floor((rulebook.queue.maxPlayers - playerCount(tickets)) / standIn.size);
    const whole = [...tickets, ...Array.from({ length: copies }, () => ({ ...standIn }))];
    meter.steps += COST.grouping * whole.length;
    return groupsIn(whole, rulebook, lineup.now).some((group) => tickets.every((each) => group.includes(each)));
  }

  // A strategy that would not even keep the seated together has nothing to say of who may join them.
  return staysTogether([...seated, ticket], smallest) || !staysTogether(seated, smallest);
}
