import type { Collection, Doc, Query, Store } from "./store.ts";

const SHARDS_PER_QUERY = 30;

type ShardFilter = [field: "shard", op: "in", shards: number[]];

/** The filters that between them cover every shard, from `lowest` on. */
export function shardFilters(shards: number, lowest = 0): ShardFilter[] {
  const filters: ShardFilter[] = [];
  for (let first = lowest; first < shards; first += SHARDS_PER_QUERY) {
    const length = Math.min(SHARDS_PER_QUERY, shards - first);
    filters.push(["shard", "in", Array.from({ length }, (_, offset) => first + offset)]);
  }
  return filters;
}

/** A query on an indexed time, which sits behind a shard. */
export async function queryShards(store: Store, shards: number, query: Query & { orderBy: string }): Promise<Doc[]> {
  const pages = await Promise.all(
    shardFilters(shards).map((shard) => store.query({ ...query, where: [...query.where, shard] })),
  );
  const sign = query.descending ? -1 : 1;
  const time = ({ data }: Doc): number => data[query.orderBy] as number;
  return pages
    .flat()
    .sort((a, b) => sign * (time(a) - time(b) || (a.id < b.id ? -1 : 1)))
    .slice(0, query.limit);
}

/** Every result, a page at a time. */
export async function* pagesOf(store: Store, query: Query): AsyncGenerator<Doc[]> {
  let { after } = query;
  for (;;) {
    const page = await store.query({ ...query, after });
    if (page.length > 0) yield page;
    if (page.length < query.limit) return;
    after = page.at(-1);
  }
}

/** The distinct strings in a field, at one read each however many documents share them. */
export async function distinctValues(
  store: Store,
  collection: Collection,
  field: string,
  most = Infinity,
): Promise<string[]> {
  const values: string[] = [];
  while (values.length < most) {
    const [next] = await store.query({
      collection,
      where: [[field, ">", values.at(-1) ?? ""]],
      orderBy: field,
      limit: 1,
    });
    if (!next) break;
    values.push(next.data[field] as string);
  }
  return values;
}
