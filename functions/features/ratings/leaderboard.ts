import { z } from "zod";
import type { Context } from "../../runtime/context.ts";
import { operation } from "../../runtime/operation.ts";
import {
  behind,
  cursorOf,
  DEFAULT_LIMIT,
  nextCursor,
  type PageRequest,
  pageRequest,
  placeIn,
  storedId,
} from "../../runtime/paging.ts";
import { ladderFor, seasonRequest } from "./ladders.ts";
import { type Ladder, ladderKey } from "./rating-document.ts";
import { RATINGS } from "./sides.ts";

const CACHE_MS = 60_000;

const page = z.object({
  entries: z.array(
    z.object({
      rank: z.int().describe("Equal ratings share one."),
      player_id: z.string(),
      rating: z.number(),
      matches: z.int(),
    }),
  ),
  next_cursor: nextCursor,
});

/** The last entry: its rating, its document, its rank, and how many entries there have been. */
const place = z.tuple([z.number(), storedId, z.int(), z.int()]);

async function readPage(ctx: Context, ladder: Ladder, { cursor, limit = DEFAULT_LIMIT }: PageRequest) {
  let last = placeIn(cursor, place);
  const docs = await ctx.store.query({
    collection: RATINGS,
    where: [["mode", "==", ladderKey(ladder)]],
    orderBy: "rating",
    descending: true,
    after: last && behind(last[1], { rating: last[0] }),
    limit: limit + 1,
  });
  const entries = docs.slice(0, limit).map(({ id, data }) => {
    const [rating, count] = [Number(data.rating), (last?.[3] ?? 0) + 1];
    last = [rating, id, last?.[0] === rating ? last[2] : count, count];
    return { rank: last[2], player_id: String(data.player_id), rating, matches: Number(data.matches) };
  });
  return { entries, next_cursor: docs.length > limit ? cursorOf(last) : null };
}

export const getLeaderboard = operation({
  name: "getLeaderboard",
  route: "GET /leaderboards/{mode}",
  summary: "List a mode's players by rating, best first. It may be a minute old.",
  access: "anyone",
  query: pageRequest.extend(seasonRequest.shape),
  result: page,
  repeatable: true,
  async run(call) {
    const [{ ctx, input }, { ladder }] = [call, await ladderFor(call)];
    const key = `leaderboard:${JSON.stringify([ladderKey(ladder), input.limit, input.cursor])}` as const;
    const mostReads = (input.limit ?? DEFAULT_LIMIT) + 1;
    return (await ctx.cache.get(key, CACHE_MS, () => readPage(ctx, ladder, input), { mostReads })).value;
  },
});
