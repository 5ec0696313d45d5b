// How many tickets a ticket's query rules out, and how many rule it out. The counts identify nobody.
import type { Explanation } from "../../model/resources.ts";
import { type Candidate, levelAt, queryAccepts } from "../candidate.ts";
import { isPrivate } from "../properties.ts";
import { admits, boundAt, isDropped, type Term } from "../query/terms.ts";
import type { Range } from "../rule.ts";
import type { Rulebook } from "../rulebook.ts";

export type QueryCounts = Pick<Explanation, "query" | "terms" | "refused_by" | "refusals">;

const MOST_REFUSALS = 20;

const rounded = (value: number): number => Number(value.toPrecision(12));

function termNow(term: Term, level: number): string {
  if (term.op === "=" || boundAt(term, level) === term.bound) return term.text;
  return `${term.text.slice(0, term.text.lastIndexOf(":"))}:${term.op}${rounded(boundAt(term, level))}`;
}

/** The ticket without any terms that a server gave it on private properties. It is for counting, and not for a search. */
export function withPublicTerms(ticket: Candidate, { queue }: Rulebook): Candidate {
  const isSecret = ({ key }: Term): boolean => isPrivate(queue.properties, key);
  return ticket.terms.some(isSecret) ? { ...ticket, terms: ticket.terms.filter((term) => !isSecret(term)) } : ticket;
}

/** What the queue's rules allow of skill, unless that would give a private skill away. */
function skillLimits({ rules }: Rulebook, now: number): (ticket: Candidate) => [lowest: number, highest: number] {
  const ranges = rules
    .flatMap((rule): Range[] => [(!rule.isDiscreet && rule.range?.({ tickets: [], now, longestWait: 0 })) || []].flat())
    .filter(({ value }) => !value);
  return (ticket) => [
    Math.max(...ranges.map((range) => range.lowest(ticket))),
    Math.min(...ranges.map((range) => range.highest(ticket))),
  ];
}

/** Beside the counts that a player sees, it gives those of queries alone, without the queue's limits on skill. */
export function queryCounts(ticket: Candidate, others: Candidate[], rulebook: Rulebook, now: number) {
  // A count for a term on player_id would say whether that player is in the queue.
  const isSecret = (key: string): boolean => key === "player_id";
  const ruledOut = (admitted: (other: Candidate) => boolean): number =>
    others.filter((other) => !admitted(other)).length;
  const level = levelAt(ticket, now);
  const live = ticket.terms.filter((term) => !isDropped(term, level));
  const own = live
    .filter(({ key }) => !isSecret(key))
    .map((term) => ({ term: termNow(term, level), rules_out: ruledOut((other) => admits(term, other, level)) }));

  const limitsOf = skillLimits(rulebook, now);
  const [lowest, highest] = limitsOf(ticket);
  const window = [
    { term: `skill:>=${rounded(lowest)}`, rules_out: ruledOut(({ skill }) => skill >= lowest) },
    { term: `skill:<=${rounded(highest)}`, rules_out: ruledOut(({ skill }) => skill <= highest) },
  ];
  const terms = highest === Infinity ? own : [...own, ...window];

  // A key is another player's text, and one on player_id would tell this player that they are blocked.
  const nameable = (key: string): string =>
    !isSecret(key) && (Object.hasOwn(ticket.properties, key) || /^\w{1,20}$/.test(key)) ? key : "another property";
  const refusingKeys = others.map((other) => {
    const keys = other.terms
      .filter((term) => !admits(term, ticket, levelAt(other, now)))
      .map(({ key }) => nameable(key));
    const [least, most] = limitsOf(other);
    return new Set(ticket.skill < least || ticket.skill > most ? [...keys, "skill"] : keys);
  });
  const counts: QueryCounts = {
    query:
      [...terms.map(({ term }) => term), ...live.filter(({ key }) => isSecret(key)).map(({ text }) => text)].join(
        " ",
      ) || "*",
    terms,
    refused_by: refusingKeys.filter(({ size }) => size > 0).length,
    refusals: [
      ...Map.groupBy(
        refusingKeys.flatMap((keys) => [...keys]),
        (key) => key,
      ),
    ]
      .map(([property, { length }]) => ({ property, tickets: length }))
      .sort((a, b) => b.tickets - a.tickets)
      .slice(0, MOST_REFUSALS),
  };
  return {
    counts,
    worstTerm: own.toSorted((a, b) => b.rules_out - a.rules_out)[0],
    byOwnQuery: ruledOut((other) => queryAccepts(ticket, other, now)),
    byTheirQueries: ruledOut((other) => queryAccepts(other, ticket, now)),
  };
}
