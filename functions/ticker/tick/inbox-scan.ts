// An inbox is emptied every tick, and a query for all of it would walk an hour of deleted index entries. But whatever
// is put in it has a `due_at` still to come, so a tick skips the entries whose time has passed.

import { playerDocument } from "../../features/tickets/player-document.ts";
import type { Context } from "../../runtime/context.ts";
import { logFailure } from "../../runtime/core.ts";
import { pagesOf } from "../../store/scans.ts";
import type { Doc, Filter, Query } from "../../store/store.ts";

export const PAGE = 2000;
const SEARCH_EVERY_MS = 60_000;

/** The documents in a pool's inbox. */
export class InboxScan {
  readonly #ctx: Context;
  readonly #whole: Query;
  readonly #failed: (error: unknown) => void;
  /** When the last complete pass began. */
  #position: number;
  #searchedAt = -Infinity;
  /** Set when a search has found what only a whole pass reads. */
  #needsWholePass = false;

  constructor(ctx: Context, pool: string) {
    this.#ctx = ctx;
    this.#whole = { collection: playerDocument.collection, where: [["inbox", "array-contains", pool]], limit: PAGE };
    this.#failed = logFailure(ctx, "Reading an inbox failed", { pool });
    this.#position = ctx.clock.now();
  }

  /** One pass. A search may be slow, so unless the caller `canWait`, what it finds is left to a later pass. */
  async *pages(canWait: boolean): AsyncGenerator<Doc[]> {
    const now = this.#ctx.clock.now();
    const needsSearch = now - this.#searchedAt >= SEARCH_EVERY_MS;
    if (needsSearch) this.#searchedAt = now;
    if (needsSearch && !canWait) void this.#search().catch(this.#failed);
    const isWhole = this.#needsWholePass || (needsSearch && canWait);
    if (isWhole) this.#needsWholePass = false;
    yield* isWhole ? pagesOf(this.#ctx.store, this.#whole) : this.#recentPages();
    this.#position = now;
  }

  async *#recentPages(): AsyncGenerator<Doc[]> {
    for (const shard of await this.#ctx.shards.filters()) {
      const where: Filter[] = [...this.#whole.where, shard, ["due_at", ">", this.#position]];
      yield* pagesOf(this.#ctx.store, { ...this.#whole, where, orderBy: "due_at" });
    }
  }

  /** It only takes note, since by the time that it answers, its documents may be older than the roster's. */
  async #search(): Promise<void> {
    const docs = await this.#ctx.store.query(this.#whole);
    const shards = await this.#ctx.shards.inUse();
    const isInReach = ({ data }: Doc): boolean => Number(data.due_at) > this.#position && Number(data.shard) < shards;
    if (!docs.every(isInReach)) this.#needsWholePass = true;
  }
}
