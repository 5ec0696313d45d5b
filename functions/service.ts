// The library: a method for each operation, and over those the methods that have names or arguments of their own.

import { z } from "zod";
import { MusterError, quote } from "./basics/errors.ts";
import { validate } from "./basics/validate.ts";
import { fieldsOf } from "./client/calls.ts";
import type { RouteMethods } from "./client/routes.generated.ts";
import { formNow } from "./features/matches/form-now.ts";
import { leaveMatch } from "./features/matches/moves.ts";
import { OPERATIONS } from "./features/operations.ts";
import { allocateNow } from "./features/servers/allocation.ts";
import { readPlayer } from "./features/tickets/player-document.ts";
import { flag, id, listOf, numeric, type PlayerId } from "./model/fields.ts";
import { LIMITS } from "./model/limits.ts";
import { EVENT_TYPES, LOBBY_EVENT_TYPES, type LobbyEvent, type MusterEvent } from "./model/resources.ts";
import { ADMIN, type Caller, SERVER } from "./runtime/caller.ts";
import type { Context } from "./runtime/context.ts";
import { perform } from "./runtime/operation.ts";
import type { MusterConfig } from "./runtime/settings.ts";
import type { InProcessOptions, MatchmakingService } from "./service-types.ts";
import { cleanUp } from "./ticker/cleanup/cleanup.ts";
import { contextWithTickers } from "./ticker/drivers/contexts.ts";
import { LocalRunner } from "./ticker/drivers/local-runner.ts";
import { ManualTicks } from "./ticker/drivers/manual-ticks.ts";

/** The SDK's methods, with the same arguments, running their operations here. */
function routeMethodsIn(ctx: Context, caller: Caller): RouteMethods<InProcessOptions> {
  const methods = OPERATIONS.map((operation) => [
    operation.name,
    async (...args: unknown[]) => {
      const { fields, named, signal } = fieldsOf(operation, args);
      const result = await perform(operation, { ctx, caller, named, sent: fields, signal, via: "library" });
      // It may share objects with a cache, which its reader must not be able to change.
      return structuredClone(result);
    },
  ]);
  return Object.fromEntries(methods);
}

const anyNumber = numeric(z.number());

const optional = <Value>(schema: z.ZodType<Value>, value: unknown, name: string): Value | undefined =>
  (value ?? "") === "" ? undefined : validate(schema, value, name);

/** `runner` is the context's launcher, which `start` and `stop` switch. */
export function serviceFor(ctx: Context, runner: LocalRunner): MatchmakingService {
  const api = routeMethodsIn(ctx, ADMIN);
  const asGameServer = routeMethodsIn(ctx, SERVER);
  const manualTicks = new ManualTicks(ctx);
  const recordOf = (playerId: PlayerId) => readPlayer(ctx, validate(id, playerId, "playerId"));

  return {
    ...api,
    registerQueue: (config) => ctx.queues.register(config),
    putQueue: async ({ gameMode, ...settings }, options) => api.putQueue(gameMode, settings, options),
    getQueues: async () => (await api.getQueues()).queues,

    async joinQueue(playerId, mode, mmrOrOptions) {
      const { mmr, ...options } =
        typeof mmrOrOptions === "object" && mmrOrOptions ? mmrOrOptions : { mmr: mmrOrOptions };
      const skill = optional(anyNumber, mmr, "mmr");
      const properties = skill === undefined ? options.properties : { ...options.properties, skill };
      return api.createTicket({ ...options, properties, mode, playerId });
    },
    acceptInvitation: (ticketId, playerId, properties) => api.acceptTicket(ticketId, { playerId, properties }),
    leaveQueue: async (playerId, reason) => (await api.leaveQueue(playerId, { reason })).ticket,
    cancelTicket: (ticketId, reason) => api.deleteTicket(ticketId, { reason }),
    async getQueueStatus(playerId) {
      const { status, ticket } = await api.getPlayer(playerId);
      return status === "idle" || status === "playing" ? null : ticket;
    },

    tryFormMatch: async (gameMode, overrides) =>
      structuredClone(await formNow(ctx, validate(id, gameMode, "gameMode"), overrides)),
    async playerReady(playerId) {
      const player = await recordOf(playerId);
      if (player.matchId === undefined) throw new MusterError("not_found", `${quote(player.id)} is not in a match.`);
      return api.ready(player.matchId, { playerId });
    },
    transitionToStarting: (matchId) => api.markStarting(matchId),
    endMatch: (matchId, ranks) => api.endMatch(matchId, { ranks }),
    cancelMatch: (matchId, reason, options) => api.cancelMatch(matchId, { ...options, reason }),
    async removePlayerFromMatch(playerId, min) {
      const fewest = optional(numeric(z.int().min(0).max(LIMITS.matchPlayers)), min, "min");
      const player = await recordOf(playerId);
      return player.matchId === undefined
        ? null
        : structuredClone(await leaveMatch(ctx, player.matchId, player.id, { fewest }));
    },
    setBackfill: async (matchId, wanted) =>
      (typeof wanted === "string" ? validate(flag, wanted, "wanted") : wanted)
        ? api.startBackfill(matchId)
        : api.stopBackfill(matchId),

    allocateServer: async (placeId, matchId, players) =>
      allocateNow(
        ctx,
        validate(id, matchId, "matchId"),
        optional(id, placeId, "placeId"),
        optional(listOf(id, LIMITS.matchPlayers), players, "players"),
      ),
    setServer: (matchId, server) => api.setMatchServer(matchId, server),
    teleportToMatch: (matchId, players, data) => api.teleport(matchId, { players, data }),
    recordPlayerJoined: (matchId, playerId) => api.playerJoined(matchId, { playerId }),
    registerServer: async (serverId, server, wait) => (await api.putServer(serverId, { ...server, ...wait })).match,
    withdrawServer: async (serverId) => (await api.deleteServer(serverId)).removed,

    storeHeartbeat: async ({ matchId, host, ...beat }) => api.putHeartbeat(matchId, { ...beat, playerId: host }),
    async removeHeartbeat(matchId, host) {
      // An admin who named no host would remove the players' listings too.
      await ((host ?? "") === "" ? asGameServer : api).deleteHeartbeat(matchId, { playerId: host });
    },
    getOpenMatches: async (filters) => (await api.getOpenMatches(filters)).matches,
    getMostPopularGameMode: (country) => api.getPopularMode({ country }),
    setRating: (playerId, gameMode, rating) => api.putRating(playerId, gameMode, rating),

    on: (type: string, listener: (event: never) => unknown) =>
      ctx.listeners.on(
        validate(z.enum([...EVENT_TYPES, ...LOBBY_EVENT_TYPES, "*"]), type, "event"),
        listener as (event: MusterEvent | LobbyEvent) => unknown,
      ),
    tick: () => manualTicks.tick(),
    processTimeouts: async () => (await manualTicks.tick({ lastTriesOnly: true })).expired,
    cleanup: () => cleanUp(ctx),
    cleanupExpiredServers: () => cleanUp(ctx, undefined, ["muster_matches", "muster_servers"]),
    start: () => runner.run(ctx),
    stop: () => runner.stop().finally(() => ctx.feeds.closeIdle()),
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
  const runner = new LocalRunner();
  return serviceFor(contextWithTickers(config, runner), runner);
}
