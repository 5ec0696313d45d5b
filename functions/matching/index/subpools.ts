import type { Candidate } from "../candidate.ts";
import { propertyOf } from "../query/terms.ts";

/** Tickets that can meet nobody outside it, oldest first. All of them agree on the `settled` keys. */
export interface Part {
  tickets: Candidate[];
  settled: string[];
}

const MOST_SPLITS = 4;
const MOST_KEYS_TRIED = 8;
const SAMPLE = 32;
const SMALL_PART = 100;
export const TICKETS_PER_SLICE = 2048;

function pinnedValue(ticket: Candidate, key: string): string | undefined {
  for (const term of ticket.terms) if (term.isPin && term.key === key) return term.values[0] as string;
  return undefined;
}

/** Tickets sorted by one key: those that insist on each value, the rest, and the values that the rest have. */
class Sorting {
  readonly pinned = new Map<string, Candidate[]>();
  readonly rest: Candidate[] = [];
  readonly open = new Set<string>();

  add(tickets: Candidate[], key: string): this {
    for (const ticket of tickets) {
      const value = pinnedValue(ticket, key);
      if (value !== undefined) {
        if (!this.pinned.get(value)?.push(ticket)) this.pinned.set(value, [ticket]);
        continue;
      }
      this.rest.push(ticket);
      const own = propertyOf(ticket, key);
      if (typeof own === "object") for (const item of own) this.open.add(item);
      else if (own !== undefined) this.open.add(String(own));
    }
    return this;
  }

  get closed(): [value: string, tickets: Candidate[]][] {
    return [...this.pinned].filter(([value]) => !this.open.has(value));
  }
}

/** The key that splits most tickets off, judging by a sample. */
function bestKey(tickets: Candidate[], tried: string[]): string | undefined {
  const step = Math.ceil(tickets.length / SAMPLE);
  const sample = Array.from({ length: Math.ceil(tickets.length / step) }, (_, index) => tickets[index * step]!);
  const keys = new Set(
    sample.flatMap(({ terms }) =>
      terms.filter(({ isPin, key }) => isPin && !tried.includes(key)).map(({ key }) => key),
    ),
  );
  const scored = [...keys]
    .slice(0, MOST_KEYS_TRIED)
    .map((key) => ({ key, count: new Sorting().add(sample, key).closed.flatMap(([, group]) => group).length }));
  return scored.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count)[0]?.key;
}

/**
 * Splits tickets by exact terms. A value's tickets become a part of their own only if every one of them insists on it:
 * a single ticket that would also look elsewhere keeps them with the rest, so no possible match is cut through.
 */
export function* split(part: Part, tried: string[] = []): Generator<void, Part[]> {
  const { tickets, settled } = part;
  const key = tickets.length > SMALL_PART && tried.length < MOST_SPLITS ? bestKey(tickets, tried) : undefined;
  if (key === undefined) return [part];

  const sorting = new Sorting();
  for (let first = 0; first < tickets.length; first += TICKETS_PER_SLICE) {
    sorting.add(tickets.slice(first, first + TICKETS_PER_SLICE), key);
    yield;
  }
  const reachable = [...sorting.open].flatMap((value) => sorting.pinned.get(value) ?? []);
  const rest = reachable.length > 0 ? sorting.rest.concat(reachable).sort((a, b) => a.order - b.order) : sorting.rest;
  const parts = rest.length > 0 ? yield* split({ tickets: rest, settled }, [...tried, key]) : [];
  for (const [, group] of sorting.closed) {
    for (const each of yield* split({ tickets: group, settled: [...settled, key] }, [...tried, key])) parts.push(each);
  }
  return parts;
}
