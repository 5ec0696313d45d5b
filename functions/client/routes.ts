// One method for each route, named as in the OpenAPI document.

import type { QueueConfig } from "../matching/queue-settings.ts";
import type { Metadata, Properties } from "../model/fields.ts";
import type { ServerDetails } from "../model/plugins.ts";
import type {
  Explanation,
  Listing,
  Match,
  Player,
  PopularMode,
  QueueStatus,
  Rating,
  Teleport,
  Ticket,
} from "../model/resources.ts";
import type {
  CallOptions,
  HeartbeatRequest,
  OpenMatchesRequest,
  PlayerOptions,
  RatingRequest,
  ServerRequest,
  TicketRequest,
  WaitOptions,
} from "./arguments.ts";
import { callTo, path, ticketCall } from "./calls.ts";
import type { Call, Send } from "./transport.ts";

export interface KeySet {
  keys: Record<string, string | undefined>[];
}

export type Routes = ReturnType<typeof routeMethods>;

export function routeMethods(send: Send) {
  const using =
    (method: string, traits?: Pick<Call<unknown>, "isPublic" | "unrepeatable">) =>
    <Result>(route: string, args?: object): Promise<Result> =>
      send({ ...callTo<Result>(method, route, args), ...traits });
  const [get, post, put, remove] = [using("GET"), using("POST"), using("PUT"), using("DELETE")];
  const [getPublic, postOnce] = [using("GET", { isPublic: true }), using("POST", { unrepeatable: true })];

  return {
    createTicket: async (request: TicketRequest & PlayerOptions) => send<Ticket>(ticketCall(request)),
    getTicket: async (ticketId: string, options?: WaitOptions & PlayerOptions) =>
      get<Ticket>(path`/matchmaker/${ticketId}`, options),
    deleteTicket: async (ticketId: string, options?: { reason?: string } & PlayerOptions) =>
      remove<Ticket>(path`/matchmaker/${ticketId}`, options),
    acceptTicket: async (
      ticketId: string,
      options?: { properties?: Properties; leaveMatch?: boolean } & PlayerOptions,
    ) => post<Ticket>(path`/matchmaker/${ticketId}/accept`, options),
    explainTicket: async (ticketId: string, options?: PlayerOptions) =>
      get<Explanation>(path`/matchmaker/${ticketId}/explain`, options),

    getPlayer: async (playerId = "me", options?: WaitOptions & CallOptions) =>
      get<Player>(path`/players/${playerId}`, options),
    getPlayers: async (playerIds: string[], options?: CallOptions) =>
      get<{ players: Player[] }>("/players", { ...options, id: playerIds }),
    leaveQueue: async (playerId = "me", options?: { reason?: string } & CallOptions) =>
      remove<{ ticket: Ticket | null }>(path`/players/${playerId}/ticket`, options),
    getRating: async (playerId: string, mode: string, options?: CallOptions) =>
      get<Rating>(path`/players/${playerId}/ratings/${mode}`, options),
    putRating: async (playerId: string, mode: string, request: RatingRequest & CallOptions) =>
      put<Rating>(path`/players/${playerId}/ratings/${mode}`, request),

    getMatch: async (matchId: string, options?: WaitOptions & PlayerOptions) =>
      get<Match>(path`/matches/${matchId}`, options),
    ready: async (matchId: string, options?: PlayerOptions) => post<Match>(path`/matches/${matchId}/ready`, options),
    leaveMatch: async (matchId: string, options?: PlayerOptions) =>
      post<Match>(path`/matches/${matchId}/leave`, options),
    playerJoined: async (matchId: string, options?: PlayerOptions) =>
      post<Match>(path`/matches/${matchId}/joined`, options),
    markStarting: async (matchId: string, options?: CallOptions) =>
      post<Match>(path`/matches/${matchId}/starting`, options),
    startMatch: async (matchId: string, options?: CallOptions) => post<Match>(path`/matches/${matchId}/start`, options),
    endMatch: async (matchId: string, options?: { ranks?: Record<string, number> } & CallOptions) =>
      post<Match>(path`/matches/${matchId}/end`, options),
    cancelMatch: async (matchId: string, options?: { reason?: string; requeue?: boolean } & CallOptions) =>
      post<Match>(path`/matches/${matchId}/cancel`, options),
    startBackfill: async (matchId: string, options?: CallOptions) =>
      post<Match>(path`/matches/${matchId}/backfill`, options),
    stopBackfill: async (matchId: string, options?: CallOptions) =>
      remove<Match>(path`/matches/${matchId}/backfill`, options),
    setMatchServer: async (matchId: string, request: ServerDetails & CallOptions) =>
      put<Match>(path`/matches/${matchId}/server`, request),
    teleport: async (matchId: string, options?: { players?: string[]; data?: Metadata } & CallOptions) =>
      postOnce<Teleport>(path`/matches/${matchId}/teleports`, options),

    getQueues: async (options?: CallOptions) => get<{ queues: QueueStatus[] }>("/queues", options),
    // Settings are camelCase on the wire too.
    putQueue: async (mode: string, settings: Omit<QueueConfig, "gameMode">, options?: CallOptions) =>
      send<QueueStatus>({ ...callTo("PUT", path`/queues/${mode}`, options), body: settings }),
    deleteQueue: async (mode: string, options?: CallOptions) =>
      remove<{ queues: QueueStatus[] }>(path`/queues/${mode}`, options),
    formMatch: async (mode: string, options?: CallOptions) =>
      postOnce<{ match: Match | null }>(path`/queues/${mode}/form`, options),

    putServer: async (serverId: string, request: ServerRequest & WaitOptions & CallOptions) =>
      put<{ match: Match | null }>(path`/servers/${serverId}`, request),
    deleteServer: async (serverId: string, options?: CallOptions) =>
      remove<{ removed: boolean }>(path`/servers/${serverId}`, options),
    getJwks: async (options?: CallOptions) => getPublic<KeySet>("/jwks.json", options),
    rotateJoinKey: async (options?: CallOptions) => postOnce<KeySet>("/jwks/rotate", options),

    putHeartbeat: async (matchId: string, request: HeartbeatRequest & PlayerOptions) =>
      put<Listing>(path`/heartbeats/${matchId}`, request),
    deleteHeartbeat: async (matchId: string, options?: PlayerOptions) =>
      remove<{ match_id: string }>(path`/heartbeats/${matchId}`, options),
    getListing: async (matchId: string, options?: CallOptions) => get<Listing>(path`/heartbeats/${matchId}`, options),
    getOpenMatches: async (options?: OpenMatchesRequest & CallOptions) =>
      get<{ matches: Listing[] }>("/open-matches", options),
    getPopularMode: async (options?: { country?: string } & CallOptions) => get<PopularMode>("/popular-mode", options),

    getHealth: async (options?: CallOptions) => getPublic<{ status: "ok" }>("/health", options),
  };
}
