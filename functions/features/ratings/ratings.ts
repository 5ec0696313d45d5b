import type { Queue } from "../../matching/queue-settings.ts";
import type { RatingRequest } from "../../model/requests.ts";
import type { Rating } from "../../model/resources.ts";
import type { Batch } from "../../runtime/batch.ts";
import type { Context } from "../../runtime/context.ts";
import { documentId, FORMAT, guardedWrite } from "../../store/documents.ts";

const RATINGS = "muster_ratings";
/** Rating points to one of openskill's: its newcomer's 25 ± 8.33 becomes `defaultSkill` ± 333. */
const SCALE = 40;
const NEW_DEVIATION = (SCALE * 25) / 3;

const ratingId = (player: string, mode: string): string => `${documentId(player)}.${documentId(mode)}`;

async function readRating(
  ctx: Context,
  player_id: string,
  mode: string,
  defaultSkill: number,
): Promise<Rating & { revision?: string }> {
  const doc = await ctx.store.get(RATINGS, ratingId(player_id, mode));
  const { rating = defaultSkill, deviation = NEW_DEVIATION, matches = 0 } = doc?.data ?? {};
  return {
    player_id,
    mode,
    rating: Number(rating),
    deviation: Number(deviation),
    matches: Number(matches),
    revision: doc?.revision,
  };
}

export async function getRating(ctx: Context, playerId: string, mode: string): Promise<Rating> {
  const { revision: _, ...rating } = await readRating(
    ctx,
    playerId,
    mode,
    (await ctx.queues.require(mode)).queue.defaultSkill,
  );
  return rating;
}

export async function putRating(
  ctx: Context,
  player_id: string,
  mode: string,
  request: RatingRequest,
): Promise<Rating> {
  await ctx.queues.require(mode);
  const rating = {
    player_id,
    mode,
    rating: request.rating,
    deviation: request.deviation ?? NEW_DEVIATION,
    matches: request.matches ?? 0,
  };
  await ctx.store.commit([
    { kind: "set", collection: RATINGS, id: ratingId(player_id, mode), fields: { format: FORMAT, ...rating } },
  ]);
  return rating;
}

/** Adds each player's new rating to the batch that records a result. A lower rank is better. */
export async function rateSides(
  ctx: Context,
  batch: Batch,
  queue: Pick<Queue, "gameMode" | "defaultSkill">,
  sides: { players: string[]; rank: number }[],
): Promise<void> {
  const { gameMode, defaultSkill } = queue;
  const { rate } = await import("openskill");
  const before = await Promise.all(
    sides.map(({ players }) => Promise.all(players.map((player) => readRating(ctx, player, gameMode, defaultSkill)))),
  );
  const after = rate(
    before.map((side) =>
      side.map(({ rating, deviation }) => ({ mu: 25 + (rating - defaultSkill) / SCALE, sigma: deviation / SCALE })),
    ),
    { rank: sides.map(({ rank }) => rank) },
  ).flat();
  for (const [index, { revision, ...old }] of before.flat().entries()) {
    const { mu, sigma } = after[index] as { mu: number; sigma: number };
    const fields = {
      format: FORMAT,
      ...old,
      rating: defaultSkill + (mu - 25) * SCALE,
      deviation: sigma * SCALE,
      matches: old.matches + 1,
    };
    batch.writes.push(guardedWrite(RATINGS, ratingId(old.player_id, gameMode), revision, fields));
  }
}
