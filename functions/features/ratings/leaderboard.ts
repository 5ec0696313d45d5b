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
import { type Ladder, ladderKey, ratingDocument } from "./rating-document.ts";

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
const cursorPlace = z.tuple([z.number(), storedId, z.int(), z.int()]);

async function readPage(ctx: Context, ladder: Ladder, { cursor, limit = DEFAULT_LIMIT }: PageRequest) {
  const place = placeIn(cursor, cursorPlace);
  let last = place && { rating: place[0], id: place[1], rank: place[2], count: place[3] };
  const docs = await ratingDocument.query(ctx, {
    where: [["mode", "==", ladderKey(ladder)]],
    orderBy: "rating",
    descending: true,
    after: last && behind(last.id, { rating: last.rating }),
    limit: limit + 1,
  });
  const entries = docs.slice(0, limit).map(({ id, data: { player_id, rating, matches } }) => {
    const count = (last?.count ?? 0) + 1;
    const rank = last?.rating === rating ? last.rank : count;
    last = { rating, id, rank, count };
    return { rank, player_id, rating, matches };
  });
  const next = last && docs.length > limit ? cursorOf([last.rating, last.id, last.rank, last.count]) : null;
  return { entries, next_cursor: next };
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
    const { ctx, input } = call;
    const { ladder } = await ladderFor(call);
    const key = `leaderboard:${JSON.stringify([ladderKey(ladder), input.limit, input.cursor])}` as const;
    const mostReads = (input.limit ?? DEFAULT_LIMIT) + 1;
    return (await ctx.cache.get(key, CACHE_MS, () => readPage(ctx, ladder, input), { mostReads })).value;
  },
});
