import { z } from "zod";
import { getListing, removeHeartbeat, removeListings, storeHeartbeat } from "../../features/heartbeats/listings.ts";
import { getOpenMatches } from "../../features/heartbeats/open-matches.ts";
import { getPopularMode } from "../../features/heartbeats/popular-mode.ts";
import { MusterError } from "../../model/errors.ts";
import { country, heartbeatRequest, openMatchesRequest } from "../../model/requests.ts";
import { listingSchema, popularModeSchema } from "../../model/resources.ts";
import { actorOf, naming, route } from "../route.ts";

export const heartbeatRoutes = [
  route({
    name: "putHeartbeat",
    at: "PUT /heartbeats/{match_id}",
    summary: "List a match, or keep it listed. Send one every 10 s.",
    access: "anyone",
    body: heartbeatRequest.extend(naming.shape),
    result: listingSchema,
    handle: (call) => storeHeartbeat(call.ctx, call.param("match_id"), actorOf(call), call.body),
  }),
  route({
    name: "deleteHeartbeat",
    at: "DELETE /heartbeats/{match_id}",
    summary: "Remove the caller's listing. An admin removes every listing with this id.",
    access: "anyone",
    result: z.object({ match_id: z.string() }),
    async handle(call) {
      const [matchId, host, { role }] = [call.param("match_id"), actorOf(call), call.caller];
      if (role === "game" && host !== undefined)
        throw new MusterError("forbidden", "Removing a player's listing needs an admin key.");
      await (role === "admin" && host === undefined
        ? removeListings(call.ctx, matchId)
        : removeHeartbeat(call.ctx, matchId, host));
      return { match_id: matchId };
    },
  }),
  route({
    name: "getListing",
    at: "GET /heartbeats/{match_id}",
    summary: "Look up a live listing, open or not.",
    access: "anyone",
    result: listingSchema,
    handle: ({ ctx, param }) => getListing(ctx, param("match_id")),
  }),
  route({
    name: "getOpenMatches",
    at: "GET /open-matches",
    summary: "List matches that are alive, open and have room, to be tried in order.",
    access: "anyone",
    query: openMatchesRequest,
    result: z.object({ matches: z.array(listingSchema) }),
    handle: async ({ ctx, query }) => ({ matches: await getOpenMatches(ctx, query) }),
  }),
  route({
    name: "getPopularMode",
    at: "GET /popular-mode",
    summary: "The mode with most players, in a country or the world.",
    access: "anyone",
    query: z.object({ country: country.optional() }),
    result: popularModeSchema,
    handle: ({ ctx, query }) => getPopularMode(ctx, query.country),
  }),
];
