import type { Candidate } from "../candidate.ts";
import { oldestFirst } from "../lineup.ts";
import { listed } from "../properties.ts";
import { propertyOf } from "../query/terms.ts";

/** Tickets that can meet nobody outside it, oldest first. All of them insist on the same value of the `settled` keys. */
export interface Subpool {
  tickets: readonly Candidate[];
  settled: string[];
}

const MOST_SPLITS = 4;
const MOST_KEYS_TRIED = 8;
const SAMPLE = 32;
/** A subpool of this many tickets is searched faster than it is split. */
const SMALL = 100;
export const TICKETS_PER_SLICE = 2048;

function insistedValue({ firstInsistence, terms }: Candidate, key: string): string | undefined {
  if (firstInsistence?.key === key) return firstInsistence.values[0] as string;
  for (const term of terms) if (term.isInsistent && term.key === key) return term.values[0] as string;
  return undefined;
}

/** Tickets sorted by one key: those that insist on each value, the rest, and the values that the rest have. */
class ByValue {
  readonly insisting = new Map<string, Candidate[]>();
  readonly rest: Candidate[] = [];
  readonly valuesOfRest = new Set<string>();

  add(tickets: readonly Candidate[], key: string, from = 0, to = tickets.length): this {
    for (let index = from; index < to; index++) {
      const ticket = tickets[index]!;
      const value = insistedValue(ticket, key);
      if (value === undefined) {
        this.rest.push(ticket);
        for (const own of listed(propertyOf(ticket, key))) this.valuesOfRest.add(own);
      } else if (!this.insisting.get(value)?.push(ticket)) this.insisting.set(value, [ticket]);
    }
    return this;
  }

  /** The groups that none of the rest could join. */
  get closed(): Candidate[][] {
    return [...this.insisting].flatMap(([value, tickets]) => (this.valuesOfRest.has(value) ? [] : [tickets]));
  }
}

/** The key that splits most tickets off, judging by a sample. */
function bestKey(tickets: readonly Candidate[], tried: string[]): string | undefined {
  const step = Math.ceil(tickets.length / SAMPLE);
  const sample = Array.from({ length: Math.ceil(tickets.length / step) }, (_, index) => tickets[index * step]!);
  const insistent = sample.flatMap(({ terms }) =>
    terms.filter(({ isInsistent, key }) => isInsistent && !tried.includes(key)),
  );
  return [...new Set(insistent.map(({ key }) => key))]
    .slice(0, MOST_KEYS_TRIED)
    .map((key) => ({ key, count: new ByValue().add(sample, key).closed.flat().length }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count)[0]?.key;
}

/**
 * Splits tickets by terms such as `+region:eu`. A value's tickets become a subpool only if every one of them insists on
 * it: a single ticket that would also look elsewhere keeps them with the rest, so no possible match is cut through.
 */
export function* splitByQueries(subpool: Subpool, tried: string[] = []): Generator<void, Subpool[]> {
  const { tickets, settled } = subpool;
  const key = tickets.length > SMALL && tried.length < MOST_SPLITS ? bestKey(tickets, tried) : undefined;
  if (key === undefined) return [subpool];

  const sorted = new ByValue();
  for (let first = 0; first < tickets.length; first += TICKETS_PER_SLICE) {
    sorted.add(tickets, key, first, Math.min(tickets.length, first + TICKETS_PER_SLICE));
    yield;
  }
  const reachable = [...sorted.valuesOfRest].flatMap((value) => sorted.insisting.get(value) ?? []);
  const rest = reachable.length > 0 ? oldestFirst(sorted.rest.concat(reachable)) : sorted.rest;
  const subpools = rest.length > 0 ? yield* splitByQueries({ tickets: rest, settled }, [...tried, key]) : [];
  for (const group of sorted.closed) {
    for (const each of yield* splitByQueries({ tickets: group, settled: [...settled, key] }, [...tried, key]))
      subpools.push(each);
  }
  return subpools;
}
