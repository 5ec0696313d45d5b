import type { Metadata, Properties } from "../model/fields.ts";
import { numberOf } from "../model/json.ts";
import { partyProperties, playersOf, type TicketRecord } from "../model/ticket.ts";
import { admits, boundAt, parseQuery, propertyOf, type Subject, type Term } from "./query.ts";
import { roleMaskOf } from "./roles.ts";
import { type Rules, relaxationOf } from "./rules.ts";

/** A ticket, parsed once for matching. */
export interface Candidate extends Subject {
  id: string;
  properties: Properties;
  metadata: Metadata;
  size: number;
  skill: number;
  hasSkill: boolean;
  terms: Term[];
  /** Whether the queue's `skillWindow` speaks for it, because its query does not. */
  windowed: boolean;
  latencies: Record<string, number> | undefined;
  /** For each player, a bit for each role that they will play. */
  roleMasks: number[] | undefined;
  queuedAt: number;
  order: number;
  /** Its expansion level. The engine sets this on each tick. */
  level: number;
  /** Ticks in a row that ran out of work before searching the whole pool on its behalf. */
  ticksPassedOver: number;
}

export type Matchable = Pick<
  TicketRecord,
  "id" | "mode" | "members" | "query" | "metadata" | "latencies" | "queuedAt" | "order"
>;

export function candidateFor(ticket: Matchable, rules: Rules): Candidate {
  const properties = partyProperties(ticket.members);
  const terms = parseQuery(ticket.query);
  for (const term of terms) if (term.sign === "") term.relaxation = relaxationOf(rules, term.key);
  const skill = numberOf(properties.skill);
  return {
    id: ticket.id,
    mode: ticket.mode,
    players: playersOf(ticket),
    properties,
    metadata: ticket.metadata,
    size: ticket.members.length,
    skill: Number.isNaN(skill) ? rules.queue.defaultSkill : skill,
    hasSkill: !Number.isNaN(skill),
    terms,
    windowed: rules.bySkill && !terms.some(({ key, sign }) => key === "skill" && sign !== "-"),
    latencies: ticket.latencies,
    roleMasks: rules.queue.roles && ticket.members.map((member) => roleMaskOf(member.properties, rules.roleNames)),
    queuedAt: ticket.queuedAt,
    order: ticket.order,
    level: 0,
    ticksPassedOver: 0,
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
export function choicesOf(subject: Subject, key: string): readonly string[] {
  const value = propertyOf(subject, key);
  return value === undefined ? [] : typeof value === "object" ? value : [String(value)];
}
