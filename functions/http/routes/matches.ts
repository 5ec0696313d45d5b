import { z } from "zod";
import { setServer } from "../../features/matches/allocation.ts";
import { cancelMatch, endMatch, getMatch, leaveMatch, moveMatch, setBackfill } from "../../features/matches/moves.ts";
import { markJoined, markReady } from "../../features/matches/presence.ts";
import { requestTeleport } from "../../features/matches/teleports.ts";
import { serverDetailsOf } from "../../features/servers/http-allocator.ts";
import { flag, id, listOf, metadata, reason } from "../../model/fields.ts";
import { LIMITS } from "../../model/limits.ts";
import { ranks, serverDetailsRequest, waitRequest } from "../../model/requests.ts";
import { matchSchema, teleportSchema } from "../../model/resources.ts";
import { actorOf, type Call, naming, playerOf, route } from "../route.ts";

const onMatch = { access: "anyone", result: matchSchema } as const;

/** The leading arguments of what a server may do, and the host in its stead. */
const asServer = ({ ctx, param, caller }: Call) => [ctx, param("match_id"), caller.playerId] as const;

export const matchRoutes = [
  route({
    ...onMatch,
    name: "getMatch",
    at: "GET /matches/{match_id}",
    summary: "Read a match, or wait for any change to it.",
    query: waitRequest,
    handle: (call) => getMatch(call.ctx, call.param("match_id"), actorOf(call), call.wait()),
  }),
  route({
    ...onMatch,
    name: "ready",
    at: "POST /matches/{match_id}/ready",
    summary: "Answer the ready check.",
    body: naming,
    handle: (call) => markReady(call.ctx, call.param("match_id"), playerOf(call)),
  }),
  route({
    ...onMatch,
    name: "leaveMatch",
    at: "POST /matches/{match_id}/leave",
    summary: "Leave a match.",
    body: naming,
    handle: (call) => leaveMatch(call.ctx, call.param("match_id"), playerOf(call)),
  }),
  route({
    ...onMatch,
    name: "playerJoined",
    at: "POST /matches/{match_id}/joined",
    summary: "Record a player's arrival at the server.",
    body: naming,
    handle: (call) => markJoined(...asServer(call), call.named ?? playerOf(call)),
  }),
  route({
    ...onMatch,
    name: "markStarting",
    at: "POST /matches/{match_id}/starting",
    summary: "Move a forming match to starting.",
    handle: (call) => moveMatch(...asServer(call), "starting"),
  }),
  route({
    ...onMatch,
    name: "startMatch",
    at: "POST /matches/{match_id}/start",
    summary: "Move a starting match to active.",
    handle: (call) => moveMatch(...asServer(call), "active"),
  }),
  route({
    ...onMatch,
    name: "endMatch",
    at: "POST /matches/{match_id}/end",
    summary: "End an active match, and report its result.",
    body: z.object({ ranks: ranks.optional() }),
    handle: (call) => endMatch(...asServer(call), call.body.ranks),
  }),
  route({
    ...onMatch,
    name: "cancelMatch",
    at: "POST /matches/{match_id}/cancel",
    summary: "Cancel a match.",
    body: z.object({
      reason: reason.optional(),
      requeue: flag.optional().describe("Send its tickets back to their old places."),
    }),
    handle: (call) => cancelMatch(...asServer(call), call.body.reason, call.body.requeue),
  }),
  route({
    ...onMatch,
    name: "startBackfill",
    at: "POST /matches/{match_id}/backfill",
    summary: "Refill an active match's empty places from the queue.",
    handle: (call) => setBackfill(...asServer(call), true),
  }),
  route({
    ...onMatch,
    name: "stopBackfill",
    at: "DELETE /matches/{match_id}/backfill",
    summary: "Stop refilling a match.",
    handle: (call) => setBackfill(...asServer(call), false),
  }),
  route({
    ...onMatch,
    name: "setMatchServer",
    at: "PUT /matches/{match_id}/server",
    summary: "Say where a match is played. The first call wins.",
    body: serverDetailsRequest,
    handle: (call) => setServer(...asServer(call), serverDetailsOf(call.body)),
  }),
  route({
    name: "teleport",
    at: "POST /matches/{match_id}/teleports",
    summary: "Teleport players to the match's server.",
    access: "anyone",
    body: z.object({ players: listOf(id, LIMITS.matchPlayers).optional(), data: metadata.optional() }),
    result: teleportSchema,
    handle: (call) => requestTeleport(...asServer(call), call.body.players, call.body.data),
  }),
];
