import { z } from "zod";
import { getPlayer } from "../../features/players/state.ts";
import { leaveQueue } from "../../features/queueing/leave.ts";
import { getRating, putRating } from "../../features/ratings/ratings.ts";
import { id, reason } from "../../model/fields.ts";
import { LIMITS } from "../../model/limits.ts";
import { ratingRequest, waitRequest } from "../../model/requests.ts";
import { playerSchema, ratingSchema, ticketSchema } from "../../model/resources.ts";
import { type Call, playerOf, route } from "../route.ts";

/** The player in the path. To a server that names nobody, "me" is just another id. */
function pathPlayer(call: Call): string {
  const inPath = call.param("player_id");
  const isSelf = inPath === "me" && (call.caller.role === "player" || call.named !== undefined);
  return playerOf(isSelf ? call : { caller: call.caller, named: inPath });
}

export const playerRoutes = [
  route({
    name: "getPlayer",
    at: "GET /players/{player_id}",
    summary: 'Read all that a restarted client needs. "me" is the caller.',
    access: "anyone",
    query: waitRequest,
    result: playerSchema,
    handle: (call) => getPlayer(call.ctx, pathPlayer(call), call.wait()),
  }),
  route({
    name: "getPlayers",
    at: "GET /players",
    summary: "Read many players at once.",
    access: "server",
    query: z.object({ id: z.array(id).min(1).max(LIMITS.playersPerLookup) }),
    result: z.object({ players: z.array(playerSchema) }),
    handle: async ({ ctx, query }) => ({ players: await Promise.all(query.id.map((each) => getPlayer(ctx, each))) }),
  }),
  route({
    name: "leaveQueue",
    at: "DELETE /players/{player_id}/ticket",
    summary: "Leave whichever queue the player is in.",
    access: "anyone",
    query: z.object({ reason: reason.optional() }),
    result: z.object({ ticket: ticketSchema.nullable() }),
    handle: async (call) => ({ ticket: await leaveQueue(call.ctx, pathPlayer(call), call.query.reason) }),
  }),
  route({
    name: "getRating",
    at: "GET /players/{player_id}/ratings/{mode}",
    summary: "Read a player's rating in a mode.",
    access: "anyone",
    result: ratingSchema,
    handle: (call) => getRating(call.ctx, pathPlayer(call), call.param("mode")),
  }),
  route({
    name: "putRating",
    at: "PUT /players/{player_id}/ratings/{mode}",
    summary: "Import a rating.",
    access: "server",
    body: ratingRequest,
    result: ratingSchema,
    handle: (call) => putRating(call.ctx, pathPlayer(call), call.param("mode"), call.body),
  }),
];
