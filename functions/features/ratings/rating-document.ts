// A rating is a document for each player, mode and season.
import type { Rating } from "../../model/resources.ts";
import type { Context } from "../../runtime/context.ts";
import { documentKind } from "../../runtime/document-kind.ts";
import type { DocOf } from "../../runtime/document-shape.ts";
import { documentShape, field } from "../../runtime/document-shape.ts";
import { documentId, guardedDelete } from "../../store/documents.ts";

/** Rating points to one of openskill's: its newcomer's 25 ± 8.33 becomes `defaultSkill` ± 333. */
export const SCALE = 40;
const NEW_DEVIATION = (SCALE * 25) / 3;

/** One mode's ratings in one season, or in none. A queue is that of its present season. */
export interface Ladder {
  gameMode: string;
  season?: string | undefined;
  defaultSkill: number;
}

const seriesOf = (player: string, mode: string): string => `${documentId(player)}.${documentId(mode)}`;

export const ratingDocument = documentKind(
  documentShape({
    collection: "muster_ratings",
    id: ({ player, ladder: { gameMode, season } }: { player: string; ladder: Pick<Ladder, "gameMode" | "season"> }) =>
      seriesOf(player, gameMode) + (season === undefined ? "" : `~${documentId(season)}`),
    idPattern: /^[^.]+\.[^.]+$/,
    fields: {
      player_id: field.text,
      /** See `ladderKey`. */
      mode: field.text,
      rating: field.number,
      deviation: field.number,
      matches: field.number,
      /** See `ratingFields`. */
      updated_at: field.time,
      /** The same in all of a player's seasons of one mode. */
      series: field.text.optional(),
    },
  }),
  {
    oneFor: "Player, mode and season",
    indexes: [["mode", "rating descending"], ["series", "updated_at descending"], ["player_id"]],
    lifetime: "for ever",
    personalData: {
      holds: "Their rating",
      mentions: {
        where: (playerId) => [["player_id", "==", playerId]],
        erase: (_, doc) => [guardedDelete("muster_ratings", doc)],
      },
    },
  },
);

type RatingDoc = DocOf<typeof ratingDocument>;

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
): RatingDoc["data"] {
  const series = ladder.season === undefined ? undefined : seriesOf(player_id, ladder.gameMode);
  const mode = ladderKey(ladder);
  return { player_id, mode, rating, deviation, matches, updated_at: currentAt, ...(series && { series }) };
}

export function ratingIn(
  doc: RatingDoc | undefined,
  player_id: string,
  { gameMode: mode, season, defaultSkill }: Ladder,
): Rating {
  const { rating = defaultSkill, deviation = NEW_DEVIATION, matches = 0 } = doc?.data ?? {};
  return { player_id, mode, ...(season !== undefined && { season }), rating, deviation, matches };
}

/** A player's rating in the latest of their seasons. Those that were only ever imported go by their names. */
async function latestSeason(ctx: Context, series: string): Promise<RatingDoc | undefined> {
  const newest = (limit: number): Promise<RatingDoc[]> =>
    ratingDocument.query(ctx, {
      where: [["series", "==", series]],
      orderBy: "updated_at",
      descending: true,
      limit,
    });
  const [latest] = await newest(1);
  if (latest?.data.updated_at !== NEVER_CURRENT) return latest;
  const byName = new Intl.Collator("en", { numeric: true });
  return (await newest(MOST_SEASONS_COMPARED)).sort((a, b) => byName.compare(a.data.mode, b.data.mode)).at(-1);
}

/** A season's first rating: the player's last, halfway back to a newcomer's. */
async function carriedOver(ctx: Context, player: string, ladder: Ladder): Promise<Rating> {
  const series = seriesOf(player, ladder.gameMode);
  const [unseasoned, latest] = await Promise.all([
    ratingDocument.read(ctx, { player, ladder: { gameMode: ladder.gameMode } }),
    latestSeason(ctx, series),
  ]);
  const isLater = (unseasoned?.data.updated_at ?? 0) > (latest?.data.updated_at ?? -1);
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
  const doc = await ratingDocument.read(ctx, { player, ladder });
  if (doc) return { rating: ratingIn(doc, player, ladder), revision: doc.revision, currentAt: doc.data.updated_at };
  const isCarried = carriesOver && ladder.season !== undefined;
  return { rating: isCarried ? await carriedOver(ctx, player, ladder) : ratingIn(undefined, player, ladder) };
}
