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
    run: (call) => getRating(call.ctx, playerInPath(call), call.input.mode),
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
