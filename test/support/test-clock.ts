/** Time stands still until a test moves it. A timer fires when that passes it, or after its real delay. */
export class TestClock {
  #now = Date.now();
  #timers = new Set();

  now() {
    return this.#now;
  }

  after(ms, run) {
    const cancel = () => {
      clearTimeout(real);
      this.#timers.delete(timer);
    };
    const fire = () => {
      cancel();
      run();
    };
    const timer = { at: this.#now + ms, fire };
    const real = setTimeout(fire, ms);
    this.#timers.add(timer);
    return cancel;
  }

  advance(seconds) {
    this.#now += seconds * 1000;
    for (const timer of [...this.#timers]) if (timer.at <= this.#now && this.#timers.has(timer)) timer.fire();
  }
}
