import { setImmediate as nextTurn } from "node:timers/promises";

/** Time that stands still, and timers that wait, until a test moves it. */
export class TestClock {
  /** In the past, so that a test which mixes it with the real date fails now, and not on some later day. */
  #now = Date.UTC(2025, 0, 1);
  /** Latest first, so that the next to fire is at the end. A cancelled one has no `run`. */
  #timers = [];

  now() {
    return this.#now;
  }

  after(ms, run) {
    const timer = { at: this.#now + Math.max(0, Math.ceil(ms)), run };
    this.#timers.splice(this.#timers.findLastIndex(({ at }) => at > timer.at) + 1, 0, timer);
    return () => {
      timer.run = undefined;
    };
  }

  sleep(ms) {
    return new Promise((resolve) => this.after(ms, resolve));
  }

  /** Jumps ahead, and then fires the timers that are due. One that repeats fires once, however long the jump. */
  advance(seconds) {
    this.#now += seconds * 1000;
    for (const { run } of this.#dueBy(this.#now)) run();
  }

  /** Goes from timer to timer for `ms`, or until `isDone`. What one sets off has settled before the next fires. */
  async run(ms, isDone = () => false) {
    const end = this.#now + ms;
    await nextTurn();
    for (const { at, run } of this.#dueBy(end)) {
      this.#now = at;
      run();
      await nextTurn();
      if (isDone()) return;
    }
    this.#now = end;
  }

  *#dueBy(time) {
    while (this.#timers.at(-1)?.at <= time) {
      const timer = this.#timers.pop();
      if (timer.run) yield timer;
    }
  }
}
