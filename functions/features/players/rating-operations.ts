import { ratingRequest } from "../../model/requests.ts";
import { ratingSchema } from "../../model/resources.ts";
import { Batch } from "../../runtime/batch.ts";
import { playerInPath } from "../../runtime/caller.ts";
import { operation } from "../../runtime/operation.ts";
import { retrying } from "../../runtime/retry.ts";
import { commitAndSchedule } from "../../runtime/scheduler.ts";
import { ladderFor, seasonRequest } from "../ratings/ladders.ts";
import { readRating } from "../ratings/rating-document.ts";
import { importRating } from "../ratings/ratings.ts";
import { rerateTickets } from "../tickets/rerate.ts";

export const ratingOperations = [
  operation({
    name: "getRating",
    route: "GET /players/{player_id}/ratings/{mode}",
    summary: "Read a player's rating in a mode.",
    access: "anyone",
    query: seasonRequest,
    result: ratingSchema,
    repeatable: true,
    async run(call) {
      const { ladder, isCurrent } = await ladderFor(call);
      const playerId = playerInPath(call);
      return (await readRating(call.ctx, playerId, ladder, { carriesOver: isCurrent })).rating;
    },
  }),
  operation({
    name: "putRating",
    route: "PUT /players/{player_id}/ratings/{mode}",
    summary: "Import or correct a rating.",
    access: "server",
    body: ratingRequest,
    query: seasonRequest,
    result: ratingSchema,
    repeatable: true,
    async run(call) {
      const { ctx, input } = call;
      const playerId = playerInPath(call);
      const { queue, ladder, isCurrent } = await ladderFor(call);
      return retrying(ctx, async () => {
        const batch = new Batch(ctx);
        const rating = await importRating(ctx, batch, playerId, { ladder, isCurrent }, input);
        if (isCurrent) await rerateTickets(ctx, batch, queue, new Map([[playerId, rating.rating]]));
        await commitAndSchedule(ctx, batch);
        return rating;
      });
    },
  }),
];
