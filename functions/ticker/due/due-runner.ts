// The one driver of due work. Cleanup, a pool's ticker, tasks and the outbox each give it a selection of documents, and it
// does for each whose `due_at` has come what its kind declares.

import PQueue from "p-queue";
import { kindOf } from "../../features/documents.ts";
import type { Context } from "../../runtime/context.ts";
import { logFailure } from "../../runtime/core.ts";
import type { LeaveRunning } from "../../runtime/document-kind.ts";
import { dueLifetimeOf } from "../../runtime/document-kind.ts";
import { guardedDelete } from "../../store/documents.ts";
import type { DueScan, ScanPace } from "../../store/due-scan.ts";
import type { Doc, Filter, Selection } from "../../store/store.ts";
import type { Deletion } from "./deletes.ts";
import { deleteUnchanged } from "./deletes.ts";
import { ShardScans } from "./shard-scans.ts";

const DOCUMENTS_AT_ONCE = 100;
const CALLS_AT_ONCE = 500;

export interface DuePace extends ScanPace {
  /** How many documents are read at a time. */
  page: number;
}

/** For work that someone is waiting on. The overlap allows for the store's 8 s timeout, and for clocks that differ. */
export const PROMPT_PACE: DuePace = { overlapMs: 15_000, searchEveryMs: 60_000, page: 500 };

export interface DueReport {
  found: number;
  removed: number;
  /** Matches that had not begun in time. */
  cancelled: number;
  /** Set if a query or a deletion failed, which is logged. A later pass tries again. */
  hasFailed: boolean;
}

/** One reading of what is due, and the work that it has begun. */
interface Pass {
  report: DueReport;
  hasTime(): boolean;
  work: Promise<unknown>[];
}

const newPass = (hasTime = (): boolean => true): Pass => ({
  report: { found: 0, removed: 0, cancelled: 0, hasFailed: false },
  hasTime,
  work: [],
});

/** Each runner has a query and workers of its own, so that one which is held up delays no other. No method rejects, but `runFirst`. */
export class DueRunner {
  /** How many documents it has begun work on. */
  begun = 0;
  readonly #ctx: Context;
  readonly #selection: Selection;
  readonly #pace: DuePace;
  readonly #scans: ShardScans;
  readonly #documents = new PQueue({ concurrency: DOCUMENTS_AT_ONCE });
  readonly #calls = new PQueue({ concurrency: CALLS_AT_ONCE });
  /** The ids of the documents that are being worked on. */
  readonly #underWay = new Set<string>();
  /** The id and revision of each document whose calls are running. Once it has changed, it may have other work due. */
  readonly #calling = new Set<string>();
  /** Passes read one after another. `#nextReading` is one that has yet to begin, and so can serve any number of callers. */
  #lastReading: Promise<unknown> = Promise.resolve();
  #nextReading: Promise<Pass> | undefined;
  #isStopped = false;

  constructor(ctx: Context, selection: Selection, pace: DuePace) {
    this.#ctx = ctx;
    this.#selection = selection;
    this.#pace = pace;
    this.#scans = new ShardScans(ctx, selection, pace);
  }

  get isIdle(): boolean {
    return this.#underWay.size === 0 && this.#calling.size === 0;
  }

  /** Does all that is due, for as long as there is time. */
  async run(hasTime?: () => boolean): Promise<DueReport> {
    return this.#finish(await this.#readSoon(newPass(hasTime), { awaitsSearch: true }));
  }

  /** Sets what is due going, and does not wait for it. */
  start(): void {
    void this.#readSoon(newPass(), { awaitsSearch: false });
  }

  /** Does the first few that are due, by one query, for a caller that keeps no position. Gives their due times. */
  async runFirst(limit: number): Promise<number[]> {
    const docs = await this.#earliest([["due_at", "<=", this.#ctx.clock.now()]], limit);
    const pass = newPass();
    this.#begin(docs, pass);
    await this.#finish(pass);
    return docs.map(({ data }) => Number(data.due_at));
  }

  /** When the first of the documents falls due that do so after `time`. Infinity if none does. */
  async firstDueAfter(time: number): Promise<number> {
    const [first] = await this.#earliest([["due_at", ">", time]], 1);
    return Number(first?.data.due_at ?? Infinity);
  }

  /** Begins nothing more, and waits for what has begun. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    await this.#lastReading;
    await this.#documents.onIdle();
    await this.#calls.onIdle();
  }

  #earliest(when: Filter[], limit: number): Promise<Doc[]> {
    const { collection, where } = this.#selection;
    return this.#ctx.shards.query({ collection, where: [...where, ...when], orderBy: "due_at", limit });
  }

  async #finish({ work, report }: Pass): Promise<DueReport> {
    // Work that is running may add its calls to the list.
    for (const each of work) await each;
    return report;
  }

  #readSoon(pass: Pass, { awaitsSearch }: { awaitsSearch: boolean }): Promise<Pass> {
    if (!this.#nextReading) {
      this.#nextReading = this.#lastReading.then(async () => {
        this.#nextReading = undefined;
        await this.#read(pass, awaitsSearch).catch(this.#failed(pass));
        return pass;
      });
      this.#lastReading = this.#nextReading;
    }
    return this.#nextReading;
  }

  async #read(pass: Pass, awaitsSearch: boolean): Promise<void> {
    const now = this.#ctx.clock.now();
    // Work that ends while the query is on its way would otherwise be done twice.
    const skipped = new Set(this.#underWay);
    const readScan = async (scan: DueScan): Promise<void> => {
      // A search may be slow. If it is not awaited, a later pass reads what it finds.
      const search = scan.needsSearch(now) ? scan.search(now).catch(this.#failed(pass)) : undefined;
      if (awaitsSearch && (await search) === false) return;
      for await (const page of scan.pages(now, this.#pace.page)) {
        this.#begin(
          page.filter(({ id }) => !skipped.has(id)),
          pass,
        );
        await this.#documents.onEmpty();
        if (this.#isStopped || !pass.hasTime()) return;
      }
    };
    if (!this.#isStopped)
      await Promise.all((await this.#scans.current()).map((scan) => readScan(scan).catch(this.#failed(pass))));
  }

  /** Begins work on a page of documents. Those that are to be deleted go together at its end. */
  #begin(page: Doc[], pass: Pass): void {
    const docs = page.filter(({ id, revision }) => !this.#underWay.has(id) && !this.#calling.has(`${id} ${revision}`));
    this.begun += docs.length;
    pass.report.found += docs.length;
    const deletions: Deletion[] = [];
    const working = docs.map((doc) => {
      this.#underWay.add(doc.id);
      return this.#documents.add(async () => {
        if (!this.#isStopped && pass.hasTime()) await this.#workOn(doc, pass, deletions).catch(this.#skipped(doc));
        this.#underWay.delete(doc.id);
      });
    });
    const deleting = Promise.all(working).then(async () => {
      const deleted = await deleteUnchanged(this.#ctx, deletions);
      pass.report.removed += deleted;
    });
    pass.work.push(deleting.catch(this.#failed(pass)));
  }

  async #workOn(doc: Doc, pass: Pass, deletions: Deletion[]): Promise<void> {
    const { collection } = this.#selection;
    const kind = kindOf(collection, doc);
    const lifetime = kind && dueLifetimeOf(kind);
    if (!lifetime) return;

    const leaveRunning: LeaveRunning = (calls) => {
      const key = `${doc.id} ${doc.revision}`;
      this.#calling.add(key);
      const running = this.#calls.add(async () => {
        if (pass.hasTime()) await calls().catch(this.#skipped(doc));
        this.#calling.delete(key);
      });
      pass.work.push(running);
    };
    const outcome = lifetime.whenDue === "delete" ? "delete" : await lifetime.whenDue(this.#ctx, doc, leaveRunning);
    if (outcome === "delete") deletions.push([guardedDelete(collection, doc), ...(lifetime.companions?.(doc) ?? [])]);
    else if (outcome !== "kept") pass.report[outcome]++;
  }

  #skipped({ id }: Doc): (error: unknown) => void {
    return logFailure(this.#ctx, "A due document was skipped", { collection: this.#selection.collection, id });
  }

  #failed({ report }: Pass): (error: unknown) => void {
    return (error) => {
      report.hasFailed = true;
      logFailure(this.#ctx, "Due work failed", { collection: this.#selection.collection })(error);
    };
  }
}
