import { sum } from "../../basics/arithmetic.ts";
import type { RatingRequest } from "../../model/requests.ts";
import type { Rating } from "../../model/resources.ts";
import type { Batch } from "../../runtime/batch.ts";
import type { Context } from "../../runtime/context.ts";
import { type Ladder, NEVER_CURRENT, ratingDocument, ratingFields, readRating, SCALE } from "./rating-document.ts";
import { ADVANTAGE_SIGMA, readAdvantage, saveAdvantages } from "./sides.ts";

/** Adds an imported rating to a batch. Whatever the request leaves out stays as it was. */
export async function importRating(
  ctx: Context,
  batch: Batch,
  playerId: string,
  { ladder, isCurrent }: { ladder: Ladder; isCurrent: boolean },
  request: RatingRequest,
): Promise<Rating> {
  const old = await readRating(ctx, playerId, ladder, { carriesOver: isCurrent });
  const { deviation = old.rating.deviation, matches = old.rating.matches } = request;
  const rating = { ...old.rating, rating: request.rating, deviation, matches };
  const fields = ratingFields(ladder, rating, isCurrent ? batch.now : (old.currentAt ?? NEVER_CURRENT));
  batch.writes.push(ratingDocument.save({ player: playerId, ladder }, old.revision, fields));
  return rating;
}

/** Each player's rating. */
export async function ratingsOf(ctx: Context, players: string[], ladder: Ladder): Promise<Map<string, number>> {
  const read = await Promise.all(players.map((player) => readRating(ctx, player, ladder)));
  return new Map(read.map(({ rating }) => [rating.player_id, rating.rating]));
}

export interface Side {
  players: string[];
  /** Its team's name, which copies share. */
  kind: string;
  /** Lower is better. */
  rank: number;
}

interface Circumstances {
  /** When the match formed, and so a time at which its season was the queue's. */
  formedAt: number;
  /** Each is rated as if their side had come last. */
  leavers: string[];
  /** Each counts as an average player of the match, and gets no rating. */
  erased: string[];
}

/** Adds each player's new rating to the batch that records a result, and returns them, with what each gained. */
export async function rateSides(
  ctx: Context,
  batch: Batch,
  ladder: Ladder,
  sides: Side[],
  { formedAt, leavers, erased }: Circumstances,
): Promise<Map<string, { rating: number; gain: number }>> {
  const { rate } = await import("openskill");
  const { gameMode, defaultSkill } = ladder;
  const before = await Promise.all(
    sides.map(({ players }) => Promise.all(players.map((player) => readRating(ctx, player, ladder)))),
  );
  const known = before.flat().flatMap(({ rating }) => (erased.includes(rating.player_id) ? [] : rating.rating));
  const kinds = sides.map(({ kind, players }) => `${kind}-${players.length}`);
  const areAlike = new Set(kinds).size === 1;
  const advantages = areAlike ? [] : await Promise.all(kinds.map((kind) => readAdvantage(ctx, gameMode, kind)));
  // openskill adds a side's players up, so those of a smaller side count for more, and its advantage is one more.
  const largest = Math.max(...before.map(({ length }) => length));
  const given = before.map((side, index) => [
    ...side.map(({ rating: { player_id, rating, deviation } }) => {
      const points = erased.includes(player_id) ? sum(known) / known.length || defaultSkill : rating;
      return { mu: ((25 + (points - defaultSkill) / SCALE) * largest) / side.length, sigma: deviation / SCALE };
    }),
    ...(areAlike ? [] : [{ mu: advantages[index]?.mu ?? 0, sigma: ADVANTAGE_SIGMA }]),
  ]);
  const ranks = sides.map(({ rank }) => rank);
  const asPlayed = rate(given, { rank: ranks });
  const gainOf = (after: typeof asPlayed, side: number, member: number): number =>
    Number(after[side]?.at(member)?.mu) - Number(given[side]?.at(member)?.mu);

  const changed = new Map<string, { rating: number; gain: number }>();
  for (const [side, ratings] of before.entries()) {
    let asLast: typeof asPlayed | undefined;
    for (const [member, { revision, currentAt = 0, rating: old }] of ratings.entries()) {
      if (erased.includes(old.player_id)) continue;
      const hasLeft = leavers.includes(old.player_id);
      if (hasLeft) asLast ??= rate(given, { rank: ranks.with(side, Math.max(...ranks) + 1) });
      const after = (hasLeft && asLast) || asPlayed;
      const gain = gainOf(after, side, member) * SCALE;
      const rating = {
        ...old,
        rating: old.rating + gain,
        deviation: Number(after[side]?.[member]?.sigma) * SCALE,
        matches: old.matches + 1,
      };
      batch.writes.push(
        ratingDocument.save(
          { player: old.player_id, ladder },
          revision,
          ratingFields(ladder, rating, Math.max(currentAt, formedAt)),
        ),
      );
      changed.set(old.player_id, { rating: rating.rating, gain });
    }
  }
  if (!areAlike)
    saveAdvantages(
      ctx,
      batch,
      advantages.map((advantage, side) => ({ advantage, by: gainOf(asPlayed, side, -1) })),
    );
  return changed;
}
