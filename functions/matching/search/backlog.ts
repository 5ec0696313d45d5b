import type { Candidate } from "../candidate.ts";

/** Says whose turn it is. */
export type Turn = (ticket: Candidate) => boolean;

const EVERYONE: Turn[] = [() => true];

/**
 * All that one tick hands to the next. When a pass runs out of budget, this remembers whom it searched in vain. The next
 * tick's pass takes new arrivals first, then those whom it did not reach, and only then the others again.
 */
export class Backlog {
  /** For each pass that did not finish, the tickets that have had their turn. */
  #searched = new Map<string, WeakSet<Candidate>>();
  #next = new Map<string, WeakSet<Candidate>>();
  #newestSeen = -Infinity;

  /** Whether the last tick finished its search. */
  get isEmpty(): boolean {
    return this.#searched.size === 0;
  }

  turnsFor(pass: string): Turn[] {
    const searched = this.#searched.get(pass);
    if (!searched) return EVERYONE;
    const isNew: Turn = ({ order }) => order > this.#newestSeen;
    return [
      isNew,
      (ticket) => !isNew(ticket) && !searched.has(ticket),
      (ticket) => !isNew(ticket) && searched.has(ticket),
    ];
  }

  /** `turn` is the index of the turn that was cut short. If that was the last, everyone is owed a search again. */
  ranOut(pass: string, turn: number, searchedInVain: Candidate[]): void {
    const carriesOn = turn < this.turnsFor(pass).length - 1;
    const searched = this.#next.get(pass) ?? (carriesOn ? this.#searched.get(pass)! : new WeakSet());
    for (const ticket of searchedInVain) searched.add(ticket);
    this.#next.set(pass, searched);
  }

  endTick(pool: readonly Candidate[]): void {
    this.#searched = this.#next;
    this.#next = new Map();
    this.#newestSeen = Math.max(this.#newestSeen, pool.at(-1)?.order ?? -Infinity);
  }
}
