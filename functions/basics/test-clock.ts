import { setImmediate as nextTurn } from "node:timers/promises";
import type { Clock } from "./clock.ts";
import { MusterError } from "./errors.ts";

interface Timer {
  at: number;
  /** A cancelled one has none. */
  run: (() => void) | undefined;
}

/**
 * Time that stands still, and timers that wait, until a test moves it. It starts at the real time unless told.
 *
 * @example
 * const clock = new TestClock();
 * const muster = createMatchmakingService({ queues: [{ gameMode: "duel", maxPlayers: 2 }], clock });
 * await muster.joinQueue("ada", "duel");
 * clock.advance(60);
 * await muster.tick(); // Her ticket expires.
 */
export class TestClock implements Clock {
  #now: number;
  /** Latest first, so that the next to fire is at the end. */
  readonly #timers: Timer[] = [];

  constructor(start: Date | number = Date.now()) {
    this.#now = Number(start);
    if (!Number.isFinite(this.#now))
      throw new MusterError("invalid_request", "start: expected a Date, or milliseconds since the epoch.");
  }

  now(): number {
    return this.#now;
  }

  after(ms: number, run: () => void): () => void {
    const timer: Timer = { at: this.#now + Math.max(0, Math.ceil(ms)), run };
    let low = 0;
    let high = this.#timers.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#timers[middle] as Timer).at > timer.at) low = middle + 1;
      else high = middle;
    }
    this.#timers.splice(low, 0, timer);
    return () => {
      timer.run = undefined;
    };
  }

  /** Jumps ahead, and then fires the timers that are due. One that repeats fires once, however long the jump. */
  advance(seconds: number): void {
    this.#now = this.#timeIn(seconds);
    for (const { run } of this.#dueBy(this.#now)) run();
  }

  /** Goes from timer to timer for `seconds`, or until `isDone`. What one sets off in memory settles before the next fires. */
  async runFor(seconds: number, isDone = (): boolean => false): Promise<void> {
    const end = this.#timeIn(seconds);
    await nextTurn();
    for (const { at, run } of this.#dueBy(end)) {
      this.#now = at;
      run();
      await nextTurn();
      if (isDone()) return;
    }
    this.#now = end;
  }

  #timeIn(seconds: number): number {
    if (Number.isFinite(seconds) && seconds >= 0) return this.#now + Math.round(seconds * 1000);
    throw new MusterError("invalid_request", `seconds: expected a number, 0 or more, and got ${seconds}.`);
  }

  *#dueBy(time: number): Generator<{ at: number; run: () => void }> {
    while ((this.#timers.at(-1)?.at ?? Infinity) <= time) {
      const { at, run } = this.#timers.pop() as Timer;
      if (run) yield { at, run };
    }
  }
}
