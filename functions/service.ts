import { z } from "zod";
import { getListing, removeHeartbeat, storeHeartbeat } from "./features/heartbeats/listings.ts";
import { getOpenMatches } from "./features/heartbeats/open-matches.ts";
import { getPopularMode } from "./features/heartbeats/popular-mode.ts";
import { allocateNow, setServer } from "./features/matches/allocation.ts";
import { formNow } from "./features/matches/form.ts";
import {
  cancelMatch,
  endMatch,
  getMatch,
  leaveMatch,
  matchAccess,
  moveMatch,
  setBackfill,
} from "./features/matches/moves.ts";
import { reportServer, withdrawServer } from "./features/matches/pool-servers.ts";
import { markJoined, markReady } from "./features/matches/presence.ts";
import { requestTeleport } from "./features/matches/teleports.ts";
import { getPlayer } from "./features/players/state.ts";
import { acceptInvitation } from "./features/queueing/accept.ts";
import { explainTicket } from "./features/queueing/explain.ts";
import { submitTicket } from "./features/queueing/join.ts";
import { leaveQueue, leaveTicket } from "./features/queueing/leave.ts";
import { listQueues, putQueue } from "./features/queues/status.ts";
import { getRating, putRating } from "./features/ratings/ratings.ts";
import { serverDetailsOf } from "./features/servers/http-allocator.ts";
import { publicKeys } from "./features/servers/join-tokens.ts";
import { readPlayer } from "./features/tickets/player-document.ts";
import { getTicket } from "./features/tickets/status.ts";
import { MusterError, quote } from "./model/errors.ts";
import * as fields from "./model/fields.ts";
import { LIMITS } from "./model/limits.ts";
import { matchView } from "./model/match.ts";
import * as requests from "./model/requests.ts";
import { EVENT_TYPES, type MusterEvent } from "./model/resources.ts";
import { validate } from "./model/validate.ts";
import type { Context } from "./runtime/context.ts";
import { createContext } from "./runtime/create-context.ts";
import type { MusterConfig } from "./runtime/settings.ts";
import type { MatchmakingService, PlayerId } from "./service-types.ts";
import { cleanUp } from "./ticker/cleanup.ts";
import { runLocally } from "./ticker/local-runner.ts";
import { HandTicks } from "./ticker/manual-ticks.ts";

const checked = <Schema extends z.ZodType>(schema: Schema, value: unknown, name?: string): z.output<Schema> =>
  validate(fields.tidied(schema), value, name);
const optional = <Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  name: string,
): z.output<Schema> | undefined => (value === undefined || value === null ? undefined : validate(schema, value, name));
const player = (id: PlayerId): string => validate(fields.id, id, "playerId");
const match = (id: string): string => validate(fields.id, id, "matchId");
const mode = (name: string): string => validate(fields.id, name, "gameMode");
const ticket = (id: string): string => validate(z.string(), id, "ticketId");
const players = (ids: PlayerId[] | undefined): string[] | undefined => optional(z.array(fields.id), ids, "players");
const reasonOf = (reason: string | undefined): string | undefined => optional(fields.reason, reason, "reason");
const waitOf = (wait: requests.Wait = {}): requests.Wait => ({
  ...checked(requests.waitRequest, wait),
  signal: wait.signal,
});

/** The in-process API over a context. Each method checks its arguments, then calls what the matching route calls. */
export function serviceFor(ctx: Context): MatchmakingService {
  const handTicks = new HandTicks(ctx);
  let stopRunning: (() => Promise<void>) | undefined;

  return {
    registerQueue: (config) => ctx.queues.register(config),
    putQueue: async ({ gameMode, ...settings }) => putQueue(ctx, mode(gameMode), settings),
    getQueues: () => listQueues(ctx, true),

    async joinQueue(playerId, gameMode, mmrOrOptions) {
      const options = typeof mmrOrOptions === "object" && mmrOrOptions ? mmrOrOptions : { mmr: mmrOrOptions };
      const { mmr, leaveMatch, idempotencyKey, ...rest } = options;
      const skill = optional(fields.numeric(z.number()), mmr, "mmr");
      const party = rest.party?.map((member) =>
        typeof member === "object" ? { player_id: member.playerId, properties: member.properties } : member,
      );
      const properties = skill === undefined ? rest.properties : { ...rest.properties, skill };
      const request = checked(requests.ticketRequest, {
        ...rest,
        mode: gameMode,
        properties,
        party,
        leave_match: leaveMatch,
      });
      const key = optional(requests.idempotencyKey, idempotencyKey, "idempotencyKey");
      return (
        await submitTicket(ctx, matchAccess, {
          playerId: player(playerId),
          request,
          fromServer: true,
          idempotencyKey: key,
        })
      ).ticket;
    },
    acceptInvitation: async (ticketId, playerId, properties) =>
      acceptInvitation(ctx, matchAccess, {
        ticketId: ticket(ticketId),
        playerId: player(playerId),
        properties: optional(fields.properties, properties, "properties"),
        fromServer: true,
      }),
    leaveQueue: async (playerId, reason) => leaveQueue(ctx, player(playerId), reasonOf(reason)),
    cancelTicket: async (ticketId, reason) => leaveTicket(ctx, ticket(ticketId), undefined, reasonOf(reason)),
    async getQueueStatus(playerId) {
      const state = await getPlayer(ctx, player(playerId));
      return state.status === "idle" || state.status === "playing" ? null : state.ticket;
    },
    getTicket: async (ticketId, wait) => getTicket(ctx, ticket(ticketId), undefined, waitOf(wait)),
    explainTicket: async (ticketId) => explainTicket(ctx, ticket(ticketId), undefined),
    getPlayer: async (playerId, wait) => getPlayer(ctx, player(playerId), waitOf(wait)),

    async tryFormMatch(gameMode, overrides) {
      const formed = await formNow(ctx, mode(gameMode), overrides);
      return formed ? matchView(formed) : null;
    },
    getMatch: async (matchId, wait) => getMatch(ctx, match(matchId), undefined, waitOf(wait)),
    async playerReady(playerId) {
      const { id, matchId } = await readPlayer(ctx, player(playerId));
      if (matchId === undefined) throw new MusterError("not_found", `${quote(id)} is not in a match.`);
      return markReady(ctx, matchId, id);
    },
    transitionToStarting: async (matchId) => moveMatch(ctx, match(matchId), undefined, "starting"),
    startMatch: async (matchId) => moveMatch(ctx, match(matchId), undefined, "active"),
    endMatch: async (matchId, ranks) =>
      endMatch(ctx, match(matchId), undefined, optional(requests.ranks, ranks, "ranks")),
    cancelMatch: async (matchId, reason, options) =>
      cancelMatch(ctx, match(matchId), undefined, reasonOf(reason), options?.requeue),
    async removePlayerFromMatch(playerId, min) {
      const fewest = optional(z.int().min(0).max(LIMITS.matchPlayers), min, "min");
      const { id, matchId } = await readPlayer(ctx, player(playerId));
      return matchId === undefined ? null : leaveMatch(ctx, matchId, id, fewest);
    },
    setBackfill: async (matchId, wanted) => setBackfill(ctx, match(matchId), undefined, wanted),

    allocateServer: async (placeId, matchId, expected) =>
      allocateNow(ctx, match(matchId), optional(fields.id, placeId, "placeId"), players(expected)),
    setServer: async (matchId, { address, accessCode, placeId }) =>
      setServer(
        ctx,
        match(matchId),
        undefined,
        serverDetailsOf(
          checked(requests.serverDetailsRequest, { address, access_code: accessCode, place_id: placeId }),
        ),
      ),
    teleportToMatch: async (matchId, ids, data) =>
      requestTeleport(ctx, match(matchId), undefined, players(ids), optional(fields.metadata, data, "data")),
    recordPlayerJoined: async (matchId, playerId) => markJoined(ctx, match(matchId), undefined, player(playerId)),
    registerServer: async (serverId, server, wait) =>
      reportServer(
        ctx,
        validate(fields.id, serverId, "serverId"),
        checked(requests.serverRequest, server),
        waitOf(wait),
      ),
    withdrawServer: async (serverId) =>
      withdrawServer(ctx, validate(fields.id, serverId, "serverId"), "server_withdrawn"),
    getJwks: () => publicKeys(ctx),

    async storeHeartbeat({ matchId, host, playerCount, maxPlayers, ...rest }) {
      const beat = checked(requests.heartbeatRequest, { ...rest, player_count: playerCount, max_players: maxPlayers });
      return storeHeartbeat(ctx, match(matchId), optional(fields.id, host, "host"), beat);
    },
    removeHeartbeat: async (matchId, host) => removeHeartbeat(ctx, match(matchId), optional(fields.id, host, "host")),
    getListing: async (matchId) => getListing(ctx, match(matchId)),
    getOpenMatches: async (filters = {}) =>
      structuredClone(await getOpenMatches(ctx, checked(requests.openMatchesRequest, filters))),
    getMostPopularGameMode: async (country) =>
      structuredClone(await getPopularMode(ctx, optional(requests.country, country, "country"))),

    getRating: async (playerId, gameMode) => getRating(ctx, player(playerId), mode(gameMode)),
    setRating: async (playerId, gameMode, rating) =>
      putRating(ctx, player(playerId), mode(gameMode), checked(requests.ratingRequest, rating)),

    on: (type: string, listener: (event: never) => unknown) =>
      ctx.listeners.on(
        validate(z.enum([...EVENT_TYPES, "*"]), type, "event"),
        listener as (event: MusterEvent) => unknown,
      ),
    tick: () => handTicks.tick(),
    processTimeouts: async () => (await handTicks.tick({ lastTriesOnly: true })).expired,
    cleanup: () => cleanUp(ctx),
    cleanupExpiredServers: () => cleanUp(ctx, undefined, ["matches", "servers"]),
    start() {
      stopRunning ??= runLocally(ctx);
    },
    async stop() {
      const stop = stopRunning;
      stopRunning = undefined;
      await stop?.();
    },
  };
}

/**
 * The whole of Muster as a library, on the in-memory store unless `firestore` is given.
 *
 * @example
 * const muster = createMatchmakingService({ queues: [{ gameMode: "duel", maxPlayers: 2 }] });
 * muster.on("match.formed", ({ match }) => console.log(match.players));
 * await muster.joinQueue("ada", "duel");
 * await muster.joinQueue("bob", "duel");
 * await muster.tick();
 */
export function createMatchmakingService(config: MusterConfig = {}): MatchmakingService {
  return serviceFor(createContext(config));
}
