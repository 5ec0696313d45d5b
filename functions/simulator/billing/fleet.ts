import type { Clock } from "../../basics/clock.ts";

const BILLED_IN_MS = 100;
/** Simulated time has no CPU in it. This is about a seventh of the joins that one core was measured to take. */
const REQUESTS_PER_SECOND = 500;
const MOST_BEHIND_MS = 200;

interface Instance<Program> {
  program: Program;
  inProgress: number;
  /** When its CPU will have caught up with the requests that it has taken. */
  caughtUpAt: number;
  /** Its present stretch of billed time, or its last. */
  billedFrom: number;
  billedUntil: number;
}

/** One function's instances. As on Cloud Run, each is billed while it has any request, rounded up to 100 ms. */
export class Fleet<Program> {
  readonly #clock: Clock;
  readonly #concurrency: number;
  readonly #boot: () => Program;
  readonly #instances: Instance<Program>[] = [];
  #requests = 0;
  #billedMs = 0;

  constructor(clock: Clock, concurrency: number, boot: () => Program) {
    this.#clock = clock;
    this.#concurrency = concurrency;
    this.#boot = boot;
  }

  /** Runs a request on the first instance that has room for it. */
  async run<Result>(request: (program: Program) => Result): Promise<Awaited<Result>> {
    const now = this.#clock.now();
    const instance = this.#withRoom(now);
    this.#requests++;
    if (instance.inProgress++ === 0 && now >= instance.billedUntil) instance.billedFrom = instance.billedUntil = now;
    try {
      return await request(instance.program);
    } finally {
      this.#bill(instance);
      instance.inProgress--;
    }
  }

  /** What has been used since this was last taken. */
  take(): { requests: number; seconds: number } {
    for (const instance of this.#instances) if (instance.inProgress > 0) this.#bill(instance);
    const used = { requests: this.#requests, seconds: this.#billedMs / 1000 };
    this.#requests = this.#billedMs = 0;
    return used;
  }

  #bill(instance: Instance<Program>): void {
    const steps = Math.max(1, Math.ceil((this.#clock.now() - instance.billedFrom) / BILLED_IN_MS));
    const until = Math.max(instance.billedUntil, instance.billedFrom + steps * BILLED_IN_MS);
    this.#billedMs += until - instance.billedUntil;
    instance.billedUntil = until;
  }

  #withRoom(now: number): Instance<Program> {
    let instance = this.#instances.find(
      ({ inProgress, caughtUpAt }) => inProgress < this.#concurrency && caughtUpAt - now < MOST_BEHIND_MS,
    );
    if (!instance) {
      instance = { program: this.#boot(), inProgress: 0, caughtUpAt: now, billedFrom: 0, billedUntil: 0 };
      this.#instances.push(instance);
    }
    instance.caughtUpAt = Math.max(now, instance.caughtUpAt) + 1000 / REQUESTS_PER_SECOND;
    return instance;
  }
}
