import type { Explanation } from "../model/resources.ts";
import { accepts, type Candidate, compatible, skillReach, withinReach } from "./candidate.ts";
import { allAtOnce, findMatches } from "./engine.ts";
import { settlesForPartial } from "./guard.ts";
import { admits, boundAt, isDropped, type Term } from "./query/terms.ts";
import type { Rules } from "./rulebook.ts";
import { commonOptions } from "./rules/shared-choice.ts";
import { playerCount } from "./search/deal.ts";

export type Diagnosis = Omit<Explanation, "ticket_id" | "sampled" | "complete">;

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
const rounded = (value: number): number => Number(value.toPrecision(12));

function termNow(term: Term, level: number): string {
  if (term.op === "=" || boundAt(term, level) === term.bound) return term.text;
  return `${term.text.slice(0, term.text.lastIndexOf(":"))}:${term.op}${rounded(boundAt(term, level))}`;
}

function ownTerms(ticket: Candidate, others: Candidate[], rules: Rules): Diagnosis["terms"] {
  const ruledOut = (admitted: (other: Candidate) => boolean): number =>
    others.filter((other) => !admitted(other)).length;
  const terms = ticket.terms
    // A count for a term on player_id would say whether that player is in the queue.
    .filter((term) => !isDropped(term, ticket.level) && term.key !== "player_id")
    .map((term) => ({
      term: termNow(term, ticket.level),
      rules_out: ruledOut((other) => admits(term, other, ticket.level)),
    }));
  const reach = skillReach(ticket, rules);
  if (reach === Infinity) return terms;
  const [lowest, highest] = [ticket.skill - reach, ticket.skill + reach];
  return [
    ...terms,
    { term: `skill:>=${rounded(lowest)}`, rules_out: ruledOut(({ skill }) => skill >= lowest) },
    { term: `skill:<=${rounded(highest)}`, rules_out: ruledOut(({ skill }) => skill <= highest) },
  ];
}

function refusalsOf(ticket: Candidate, others: Candidate[], rules: Rules): Diagnosis["refusals"] {
  // A key is another player's text, and one on player_id would tell this player that they are blocked.
  const nameable = (key: string): string =>
    key !== "player_id" && (Object.hasOwn(ticket.properties, key) || /^\w{1,20}$/.test(key)) ? key : "another property";
  const counts = new Map<string, number>();
  for (const other of others) {
    const keys = other.terms.filter((term) => !admits(term, ticket, other.level)).map(({ key }) => nameable(key));
    if (!withinReach(other, ticket, rules)) keys.push("skill");
    for (const key of new Set(keys)) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return [...counts]
    .map(([property, tickets]) => ({ property, tickets }))
    .sort((a, b) => b.tickets - a.tickets)
    .slice(0, 20);
}

/** Why tickets that are enough in number, and all suit this one, make no match with it. */
function groupCause(
  ticket: Candidate,
  suited: Candidate[],
  rules: Rules,
  now: number,
): Pick<Diagnosis, "cause" | "summary"> {
  const pool = [ticket, ...suited].sort((a, b) => a.order - b.order);
  // As the oldest, it is not left out of a match that could hold it.
  const first = { ...ticket, order: -1 };
  const wouldMatch = (changed: Partial<Rules>, queue: Partial<Rules["queue"]>, strip = false): boolean => {
    const tickets = [first, ...pool.filter((each) => each !== ticket)].map((each) =>
      strip ? { ...each, roleMasks: undefined } : { ...each },
    );
    const lineups = allAtOnce(findMatches(tickets, { ...rules, ...changed, queue: { ...rules.queue, ...queue } }, now));
    return lineups.some((lineup) => lineup.flat().some(({ id }) => id === ticket.id));
  };
  if (wouldMatch({}, {}))
    return {
      cause: "about_to_match",
      summary: "Enough suitable players are waiting, so a match should form on the next tick.",
    };
  if (rules.queue.maxTeamGap !== undefined && wouldMatch({}, { maxTeamGap: undefined })) {
    return { cause: "team_gap", summary: "Enough players suit you, but the teams would be too far apart in skill." };
  }
  if (rules.queue.roles && wouldMatch({ rolePlaces: [] }, {}, true)) {
    return {
      cause: "no_team_fit",
      summary: "Enough players suit you, but between you you cannot fill every role of a team.",
    };
  }
  const singles = pool.flatMap((each) => each.players.map(() => ({ ...each, size: 1, roleMasks: undefined })));
  const anyTeams = { ...rules, rolePlaces: [], queue: { ...rules.queue, maxTeamGap: undefined } };
  if (singles.length > pool.length && allAtOnce(findMatches(singles, anyTeams, now)).length > 0) {
    return {
      cause: "no_team_fit",
      summary: `Enough players suit you, but their parties and yours do not fit whole into teams of ${rules.teamSize}.`,
    };
  }
  return { cause: "each_other", summary: "Enough players suit you, but they do not all suit each other." };
}

/** Why a queued ticket has no match among `others`. Every candidate's `level` must be current. */
export function diagnose(ticket: Candidate, others: Candidate[], rules: Rules, now: number): Diagnosis {
  const { minPlayers, maxPlayers } = rules.queue;
  const terms = ownTerms(ticket, others, rules);
  const refusals = refusalsOf(ticket, others, rules);
  const suited = others.filter((other) => compatible(ticket, other, rules) && commonOptions([ticket, other], rules));
  const wanted = [ticket, ...suited].some((each) => settlesForPartial(each, rules, now)) ? minPlayers : maxPlayers;
  const needed = Math.max(0, wanted - ticket.size - playerCount(suited));
  const refusedBy = others.filter((other) => !accepts(other, ticket, rules)).length;
  const onPlayers = ticket.terms
    .filter((term) => term.key === "player_id" && !isDropped(term, ticket.level))
    .map(({ text }) => text);
  const facts = {
    query: [...terms.map(({ term }) => term), ...onPlayers].join(" ") || "*",
    terms,
    refused_by: refusedBy,
    refusals,
    compatible_tickets: suited.length,
    players_needed: needed,
  };
  const later = Math.max(0, needed - (wanted - minPlayers));
  const settles = later < needed && rules.queue.partialAfterSeconds > 0;
  const more = `${counted(needed, "more player")} needed${settles ? `, or ${later} after a wait of ${rules.queue.partialAfterSeconds} s` : ""}`;
  const of = `of the ${counted(others.length, "other ticket")}`;
  const ruledOut = others.filter((other) => !accepts(ticket, other, rules)).length;

  if (needed === 0) return { ...facts, ...groupCause(ticket, suited, rules, now) };
  if (others.length === 0) return { ...facts, cause: "alone", summary: `Nobody else is in this queue: ${more}.` };
  if (suited.length === others.length)
    return { ...facts, cause: "too_few", summary: `Everyone in the queue suits you, but you are too few: ${more}.` };
  const worst = terms.toSorted((a, b) => b.rules_out - a.rules_out)[0];
  if (worst?.rules_out && ruledOut >= refusedBy) {
    return {
      ...facts,
      cause: "own_query",
      summary: `Your term ${worst.term} rules out ${worst.rules_out} ${of}: ${more}.`,
    };
  }
  if (refusals[0]) {
    const { tickets, property } = refusals[0];
    return { ...facts, cause: "refused", summary: `You are refused on ${property} by ${tickets} ${of}: ${more}.` };
  }
  if (ruledOut > 0)
    return { ...facts, cause: "own_query", summary: `Your query rules out others in the queue: ${more}.` };
  const shared = [
    ...(rules.queue.maxLatencyMs === undefined ? [] : ["region within the latency limit"]),
    ...rules.queue.agreeOn,
  ];
  const why = shared.length > 0 ? `You share no ${shared.join(" or no ")} with` : "The queue's strategy keeps you from";
  return { ...facts, cause: "queue_rule", summary: `${why} ${others.length - suited.length} ${of}: ${more}.` };
}
