import type { Core } from "../../runtime/core.ts";

const SLICE_MS = 20;

/** Keeps one pool from holding the event loop, which other pools and requests share. */
export class Slices {
  readonly #core: Core;
  #startedAt = 0;
  #pausing: Promise<void> | undefined;

  constructor(core: Core) {
    this.#core = core;
  }

  /** Something to await if this pool has had its slice of time, and otherwise nothing. */
  pause(): Promise<void> | undefined {
    if (this.#core.clock.now() - this.#startedAt < SLICE_MS) return undefined;
    this.#pausing ??= this.#core.pause(0).then(() => {
      this.#startedAt = this.#core.clock.now();
      this.#pausing = undefined;
    });
    return this.#pausing;
  }
}
