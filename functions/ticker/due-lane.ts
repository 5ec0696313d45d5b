import type { Context } from "../runtime/context.ts";
import type { DueScan, ScanPace } from "../store/due-scan.ts";
import type { Doc, Selection } from "../store/store.ts";
import { ShardScans } from "./shard-scans.ts";
import { Workers } from "./workers.ts";

const PAGE = 500;
const AT_ONCE = 100;
/** The overlap allows for the store's 8 s timeout, and for clocks as far apart as a lease does. */
const PACE: ScanPace = { overlapMs: 15_000, searchEveryMs: 60_000 };

export interface LaneJob {
  /** Does a document's work. What it leaves running, it gives to `leave`, and the lane goes on without it. */
  run(doc: Doc, leave: (work: Promise<unknown>) => void): Promise<unknown>;
  failed(error: unknown): void;
}

/** Due work with a query and workers of its own, so that it waits for no other. */
export class DueLane {
  /** The documents that it has begun work on. */
  begun = 0;
  readonly #ctx: Context;
  readonly #job: LaneJob;
  readonly #scans: ShardScans;
  readonly #workers = new Workers(AT_ONCE);
  readonly #underWay = new Set<string>();
  /** By the id and revision that it began from. Once a document has changed, it may have other work due. */
  readonly #leftRunning = new Map<string, Promise<unknown>>();
  #polling: Promise<void> | undefined;
  #isStopped = false;

  constructor(ctx: Context, selection: Selection, job: LaneJob) {
    this.#ctx = ctx;
    this.#job = job;
    this.#scans = new ShardScans(ctx, selection, PACE);
  }

  get isIdle(): boolean {
    return this.#workers.idle && this.#leftRunning.size === 0;
  }

  /** Starts what is due, and with `toTheEnd` finishes it. Never rejects. */
  async poll(toTheEnd: boolean): Promise<void> {
    const scans = (await this.#scans.current().catch(this.#job.failed)) ?? [];
    const now = this.#ctx.clock.now();
    // A search may be slow, so a running ticker leaves what it finds to a later tick.
    const searches = scans.map((scan) => scan.needsSearch(now) && scan.search(now).catch(this.#job.failed));
    if (toTheEnd) await Promise.all(searches);
    this.#polling ??= this.#start(scans, now).finally(() => {
      this.#polling = undefined;
    });
    if (toTheEnd) await this.#finished();
  }

  /** Leaves what has not begun to the next ticker, and waits for the rest. */
  stop(): Promise<void> {
    this.#isStopped = true;
    return this.#finished();
  }

  async #finished(): Promise<void> {
    await this.#polling;
    await this.#workers.finished();
    await Promise.all(this.#leftRunning.values());
  }

  async #start(scans: DueScan[], now: number): Promise<void> {
    if (this.#workers.backlog > 0) return;
    // Work that finishes while the query is on its way would otherwise be done twice.
    const skipped = new Set(this.#underWay);
    const firstPages = scans.map(async (scan) => {
      const { value: docs = [] } = await scan.pages(now, PAGE).next();
      for (const doc of docs) if (!skipped.has(doc.id)) this.#add(doc);
    });
    await Promise.all(firstPages.map((page) => page.catch(this.#job.failed)));
  }

  #add(doc: Doc): void {
    const key = `${doc.id} ${doc.revision}`;
    if (this.#underWay.has(doc.id) || this.#leftRunning.has(key)) return;
    const { run, failed } = this.#job;
    const leave = (work: Promise<unknown>): void => {
      const ended = work.catch(failed).finally(() => this.#leftRunning.delete(key));
      this.#leftRunning.set(key, ended);
    };
    this.begun++;
    this.#underWay.add(doc.id);
    this.#workers.add(async () => {
      if (!this.#isStopped) await run(doc, leave).catch(failed);
      this.#underWay.delete(doc.id);
    });
  }
}
