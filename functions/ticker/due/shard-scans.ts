import type { Context } from "../../runtime/context.ts";
import type { ScanPace } from "../../store/due-scan.ts";
import { DueScan } from "../../store/due-scan.ts";
import { shardFilters } from "../../store/scans.ts";
import type { Selection } from "../../store/store.ts";

/** The scans that between them cover a selection's due documents, in every shard that is in use. */
export class ShardScans {
  readonly #ctx: Context;
  readonly #selection: Selection;
  readonly #pace: ScanPace;
  #shards = 0;
  #scans: DueScan[] = [];

  constructor(ctx: Context, selection: Selection, pace: ScanPace) {
    this.#ctx = ctx;
    this.#selection = selection;
    this.#pace = pace;
  }

  /** They stay the same, and so keep their positions, unless more shards come into use. */
  async current(): Promise<DueScan[]> {
    const shards = await this.#ctx.shards.inUse();
    if (shards === this.#shards) return this.#scans;
    const { collection, where } = this.#selection;
    this.#shards = shards;
    this.#scans = shardFilters(shards).map(
      (shard) => new DueScan(this.#ctx.store, { collection, where: [...where, shard] }, this.#pace),
    );
    return this.#scans;
  }
}
