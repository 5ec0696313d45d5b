/** Timers that fire in order, as fast as the work between them allows. */
export class VirtualTime {
  now = Date.UTC(2027, 0, 1);
  /** Latest first, so that the next to fire is at the end. */
  #timers = [];

  after(ms, run) {
    const timer = { at: this.now + Math.max(0, Math.ceil(ms)), run };
    this.#timers.splice(this.#timers.findLastIndex(({ at }) => at > timer.at) + 1, 0, timer);
    return () => {
      timer.run = undefined;
    };
  }

  sleep(ms) {
    return new Promise((resolve) => this.after(ms, resolve));
  }

  /** Runs for `ms`, or until `isDone`. Whatever a timer sets off has settled before the next one fires. */
  async run(ms, isDone = () => false) {
    const end = this.now + ms;
    await new Promise(setImmediate);
    while (this.#timers.at(-1)?.at <= end) {
      const { at, run } = this.#timers.pop();
      if (!run) continue;
      this.now = at;
      run();
      await new Promise(setImmediate);
      if (isDone()) return;
    }
    this.now = end;
  }
}
