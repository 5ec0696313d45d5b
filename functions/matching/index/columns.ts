import { numberOf } from "../../model/json.ts";
import { type Candidate, skillReach } from "../candidate.ts";
import { admits, highestFor, isDropped, lowestFor, propertyOf, type Term } from "../query/terms.ts";
import type { Rules } from "../rulebook.ts";
import { type Part, TICKETS_PER_SLICE } from "./subpools.ts";

/**
 * A part's queries as numbers, so that testing a pair touches no objects. Its commonest numeric keys become ranges,
 * and its commonest other terms become bits. A ticket with any term left over is tested the slow way as well.
 */
export interface Columns {
  /** A row for each ticket: value, lowest accepted and highest accepted, for skill and then each other numeric key. */
  ranges: Float64Array;
  stride: number;
  /** A pair for each ticket: the bits that it satisfies, and the bits that it needs. */
  bits: Int32Array;
  /** What a slow test of the ticket costs, in steps; 0 when the columns say all. */
  slowCost: Int32Array;
  sizes: Uint8Array;
}

const MOST_KEYS = 3;
const MOST_BITS = 29;
const HAS_SKILL = 1;
const SAMPLE = 256;
const STEPS_PER_TERM = 4;

const isRange = ({ op, sign }: Term): boolean => op !== "=" && sign !== "-";
const commonest = <T>(counts: Map<string, { item: T; count: number }>, most: number): T[] =>
  [...counts.values()]
    .sort((a, b) => b.count - a.count)
    .slice(0, most)
    .map(({ item }) => item);

function tally<T>(counts: Map<string, { item: T; count: number }>, name: string, item: T): void {
  const entry = counts.get(name);
  if (entry) entry.count++;
  else counts.set(name, { item, count: 1 });
}

function choose({ tickets, settled }: Part): { keys: string[]; bitTerms: Term[] } {
  const keys = new Map<string, { item: string; count: number }>();
  const terms = new Map<string, { item: Term; count: number }>();
  for (let index = 0; index < tickets.length; index += Math.ceil(tickets.length / SAMPLE)) {
    const ticket = tickets[index]!;
    for (const term of ticket.terms) {
      if (isDropped(term, ticket.level) || term.key === "player_id") continue;
      if (!isRange(term) && !(term.isPin && settled.includes(term.key)))
        tally(terms, term.text, { ...term, relaxation: undefined });
      else if (isRange(term) && term.key !== "skill") tally(keys, term.key, term.key);
    }
  }
  return { keys: ["skill", ...commonest(keys, MOST_KEYS)], bitTerms: commonest(terms, MOST_BITS) };
}

/** Ticket `index` of the part goes in row `rowOf[index]`. */
export function* columnsFor(part: Part, rowOf: Int32Array, rules: Rules): Generator<void, Columns> {
  const { tickets, settled } = part;
  const { keys, bitTerms } = choose(part);
  const bitOf = new Map(bitTerms.map((term, index) => [term.text, 2 << index]));
  const stride = 3 * keys.length;
  const ranges = new Float64Array(tickets.length * stride);
  const bits = new Int32Array(tickets.length * 2);
  const slowCost = new Int32Array(tickets.length);
  const sizes = new Uint8Array(tickets.length);

  function fill(ticket: Candidate, row: number): void {
    const base = row * stride;
    const reach = skillReach(ticket, rules);
    ranges[base] = ticket.skill;
    ranges[base + 1] = Math.max(ticket.skill - reach, ticket.lowestSkill);
    ranges[base + 2] = Math.min(ticket.skill + reach, ticket.highestSkill);
    for (let key = 1; key < keys.length; key++) {
      const value = numberOf(propertyOf(ticket, keys[key]!));
      // A missing number sits below every range that a term can set, and inside the one that none has touched.
      ranges[base + 3 * key] = Number.isNaN(value) ? -Infinity : value;
      ranges[base + 3 * key + 1] = -Infinity;
      ranges[base + 3 * key + 2] = Infinity;
    }
    let has = ticket.hasSkill ? HAS_SKILL : 0;
    for (let bit = 0; bit < bitTerms.length; bit++) if (admits(bitTerms[bit]!, ticket, 0)) has |= 2 << bit;
    let needs = ticket.lowestSkill > -Infinity ? HAS_SKILL : 0;
    let slow = rules.custom?.compatible !== undefined;
    for (const term of ticket.pinCount > settled.length ? ticket.terms : ticket.otherTerms) {
      if (isDropped(term, ticket.level) || (term.isPin && settled.includes(term.key))) continue;
      const key = isRange(term) ? keys.indexOf(term.key) : -1;
      if (key === 0) needs |= HAS_SKILL;
      if (key >= 0) {
        const at = base + 3 * key;
        ranges[at + 1] = Math.max(ranges[at + 1]!, lowestFor(term, ticket.level));
        ranges[at + 2] = Math.min(ranges[at + 2]!, highestFor(term, ticket.level));
      } else {
        const bit = bitOf.get(term.text);
        if (bit === undefined) slow = true;
        else needs |= bit;
      }
    }
    bits[2 * row] = has;
    bits[2 * row + 1] = needs;
    sizes[row] = ticket.size;
    if (slow)
      slowCost[row] = 8 + ticket.terms.reduce((cost, term) => cost + STEPS_PER_TERM + 2 * term.values.length, 0);
  }

  for (let index = 0; index < tickets.length; index++) {
    if (index % TICKETS_PER_SLICE === TICKETS_PER_SLICE - 1) yield;
    fill(tickets[index]!, rowOf[index]!);
  }
  return { ranges, stride, bits, slowCost, sizes };
}
