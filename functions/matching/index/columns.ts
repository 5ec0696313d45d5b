import { numberOf } from "../../model/json.ts";
import { type Candidate, isAvoidance, levelAt, waitedMs } from "../candidate.ts";
import { admits, highestFor, isDropped, lowestFor, propertyOf, type Term } from "../query/terms.ts";
import type { Range } from "../rule.ts";
import { type Subpool, TICKETS_PER_SLICE } from "./subpools.ts";

/**
 * A subpool's queries as numbers, so that testing a pair touches no objects. Its commonest numeric keys become ranges,
 * and its commonest other terms become bits. A ticket with any term left over is tested the slow way as well.
 */
export interface Columns {
  /** `rangeCount` ranges for each row. The first is that of skill. */
  ranges: Float64Array;
  rangeCount: number;
  /** A bit for each of the chosen terms: those that a row satisfies, and those that its query demands. */
  satisfies: Int32Array;
  demands: Int32Array;
  /** What a slow test of the row costs, in steps; 0 when the columns say all. */
  slowCost: Int32Array;
  sizes: Uint8Array;
  /** The seconds that each row has waited. */
  waits: Float64Array;
  hasAvoiders: boolean;
}

/** A range is three numbers: a row's own value, and the lowest and highest that it accepts. */
export const VALUE = 0;
export const LOWEST = 1;
export const HIGHEST = 2;
export const RANGE_WIDTH = 3;

const MOST_KEYS = 3;
const MOST_BITS = 29;
/** A term on skill refuses a ticket that has none, though windows and teams give it `defaultSkill`. */
const HAS_SKILL = 1;
const SAMPLE = 256;
const SLOW_STEPS = { ticket: 8, term: 4, value: 2 };

const isRange = ({ op, sign }: Term): boolean => op !== "=" && sign !== "-";

function commonest<Item>(items: Item[], nameOf: (item: Item) => string, most: number): Item[] {
  return [...Map.groupBy(items, nameOf).values()]
    .sort((a, b) => b.length - a.length)
    .slice(0, most)
    .map(([item]) => item!);
}

function chooseTerms({ tickets, settled }: Subpool, now: number): { keys: string[]; bitTerms: Term[] } {
  const sample: Term[] = [];
  for (let index = 0; index < tickets.length; index += Math.ceil(tickets.length / SAMPLE)) {
    const ticket = tickets[index]!;
    for (const term of ticket.insistentTerms > settled.length ? ticket.terms : ticket.otherTerms) {
      const isSettled = term.isInsistent && settled.includes(term.key);
      if (!isSettled && !isDropped(term, levelAt(ticket, now)) && term.key !== "player_id") sample.push(term);
    }
  }
  const ranged = sample.filter((term) => isRange(term) && term.key !== "skill").map(({ key }) => key);
  const others = commonest(
    sample.filter((term) => !isRange(term)),
    ({ text }) => text,
    MOST_BITS,
  );
  return {
    keys: ["skill", ...commonest(ranged, (key) => key, MOST_KEYS)],
    bitTerms: others.map((term) => ({ ...term, relaxation: undefined })),
  };
}

interface Sources {
  now: number;
  /** The ranges of the queue's rules. */
  ruleRanges: Range[];
  /** Set if some rule tests pairs in a way that no column can. */
  allAreSlow: boolean;
}

/** Ticket `index` of the subpool goes in row `rowOf[index]`. */
export function* columnsFor(subpool: Subpool, rowOf: Int32Array, sources: Sources): Generator<void, Columns> {
  const { tickets, settled } = subpool;
  const { now, ruleRanges, allAreSlow } = sources;
  const { keys, bitTerms } = chooseTerms(subpool, now);
  const bitOf = new Map(bitTerms.map((term, index) => [term.text, 2 << index]));
  const onSkill = ruleRanges.filter(({ value }) => !value);
  const ownColumns = ruleRanges.filter(({ value }) => value);
  const rangeCount = keys.length + ownColumns.length;
  const ranges = new Float64Array(tickets.length * rangeCount * RANGE_WIDTH);
  const [satisfies, demands] = [new Int32Array(tickets.length), new Int32Array(tickets.length)];
  const slowCost = new Int32Array(tickets.length);
  const sizes = new Uint8Array(tickets.length);
  const waits = new Float64Array(tickets.length);
  let hasAvoiders = false;

  function setRange(at: number, value: number, lowest: number, highest: number): void {
    ranges[at + VALUE] = value;
    ranges[at + LOWEST] = lowest;
    ranges[at + HIGHEST] = highest;
  }

  function narrow(at: number, lowest: number, highest: number): void {
    if (lowest > ranges[at + LOWEST]!) ranges[at + LOWEST] = lowest;
    if (highest < ranges[at + HIGHEST]!) ranges[at + HIGHEST] = highest;
  }

  /** Returns whether every term found a column. */
  function addTerms(ticket: Candidate, terms: readonly Term[], row: number): boolean {
    const level = levelAt(ticket, now);
    let allFit = true;
    for (const term of terms) {
      if (isDropped(term, level) || (term.isInsistent && settled.includes(term.key)) || isAvoidance(term)) continue;
      const column = isRange(term) ? keys.indexOf(term.key) : -1;
      if (column >= 0)
        narrow((row * rangeCount + column) * RANGE_WIDTH, lowestFor(term, level), highestFor(term, level));
      if (column === 0) demands[row]! |= HAS_SKILL;
      else if (column < 0 && bitOf.has(term.text)) demands[row]! |= bitOf.get(term.text)!;
      else if (column < 0) allFit = false;
    }
    return allFit;
  }

  function fill(ticket: Candidate, row: number): void {
    let at = row * rangeCount * RANGE_WIDTH;
    setRange(at, ticket.skill, ticket.lowestSkill, ticket.highestSkill);
    for (let index = 0; index < onSkill.length; index++)
      narrow(at, onSkill[index]!.lowest(ticket), onSkill[index]!.highest(ticket));
    for (let key = 1; key < keys.length; key++) {
      const value = numberOf(propertyOf(ticket, keys[key]!));
      // A missing number sits below every range that a term can set, and inside the one that none has touched.
      at += RANGE_WIDTH;
      setRange(at, Number.isNaN(value) ? -Infinity : value, -Infinity, Infinity);
    }
    for (let index = 0; index < ownColumns.length; index++) {
      const range = ownColumns[index]!;
      at += RANGE_WIDTH;
      setRange(at, range.value!(ticket), range.lowest(ticket), range.highest(ticket));
    }
    let satisfied = ticket.hasSkill ? HAS_SKILL : 0;
    for (let bit = 0; bit < bitTerms.length; bit++) if (admits(bitTerms[bit]!, ticket, 0)) satisfied |= 2 << bit;
    satisfies[row] = satisfied;
    demands[row] = ticket.lowestSkill > -Infinity ? HAS_SKILL : 0;
    sizes[row] = ticket.size;
    waits[row] = waitedMs(ticket, now) / 1000;
    hasAvoiders ||= ticket.avoided.length > 0;
    const terms = ticket.insistentTerms > settled.length ? ticket.terms : ticket.otherTerms;
    if ((terms.length > 0 && !addTerms(ticket, terms, row)) || allAreSlow) {
      const costOf = (cost: number, term: Term): number =>
        cost + SLOW_STEPS.term + SLOW_STEPS.value * term.values.length;
      slowCost[row] = ticket.terms.reduce(costOf, SLOW_STEPS.ticket);
    }
  }

  function fillSlice(first: number): void {
    const end = Math.min(tickets.length, first + TICKETS_PER_SLICE);
    for (let index = first; index < end; index++) fill(tickets[index]!, rowOf[index]!);
  }

  for (let first = 0; first < tickets.length; first += TICKETS_PER_SLICE) {
    if (first > 0) yield;
    fillSlice(first);
  }
  return { ranges, rangeCount, satisfies, demands, slowCost, sizes, waits, hasAvoiders };
}
