/** Runs tasks in order, only so many at once. Tasks must not reject. */
export class Workers {
  readonly #most: number;
  #backlog: (() => Promise<void>)[] = [];
  #next = 0;
  #running = 0;
  #whenIdle: { promise: Promise<void>; resolve: () => void } | undefined;

  constructor(most: number) {
    this.#most = most;
  }

  get backlog(): number {
    return this.#backlog.length - this.#next;
  }

  get idle(): boolean {
    return this.#running === 0;
  }

  add(task: () => Promise<void>): void {
    this.#backlog.push(task);
    if (this.#running < this.#most) void this.#work();
  }

  /** Forgets the tasks that have not begun. */
  abandon(): void {
    this.#backlog = [];
    this.#next = 0;
  }

  finished(): Promise<void> {
    if (this.idle) return Promise.resolve();
    if (!this.#whenIdle) {
      let resolve = (): void => {};
      const promise = new Promise<void>((settle) => {
        resolve = settle;
      });
      this.#whenIdle = { promise, resolve };
    }
    return this.#whenIdle.promise;
  }

  async #work(): Promise<void> {
    this.#running++;
    while (this.backlog > 0) {
      const task = this.#backlog[this.#next++] as () => Promise<void>;
      if (this.backlog === 0) this.abandon();
      await task();
    }
    if (--this.#running > 0) return;
    this.#whenIdle?.resolve();
    this.#whenIdle = undefined;
  }
}
