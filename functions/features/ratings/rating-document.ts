// A rating is a document for each player, mode and season. Those of no season are as the first release stored them.
import type { Rating } from "../../model/resources.ts";
import type { Context } from "../../runtime/context.ts";
import { documentId, FORMAT } from "../../store/documents.ts";
import type { Doc, Fields } from "../../store/store.ts";
import { RATINGS } from "./sides.ts";

/** Rating points to one of openskill's: its newcomer's 25 ± 8.33 becomes `defaultSkill` ± 333. */
export const SCALE = 40;
export const NEW_DEVIATION = (SCALE * 25) / 3;

/** One mode's ratings in one season, or in none. A queue is that of its present season. */
export interface Ladder {
  gameMode: string;
  season?: string | undefined;
  defaultSkill: number;
}

const seriesOf = (player: string, mode: string): string => `${documentId(player)}.${documentId(mode)}`;

export const ratingId = (player: string, { gameMode, season }: Ladder): string =>
  seriesOf(player, gameMode) + (season === undefined ? "" : `~${documentId(season)}`);

/** What its documents have in `mode`. A season's begins with a character that no real mode does. */
export const ladderKey = ({ gameMode, season }: Ladder): string =>
  season === undefined ? gameMode : `\u0001${JSON.stringify([gameMode, season])}`;

/** The `updated_at` of a rating that was imported into a season which was not then the queue's. */
export const NEVER_CURRENT = 0;
const MOST_SEASONS_COMPARED = 20;

/** `currentAt` is the last time at which its season is known to have been the queue's. It puts a player's seasons in order. */
export function ratingFields(
  ladder: Ladder,
  { player_id, rating, deviation, matches }: Rating,
  currentAt: number,
): Fields {
  const series = ladder.season === undefined ? undefined : seriesOf(player_id, ladder.gameMode);
  const mode = ladderKey(ladder);
  return {
    format: FORMAT,
    player_id,
    mode,
    rating,
    deviation,
    matches,
    updated_at: currentAt,
    ...(series && { series }),
  };
}

export function ratingIn(
  doc: Doc | undefined,
  player_id: string,
  { gameMode: mode, season, defaultSkill }: Ladder,
): Rating {
  const { rating = defaultSkill, deviation = NEW_DEVIATION, matches = 0 } = doc?.data ?? {};
  const numbers = { rating: Number(rating), deviation: Number(deviation), matches: Number(matches) };
  return { player_id, mode, ...(season !== undefined && { season }), ...numbers };
}

/** A player's rating in the latest of their seasons. Those that were only ever imported go by their names. */
async function latestSeason(ctx: Context, series: string): Promise<Doc | undefined> {
  const newest = (limit: number): Promise<Doc[]> =>
    ctx.store.query({
      collection: RATINGS,
      where: [["series", "==", series]],
      orderBy: "updated_at",
      descending: true,
      limit,
    });
  const [latest] = await newest(1);
  if (latest?.data.updated_at !== NEVER_CURRENT) return latest;
  const byName = new Intl.Collator("en", { numeric: true });
  return (await newest(MOST_SEASONS_COMPARED))
    .sort((a, b) => byName.compare(String(a.data.mode), String(b.data.mode)))
    .at(-1);
}

/** A season's first rating: the player's last, halfway back to a newcomer's. */
async function carriedOver(ctx: Context, player: string, ladder: Ladder): Promise<Rating> {
  const series = seriesOf(player, ladder.gameMode);
  const [unseasoned, latest] = await Promise.all([ctx.store.get(RATINGS, series), latestSeason(ctx, series)]);
  const isLater = Number(unseasoned?.data.updated_at ?? 0) > Number(latest?.data.updated_at ?? -1);
  const last = ratingIn(isLater ? unseasoned : latest, player, ladder);
  const halfway = (from: number, to: number): number => (from + to) / 2;
  return {
    ...last,
    rating: halfway(last.rating, ladder.defaultSkill),
    deviation: halfway(last.deviation, NEW_DEVIATION),
    matches: 0,
  };
}

export interface StoredRating {
  rating: Rating;
  /** Both are undefined if the player has no rating of their own on this ladder yet. */
  revision?: string;
  currentAt?: number;
}

/** A player who has no rating in a past season had none. In the present one, theirs is carried over. */
export async function readRating(
  ctx: Context,
  player: string,
  ladder: Ladder,
  { carriesOver = true } = {},
): Promise<StoredRating> {
  const doc = await ctx.store.get(RATINGS, ratingId(player, ladder));
  if (doc)
    return { rating: ratingIn(doc, player, ladder), revision: doc.revision, currentAt: Number(doc.data.updated_at) };
  const isCarried = carriesOver && ladder.season !== undefined;
  return { rating: isCarried ? await carriedOver(ctx, player, ladder) : ratingIn(undefined, player, ladder) };
}
