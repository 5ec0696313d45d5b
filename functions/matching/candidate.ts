import type { Metadata, Properties } from "../model/fields.ts";
import { numberOf } from "../model/json.ts";
import { partyProperties, playersOf, type TicketRecord } from "../model/ticket.ts";
import { parseQuery } from "./query/parse.ts";
import {
  admits,
  boundAt,
  highestFor,
  lowestFor,
  propertyOf,
  type Subject,
  subjectOf,
  type Term,
} from "./query/terms.ts";
import { type Rules, relaxationOf } from "./rulebook.ts";
import { roleMaskOf } from "./rules/roles.ts";

/** A ticket, parsed once for matching. */
export interface Candidate extends Subject {
  id: string;
  properties: Properties;
  metadata: Metadata;
  size: number;
  skill: number;
  hasSkill: boolean;
  queryLength: number;
  terms: Term[];
  /** The same terms, sorted so that a tick need not visit most of them: the pins, the fixed bounds on skill, the rest. */
  pinCount: number;
  lowestSkill: number;
  highestSkill: number;
  otherTerms: readonly Term[];
  /** Whether the queue's `skillWindow` speaks for it, because its query does not. */
  windowed: boolean;
  latencies: Record<string, number> | undefined;
  /** For each player, a bit for each role that they will play. */
  roleMasks: number[] | undefined;
  queuedAt: number;
  order: number;
  /** Its expansion level. The engine sets this on each tick. */
  level: number;
  /** Whether the engine has searched the whole pool on its behalf, which it may take several ticks to do for all. */
  search: "new" | "owed" | "done";
  triedPartial: boolean;
}

export type Matchable = Pick<
  TicketRecord,
  "id" | "mode" | "members" | "query" | "metadata" | "latencies" | "queuedAt" | "order"
>;

const NO_TERMS: readonly Term[] = [];

function isPin({ op, sign, key, values, relaxation }: Term, subject: Subject): boolean {
  if (op !== "=" || sign === "-" || (relaxation && relaxation.dropAtLevel < Infinity)) return false;
  const own = propertyOf(subject, key);
  return own !== undefined && typeof own !== "object" && values.every((value) => String(value) === String(own));
}

/** In a queue partitioned by region, a match is played in its pool's region or in none. */
function latenciesThatCount({ latencies, members }: Matchable, { queue }: Rules): Candidate["latencies"] {
  if (!latencies) return undefined;
  const counted = Object.entries(latencies).filter(
    ([region]) => !queue.partitionBy.region || region === String(members[0].properties.region),
  );
  return counted.length > 0 ? Object.fromEntries(counted) : undefined;
}

export function candidateFor(ticket: Matchable, rules: Rules): Candidate {
  const properties = partyProperties(ticket.members);
  const terms = parseQuery(ticket.query);
  const subject = subjectOf(ticket.mode, playersOf(ticket), properties);
  for (const term of terms) {
    if (term.sign === "") term.relaxation = relaxationOf(rules, term.key);
    term.isPin = isPin(term, subject);
  }
  const skillBounds = terms.filter(({ sign, key, op }) => sign === "+" && key === "skill" && op !== "=");
  const otherTerms = terms.filter((term) => !term.isPin && !skillBounds.includes(term));
  const skill = numberOf(properties.skill);
  return {
    id: ticket.id,
    mode: ticket.mode,
    players: subject.players,
    properties,
    longLists: subject.longLists,
    metadata: ticket.metadata,
    size: ticket.members.length,
    skill: Number.isNaN(skill) ? rules.queue.defaultSkill : skill,
    hasSkill: !Number.isNaN(skill),
    queryLength: ticket.query.length,
    terms,
    pinCount: terms.length - skillBounds.length - otherTerms.length,
    lowestSkill: skillBounds.reduce((lowest, term) => Math.max(lowest, lowestFor(term, 0)), -Infinity),
    highestSkill: skillBounds.reduce((highest, term) => Math.min(highest, highestFor(term, 0)), Infinity),
    otherTerms: otherTerms.length > 0 ? otherTerms.slice() : NO_TERMS,
    windowed: rules.bySkill && !terms.some(({ key, sign }) => key === "skill" && sign !== "-"),
    latencies: latenciesThatCount(ticket, rules),
    roleMasks: rules.queue.roles && ticket.members.map((member) => roleMaskOf(member.properties, rules.roleNames)),
    queuedAt: ticket.queuedAt,
    order: ticket.order,
    level: 0,
    search: "new",
    triedPartial: false,
  };
}

/** How far from its own skill a ticket accepts, leaving its query aside. */
export function skillReach({ windowed, level }: Candidate, { queue }: Rules): number {
  const window = windowed ? queue.skillWindow.start + queue.skillWindow.step * level : Infinity;
  return Math.min(window, queue.maxMMRDelta ?? Infinity);
}

export function withinReach(a: Candidate, b: Candidate, rules: Rules): boolean {
  const reach = skillReach(a, rules);
  return b.skill >= a.skill - reach && b.skill <= a.skill + reach;
}

export function accepts(a: Candidate, b: Candidate, rules: Rules): boolean {
  for (const term of a.terms) if (!admits(term, b, a.level)) return false;
  return withinReach(a, b, rules);
}

/** Whether two tickets may share a match, as far as two alone can tell. */
export function compatible(a: Candidate, b: Candidate, rules: Rules): boolean {
  if (!accepts(a, b, rules) || !accepts(b, a, rules)) return false;
  const { custom, queue } = rules;
  return !custom?.compatible || Boolean(custom.compatible(a, b, queue) && custom.compatible(b, a, queue));
}

/** The regions that a ticket accepts by now; undefined when any will do. */
export function regionsOpenTo({ latencies, level }: Candidate, rules: Rules): string[] | undefined {
  const { maxLatencyMs } = rules.queue;
  if (!latencies || maxLatencyMs === undefined) return undefined;
  const limit = boundAt({ bound: maxLatencyMs, op: "<=", relaxation: relaxationOf(rules, "latency") }, level);
  return Object.keys(latencies).filter((region) => latencies[region]! <= limit);
}

/** The values that a ticket lists for a shared choice. */
export function choicesOf(subject: Omit<Subject, "longLists">, key: string): readonly string[] {
  const value = propertyOf(subject, key);
  return value === undefined ? [] : typeof value === "object" ? value : [String(value)];
}
