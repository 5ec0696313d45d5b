// The one driver of due work. Cleanup, a pool's ticker, tasks and the outbox each give it a selection of documents, and it
// does for each whose `due_at` has come what its kind declares.

import PQueue from "p-queue";
import { MusterError } from "../../basics/errors.ts";
import { kindOf } from "../../features/documents.ts";
import type { Context } from "../../runtime/context.ts";
import { logFailure } from "../../runtime/core.ts";
import type { RunInBackground } from "../../runtime/document-kind.ts";
import { dueLifetimeOf } from "../../runtime/document-kind.ts";
import { guardedDelete } from "../../store/documents.ts";
import type { DueScan, ScanPace } from "../../store/due-scan.ts";
import type { Doc, Filter, Selection } from "../../store/store.ts";
import type { Deletion } from "./deletes.ts";
import { deleteUnchanged } from "./deletes.ts";
import { ShardScans } from "./shard-scans.ts";

const DOCUMENTS_AT_ONCE = 100;

export interface DuePace extends ScanPace {
  /** How many documents are read at a time. */
  page: number;
  /** How many calls to the outside world may be running. */
  callsAtOnce: number;
}

/** For work that someone is waiting on. The overlap allows for the store's 8 s timeout, and for clocks that differ. */
export const PROMPT_PACE: DuePace = { overlapMs: 15_000, searchEveryMs: 60_000, page: 500, callsAtOnce: Infinity };

export interface DueReport {
  found: number;
  removed: number;
  /** Matches that had not begun in time. */
  cancelled: number;
  /** Documents whose own work failed, which is logged. They are still due. */
  skipped: number;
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
  report: { found: 0, removed: 0, cancelled: 0, skipped: 0, hasFailed: false },
  hasTime,
  work: [],
});

/** For a task, which Cloud Tasks sends again if it throws. */
export function requireSuccess({ skipped, hasFailed }: DueReport): void {
  if (skipped > 0 || hasFailed) throw new MusterError("unavailable", "Some due work failed, as the log says.");
}

/** Each runner has a query and workers of its own, so that one which is held up delays no other. Only `runFirst` and `firstDueAfter` can reject. */
export class DueRunner {
  /** How many documents it has begun work on. */
  begun = 0;
  readonly #ctx: Context;
  readonly #selection: Selection;
  readonly #pace: DuePace;
  readonly #scans: ShardScans;
  readonly #documents = new PQueue({ concurrency: DOCUMENTS_AT_ONCE });
  readonly #calls: PQueue;
  /** The ids of the documents that are being worked on. */
  readonly #underWay = new Set<string>();
  /** The id and revision of each document whose calls are running. Once it has changed, it may have other work due. */
  readonly #revisionsWithCalls = new Set<string>();
  /** Passes read one after another. `#nextReading` is one that has yet to begin, and so can serve any number of callers. */
  #lastReading: Promise<unknown> = Promise.resolve();
  #nextReading: Promise<Pass> | undefined;
  #isStopped = false;

  constructor(ctx: Context, selection: Selection, pace: DuePace) {
    this.#ctx = ctx;
    this.#selection = selection;
    this.#pace = pace;
    this.#calls = new PQueue({ concurrency: pace.callsAtOnce });
    this.#scans = new ShardScans(ctx, selection, pace);
  }

  get isIdle(): boolean {
    return this.#underWay.size === 0 && this.#revisionsWithCalls.size === 0;
  }

  /** Does all that is due, for as long as there is time. */
  async run(hasTime?: () => boolean): Promise<DueReport> {
    return this.#finish(await this.#joinNextPass(newPass(hasTime), { awaitsSearch: true }));
  }

  /** Sets what is due going, and does not wait for it. */
  start(): void {
    void this.#joinNextPass(newPass(), { awaitsSearch: false });
  }

  /** Does the first few that are due, by one query, for a caller that keeps no position. Gives their due times. */
  async runFirst(limit: number): Promise<number[]> {
    const docs = await this.#earliest([["due_at", "<=", this.#ctx.clock.now()]], limit);
    const pass = newPass();
    this.#begin(docs, pass);
    requireSuccess(await this.#finish(pass));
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

  /** If a pass is already waiting to read, the caller gets that one, with its time limit, in place of their own. */
  #joinNextPass(pass: Pass, { awaitsSearch }: { awaitsSearch: boolean }): Promise<Pass> {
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
    const docs = page.filter(
      ({ id, revision }) => !this.#underWay.has(id) && !this.#revisionsWithCalls.has(`${id} ${revision}`),
    );
    this.begun += docs.length;
    pass.report.found += docs.length;
    const deletions: Deletion[] = [];
    const working = docs.map((doc) => {
      this.#underWay.add(doc.id);
      return this.#documents.add(async () => {
        if (!this.#isStopped && pass.hasTime())
          await this.#workOn(doc, pass, deletions).catch(this.#skipped(doc, pass));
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

    const runInBackground: RunInBackground = (calls) => {
      const key = `${doc.id} ${doc.revision}`;
      this.#revisionsWithCalls.add(key);
      const running = this.#calls.add(async () => {
        if (!this.#isStopped && pass.hasTime()) await calls().catch(this.#skipped(doc, pass));
        this.#revisionsWithCalls.delete(key);
      });
      pass.work.push(running);
    };
    const outcome = lifetime.whenDue === "delete" ? "delete" : await lifetime.whenDue(this.#ctx, doc, runInBackground);
    if (outcome === "delete") deletions.push([guardedDelete(collection, doc), ...(lifetime.companions?.(doc) ?? [])]);
    else if (outcome !== "kept") pass.report[outcome]++;
  }

  #skipped({ id }: Doc, { report }: Pass): (error: unknown) => void {
    return (error) => {
      report.skipped++;
      logFailure(this.#ctx, "A due document was skipped", { collection: this.#selection.collection, id })(error);
    };
  }

  #failed({ report }: Pass): (error: unknown) => void {
    return (error) => {
      report.hasFailed = true;
      logFailure(this.#ctx, "Due work failed", { collection: this.#selection.collection })(error);
    };
  }
}
