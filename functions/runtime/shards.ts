// Each indexed time sits behind a random shard, and a query must name every shard that holds a document. `shards` may be
// lowered while the higher ones still hold some, so the store keeps the most that it has ever been.

import { queryShards, shardFilters } from "../store/scans.ts";
import type { Collection, Doc, Filter, Query } from "../store/store.ts";
import type { AnswerCache } from "./cache.ts";
import type { Core } from "./core.ts";
import { documentShape, field } from "./document-shape.ts";
import { retrying } from "./retry.ts";
import { DEFAULT_SHARDS, MOST_SHARDS } from "./settings.ts";

export const shardsDocument = documentShape({
  collection: "muster_settings",
  id: () => "shards",
  idPattern: /^shards$/,
  fields: { most: field.number },
});
const CACHE_MS = 10 * 60_000;
/** The collections in which version 0.1.0 had an index on `shard` and `due_at`. */
const SHARDED = ["players", "matches", "lobby_parts", "servers", "heartbeats", "history", "cooldowns"].map(
  (name): Collection => `muster_${name}`,
);

export class Shards {
  /** False while this instance might write to a shard that a later one would not know of. */
  isRecorded: boolean;
  readonly #core: Core;
  readonly #cache: AnswerCache;

  constructor(core: Core, cache: AnswerCache) {
    this.#core = core;
    this.#cache = cache;
    this.isRecorded = core.settings.shards <= DEFAULT_SHARDS;
  }

  /** How many shards may hold documents. */
  async inUse(): Promise<number> {
    if (!this.isRecorded) await this.record();
    return Math.max(this.#core.settings.shards, (await this.#recorded()) ?? DEFAULT_SHARDS);
  }

  /** The filters that between them cover every shard in use. */
  async filters(): Promise<Filter[]> {
    return shardFilters(await this.inUse());
  }

  /** A query on an indexed time. */
  async query(query: Query & { orderBy: string }): Promise<Doc[]> {
    return queryShards(this.#core.store, await this.inUse(), query);
  }

  /** Makes sure that the store's record covers this instance's shards. */
  async record(): Promise<void> {
    const { store, settings } = this.#core;
    const raise = async (): Promise<number> => {
      const doc = await shardsDocument.read(this.#core);
      const most = Math.max(settings.shards, doc?.data.most ?? (await this.#search()));
      if (most !== doc?.data.most) await store.commit([shardsDocument.save(undefined, doc?.revision, { most })]);
      return most;
    };
    if (((await this.#recorded()) ?? 0) < settings.shards)
      await this.#cache.get("settings:shards", 0, () => retrying(this.#core, raise));
    this.isRecorded = true;
  }

  async #recorded(): Promise<number | undefined> {
    const load = async (): Promise<number | undefined> => (await shardsDocument.read(this.#core))?.data.most;
    return (await this.#cache.get("settings:shards", CACHE_MS, load)).value;
  }

  /** Version 0.1.0 kept no record, so the first one is made by looking for documents. It may be a little too high. */
  async #search(): Promise<number> {
    const least = Math.max(DEFAULT_SHARDS, this.#core.settings.shards);
    const bounds = shardFilters(MOST_SHARDS, least).flatMap((filter) =>
      SHARDED.map(async (collection) => {
        const found = await this.#core.store.query({ collection, where: [filter], orderBy: "due_at", limit: 1 });
        return found.length > 0 ? Math.max(...filter[2]) + 1 : least;
      }),
    );
    return Math.max(least, ...(await Promise.all(bounds)));
  }
}
