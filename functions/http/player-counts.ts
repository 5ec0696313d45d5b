import { MusterError } from "../basics/errors.ts";
import type { Caller } from "../runtime/caller.ts";

const nothing = (): void => {};

/** Limits how many of something each player has at once. Servers have no limit. */
export class PlayerCounts {
  readonly #counts = new Map<string, number>();
  readonly #most: number;
  readonly #what: string;

  constructor(most: number, what: string) {
    this.#most = most;
    this.#what = what;
  }

  /** Counts one more until the result is called, or throws `rate_limited`. */
  add(caller: Caller): () => void {
    if (caller.role !== "player") return nothing;
    const { playerId } = caller;
    const count = this.#counts.get(playerId) ?? 0;
    if (count >= this.#most)
      throw new MusterError("rate_limited", `A player may have ${this.#most} ${this.#what} at once.`);
    this.#counts.set(playerId, count + 1);
    return () => {
      const left = (this.#counts.get(playerId) ?? 1) - 1;
      if (left > 0) this.#counts.set(playerId, left);
      else this.#counts.delete(playerId);
    };
  }
}
