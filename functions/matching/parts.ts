import type { Candidate } from "./candidate.ts";
import { isDropped, propertyOf, type Term } from "./query.ts";

/** Tickets that can meet nobody outside it, oldest first. All of them agree on the `settled` keys. */
export interface Part {
  tickets: Candidate[];
  settled: string[];
}

const MOST_SPLITS = 4;
const SAMPLE = 64;
const SMALL_PART = 32;
export const TICKETS_PER_SLICE = 2048;

/** Whether a term demands exactly the value that its own ticket has, as `+region:eu` does of a ticket in eu. */
export function isPin(term: Term, ticket: Candidate): boolean {
  const { values } = term;
  if (term.op !== "=" || term.sign === "-" || isDropped(term, ticket.level)) return false;
  if (values.length > 1 && (values.length > 2 || typeof values[1] !== "number" || String(values[1]) !== values[0]))
    return false;
  const own = propertyOf(ticket, term.key);
  return own !== undefined && typeof own !== "object" && String(own) === values[0];
}

function mostPinnedKey(tickets: Candidate[], tried: string[]): string | undefined {
  const counts = new Map<string, number>();
  for (let index = 0; index < tickets.length; index += Math.ceil(tickets.length / SAMPLE)) {
    const ticket = tickets[index]!;
    for (const term of ticket.terms) {
      if (isPin(term, ticket) && !tried.includes(term.key)) counts.set(term.key, (counts.get(term.key) ?? 0) + 1);
    }
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

function pinnedValue(ticket: Candidate, key: string): string | undefined {
  for (const term of ticket.terms) if (term.key === key && isPin(term, ticket)) return term.values[0] as string;
  return undefined;
}

/**
 * Splits tickets by exact terms. A value's tickets become a part of their own only if every one of them insists on it:
 * a single ticket that would also look elsewhere keeps them with the rest, so no possible match is cut through.
 */
export function* split(part: Part, tried: string[] = []): Generator<void, Part[]> {
  const { tickets, settled } = part;
  const key = tickets.length > SMALL_PART && tried.length < MOST_SPLITS ? mostPinnedKey(tickets, tried) : undefined;
  if (key === undefined) return [part];

  const pinned = new Map<string, Candidate[]>();
  const open = new Set<string>();
  let rest: Candidate[] = [];
  for (let index = 0; index < tickets.length; index++) {
    if (index % TICKETS_PER_SLICE === TICKETS_PER_SLICE - 1) yield;
    const ticket = tickets[index]!;
    const value = pinnedValue(ticket, key);
    if (value === undefined) {
      rest.push(ticket);
      for (const own of [propertyOf(ticket, key) ?? []].flat()) open.add(String(own));
    } else if (!pinned.get(value)?.push(ticket)) pinned.set(value, [ticket]);
  }
  const reachable = [...open].flatMap((value) => pinned.get(value) ?? []);
  if (reachable.length > 0) rest = rest.concat(reachable).sort((a, b) => a.order - b.order);

  const parts = rest.length > 0 ? yield* split({ tickets: rest, settled }, [...tried, key]) : [];
  for (const [value, group] of pinned) {
    if (open.has(value)) continue;
    for (const each of yield* split({ tickets: group, settled: [...settled, key] }, [...tried, key])) parts.push(each);
  }
  return parts;
}
