import { numberOf } from "../../basics/json.ts";
import { type Candidate, isAvoidance, levelAt, waitedMs } from "../candidate.ts";
import { admits, highestFor, isDropped, isPlainRange, lowestFor, propertyOf, type Term } from "../query/terms.ts";
import type { Range } from "../rule.ts";
import { type Columns, HIGHEST, LOWEST, RANGE_WIDTH, VALUE } from "./columns.ts";
import { type Subpool, TICKETS_PER_SLICE } from "./subpools.ts";

const MOST_KEYS = 3;
const MOST_BITS = 29;
/** A term on skill refuses a ticket that has none, though windows and teams give it `defaultSkill`. */
const HAS_SKILL = 1;
const SAMPLE = 256;
const SLOW_STEPS = { ticket: 8, term: 4, value: 2 };

const isRange = (term: Term): boolean => isPlainRange(term) && term.sign !== "-";
const isSettled = ({ isInsistent, key }: Term, { settled }: Subpool): boolean => isInsistent && settled.includes(key);

/** At least those of a ticket's terms that neither its subpool nor its own bounds on skill account for. */
const unsettledTerms = (ticket: Candidate, { settled }: Subpool): readonly Term[] =>
  ticket.insistentTerms > settled.length ? ticket.terms : ticket.otherTerms;

const slowCostOf = ({ terms }: Candidate): number =>
  terms.reduce((cost, { values }) => cost + SLOW_STEPS.term + SLOW_STEPS.value * values.length, SLOW_STEPS.ticket);

function commonest<Item>(items: Item[], nameOf: (item: Item) => string, most: number): Item[] {
  return [...Map.groupBy(items, nameOf).values()]
    .sort((a, b) => b.length - a.length)
    .slice(0, most)
    .map(([item]) => item!);
}

function chooseTerms(subpool: Subpool, now: number): { keys: string[]; bitTerms: Term[] } {
  const { tickets } = subpool;
  const sample: Term[] = [];
  for (let index = 0; index < tickets.length; index += Math.ceil(tickets.length / SAMPLE)) {
    const ticket = tickets[index]!;
    for (const term of unsettledTerms(ticket, subpool)) {
      if (!isSettled(term, subpool) && !isDropped(term, levelAt(ticket, now)) && term.key !== "player_id")
        sample.push(term);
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

/** Fills a subpool's columns. A class, since V8 would compile closures afresh for each subpool. */
class ColumnWriter {
  readonly columns: Columns;
  readonly #subpool: Subpool;
  readonly #sources: Sources;
  readonly #keys: string[];
  readonly #bitTerms: Term[];
  readonly #bitOf: Map<string, number>;
  readonly #onSkill: Range[];
  readonly #ownColumns: Range[];

  constructor(subpool: Subpool, sources: Sources) {
    const { keys, bitTerms } = chooseTerms(subpool, sources.now);
    const rows = subpool.tickets.length;
    this.#subpool = subpool;
    this.#sources = sources;
    this.#keys = keys;
    this.#bitTerms = bitTerms;
    this.#bitOf = new Map(bitTerms.map((term, index) => [term.text, 2 << index]));
    this.#onSkill = sources.ruleRanges.filter(({ value }) => !value);
    this.#ownColumns = sources.ruleRanges.filter(({ value }) => value);
    const rangeCount = keys.length + this.#ownColumns.length;
    this.columns = {
      ranges: new Float64Array(rows * rangeCount * RANGE_WIDTH),
      rangeCount,
      satisfies: new Int32Array(rows),
      demands: new Int32Array(rows),
      slowCost: new Int32Array(rows),
      sizes: new Uint8Array(rows),
      waits: new Float64Array(rows),
      hasAvoiders: false,
    };
  }

  /** This short loop fetches many tickets from memory at once, so that `write` need not wait for each in turn. */
  writeSizesAndWaits(rowOf: Int32Array, first: number, end: number): void {
    const { sizes, waits } = this.columns;
    for (let index = first; index < end; index++) {
      const ticket = this.#subpool.tickets[index]!;
      sizes[rowOf[index]!] = ticket.size;
      waits[rowOf[index]!] = waitedMs(ticket, this.#sources.now) / 1000;
      if (ticket.avoided.length > 0) this.columns.hasAvoiders = true;
    }
  }

  write(rowOf: Int32Array, first: number, end: number): void {
    for (let index = first; index < end; index++) {
      this.#writeRanges(this.#subpool.tickets[index]!, rowOf[index]!);
      this.#writeTerms(this.#subpool.tickets[index]!, rowOf[index]!);
    }
  }

  #writeRanges(ticket: Candidate, row: number): void {
    let at = row * this.columns.rangeCount * RANGE_WIDTH;
    this.#setRange(at, ticket.skill, ticket.lowestSkill, ticket.highestSkill);
    for (let index = 0; index < this.#onSkill.length; index++)
      this.#narrow(at, this.#onSkill[index]!.lowest(ticket), this.#onSkill[index]!.highest(ticket));
    for (let key = 1; key < this.#keys.length; key++) {
      const value = numberOf(propertyOf(ticket, this.#keys[key]!));
      // A missing number sits below every range that a term can set, and inside the one that none has touched.
      at += RANGE_WIDTH;
      this.#setRange(at, Number.isNaN(value) ? -Infinity : value, -Infinity, Infinity);
    }
    for (let index = 0; index < this.#ownColumns.length; index++) {
      const range = this.#ownColumns[index]!;
      at += RANGE_WIDTH;
      this.#setRange(at, range.value!(ticket), range.lowest(ticket), range.highest(ticket));
    }
  }

  #writeTerms(ticket: Candidate, row: number): void {
    const { satisfies, demands, slowCost } = this.columns;
    let satisfied = ticket.hasSkill ? HAS_SKILL : 0;
    for (let bit = 0; bit < this.#bitTerms.length; bit++)
      if (admits(this.#bitTerms[bit]!, ticket, 0)) satisfied |= 2 << bit;
    satisfies[row] = satisfied;
    demands[row] = ticket.lowestSkill > -Infinity ? HAS_SKILL : 0;
    const terms = unsettledTerms(ticket, this.#subpool);
    if ((terms.length > 0 && !this.#addDemands(ticket, terms, row)) || this.#sources.allAreSlow)
      slowCost[row] = slowCostOf(ticket);
  }

  /** Returns whether every term found a column. */
  #addDemands(ticket: Candidate, terms: readonly Term[], row: number): boolean {
    const { demands, rangeCount } = this.columns;
    const level = levelAt(ticket, this.#sources.now);
    let allFit = true;
    for (const term of terms) {
      if (isDropped(term, level) || isSettled(term, this.#subpool) || isAvoidance(term)) continue;
      const column = isRange(term) ? this.#keys.indexOf(term.key) : -1;
      if (column >= 0)
        this.#narrow((row * rangeCount + column) * RANGE_WIDTH, lowestFor(term, level), highestFor(term, level));
      const bit = column === 0 ? HAS_SKILL : column > 0 ? 0 : this.#bitOf.get(term.text);
      if (bit === undefined) allFit = false;
      else demands[row]! |= bit;
    }
    return allFit;
  }

  #setRange(at: number, value: number, lowest: number, highest: number): void {
    const { ranges } = this.columns;
    ranges[at + VALUE] = value;
    ranges[at + LOWEST] = lowest;
    ranges[at + HIGHEST] = highest;
  }

  #narrow(at: number, lowest: number, highest: number): void {
    const { ranges } = this.columns;
    if (lowest > ranges[at + LOWEST]!) ranges[at + LOWEST] = lowest;
    if (highest < ranges[at + HIGHEST]!) ranges[at + HIGHEST] = highest;
  }
}

/** Ticket `index` of the subpool goes in row `rowOf[index]`. */
export function* columnsFor(subpool: Subpool, rowOf: Int32Array, sources: Sources): Generator<void, Columns> {
  const writer = new ColumnWriter(subpool, sources);
  for (let first = 0; first < rowOf.length; first += TICKETS_PER_SLICE) {
    if (first > 0) yield;
    const end = Math.min(rowOf.length, first + TICKETS_PER_SLICE);
    writer.writeSizesAndWaits(rowOf, first, end);
    writer.write(rowOf, first, end);
  }
  return writer.columns;
}
