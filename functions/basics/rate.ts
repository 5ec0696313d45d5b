/** How often something has been happening. Each event counts for less as it ages, so this needs no list of them. */
export class Rate {
  readonly #memoryMs: number;
  #perSecond: number;
  #at: number;

  constructor(memorySeconds: number, now: number, perSecond = 0) {
    this.#memoryMs = memorySeconds * 1000;
    this.#perSecond = perSecond;
    this.#at = now;
  }

  /** Adds so many events, which may be none, and gives the events a second. */
  add(events: number, now: number): number {
    const kept = Math.exp(Math.min(0, this.#at - now) / this.#memoryMs);
    this.#perSecond = this.#perSecond * kept + (events * 1000) / this.#memoryMs;
    this.#at = now;
    return this.#perSecond;
  }
}
