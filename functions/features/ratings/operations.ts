import { isPrivate } from "../../matching/properties.ts";
import { MusterError } from "../../model/errors.ts";
import { ratingRequest } from "../../model/requests.ts";
import { ratingSchema } from "../../model/resources.ts";
import { playerInPath } from "../../runtime/caller.ts";
import { operation } from "../../runtime/operation.ts";
import { getRating, putRating } from "./ratings.ts";

export const ratingOperations = [
  operation({
    name: "getRating",
    route: "GET /players/{player_id}/ratings/{mode}",
    summary: "Read a player's rating in a mode.",
    access: "anyone",
    result: ratingSchema,
    repeatable: true,
    async run(call) {
      const { queue } = await call.ctx.queues.require(call.input.mode);
      // A rating is the player's skill, so reading it would give that away.
      if (call.caller.role === "player" && queue.ratings && isPrivate(queue.properties, "skill"))
        throw new MusterError("forbidden", "skill is private in this mode, so only a server may read a rating.");
      return getRating(call.ctx, playerInPath(call), call.input.mode);
    },
  }),
  operation({
    name: "putRating",
    route: "PUT /players/{player_id}/ratings/{mode}",
    summary: "Import a rating.",
    access: "server",
    body: ratingRequest,
    result: ratingSchema,
    repeatable: true,
    run: (call) => putRating(call.ctx, playerInPath(call), call.input.mode, call.input),
  }),
];
