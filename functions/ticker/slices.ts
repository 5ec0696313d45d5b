import { type Clock, sleep } from "../model/clock.ts";

const SLICE_MS = 20;

/** Keeps one pool from holding the event loop, which other pools and requests share. */
export class Slices {
  readonly #clock: Clock;
  #startedAt = 0;
  #pausing: Promise<void> | undefined;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Something to await if this pool has had its slice of time, and otherwise nothing. */
  pause(): Promise<void> | undefined {
    if (this.#clock.now() - this.#startedAt < SLICE_MS) return undefined;
    this.#pausing ??= sleep(this.#clock, 0).then(() => {
      this.#startedAt = this.#clock.now();
      this.#pausing = undefined;
    });
    return this.#pausing;
  }
}
