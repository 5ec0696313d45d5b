import { HORIZON_MS } from "./pool-work.ts";

/** However many events an instance commits, it asks for their delivery no more often than this. */
const LEAST_BETWEEN_MS = 1000;

/** Decides when the outbox is to be run, so that one run serves many deliveries. */
export class DeliveryTimes {
  /** The times of the runs that this instance has asked for, and that are to come or have only just passed. */
  #asked: number[] = [];

  /** When to ask for a run, for a delivery that is due at `dueAt`. Undefined if none need be asked for. */
  runFor(dueAt: number, now: number): number | undefined {
    this.#asked = this.#asked.filter((at) => at > now - LEAST_BETWEEN_MS);
    if (dueAt > now + HORIZON_MS) return undefined;
    const wanted = Math.ceil(Math.max(dueAt, now));
    // A run that is to come will find this delivery, and either send it or ask for another.
    if (this.#asked.some((at) => at > now && at <= Math.max(wanted, now + LEAST_BETWEEN_MS))) return undefined;
    const lastPassed = Math.max(...this.#asked.filter((at) => at <= now));
    const at = Math.max(wanted, lastPassed + LEAST_BETWEEN_MS);
    this.#asked.push(at);
    return at;
  }

  /** For a run that could not be asked for after all. */
  forget(at: number): void {
    this.#asked = this.#asked.filter((each) => each !== at);
  }
}
