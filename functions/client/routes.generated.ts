// Written by `npm run generate` from functions/features/operation-list.ts. Edit the operations, not this file.
import type { Metadata, PlayerId, Properties } from "../model/fields.ts";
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
import type { Route } from "./route.ts";

export interface PutHeartbeatFields {
  mode: string;
  country?: string;
  address: string;
  playerCount: number;
  maxPlayers: number;
  open?: boolean;
  properties?: Properties;
  /** The player for whom a server acts. */
  playerId?: PlayerId;
}

export interface DeleteHeartbeatFields {
  /** The player for whom a server acts. */
  playerId?: PlayerId;
}

export interface GetOpenMatchesFields {
  mode?: string;
  country?: string;
  query?: string;
  limit?: number;
}

export interface GetPopularModeFields {
  country?: string;
}

export interface GetMatchFields {
  /** Seconds to wait for a change. */
  wait?: number;
  /** With `wait`: answer once the version is past this. */
  version?: number;
  /** The player for whom a server acts. */
  playerId?: PlayerId;
}

export interface ReadyFields {
  /** The player for whom a server acts. */
  playerId?: PlayerId;
}

export interface LeaveMatchFields {
  /** The player for whom a server acts. */
  playerId?: PlayerId;
}

export interface PlayerJoinedFields {
  /** The player for whom a server acts. */
  playerId?: PlayerId;
}

export interface EndMatchFields {
  /** Player id to place; 1 is best. */
  ranks?: Record<string, number>;
}

export interface CancelMatchFields {
  reason?: string;
  /** Send its tickets back to their old places. */
  requeue?: boolean;
}

export interface SetMatchServerFields {
  address?: string;
  accessCode?: string;
  placeId?: string;
}

export interface TeleportFields {
  players?: PlayerId[];
  data?: Metadata;
}

export interface GetPlayerFields {
  /** Seconds to wait for a change. */
  wait?: number;
  /** With `wait`: answer once the version is past this. */
  version?: number;
}

export interface PutServerFields {
  /** Seconds to wait for a change. */
  wait?: number;
  /** With `wait`: answer once the version is past this. */
  version?: number;
  modes: string[];
  address: string;
  properties?: Properties;
}

export interface CreateTicketFields {
  mode: string;
  properties?: Properties;
  query?: string;
  party?: (PlayerId | { playerId: PlayerId; properties?: Properties })[];
  metadata?: Metadata;
  /** Round-trip milliseconds to each region. */
  latencies?: Record<string, number>;
  /** Leave the current match first. */
  leaveMatch?: boolean;
  idempotencyKey?: string;
  /** The player for whom a server acts. */
  playerId?: PlayerId;
}

export interface GetTicketFields {
  /** Seconds to wait for a change. */
  wait?: number;
  /** With `wait`: answer once the version is past this. */
  version?: number;
  /** The player for whom a server acts. */
  playerId?: PlayerId;
}

export interface DeleteTicketFields {
  reason?: string;
  /** The player for whom a server acts. */
  playerId?: PlayerId;
}

export interface AcceptTicketFields {
  properties?: Properties;
  leaveMatch?: boolean;
  /** The player for whom a server acts. */
  playerId?: PlayerId;
}

export interface ExplainTicketFields {
  /** The player for whom a server acts. */
  playerId?: PlayerId;
}

export interface LeaveQueueFields {
  reason?: string;
}

export interface PutRatingFields {
  rating: number;
  deviation?: number;
  matches?: number;
}

/** A method for each route. `Options` is what every method also takes. */
export interface RouteMethods<Options> {
  /** Whether this instance is up. It costs no read. */
  getHealth(options?: Options): Promise<{ status: "ok" }>;
  /** List a match, or keep it listed. Send one every 10 s. */
  putHeartbeat(matchId: string, options: PutHeartbeatFields & Options): Promise<Listing>;
  /** Remove the caller's listing. An admin removes every listing with this id. */
  deleteHeartbeat(matchId: string, options?: DeleteHeartbeatFields & Options): Promise<{ match_id: string }>;
  /** Look up a live listing, open or not. */
  getListing(matchId: string, options?: Options): Promise<Listing>;
  /** List matches that are alive, open and have room, to be tried in order. */
  getOpenMatches(options?: GetOpenMatchesFields & Options): Promise<{ matches: Listing[] }>;
  /** The mode with most players, in a country or the world. */
  getPopularMode(options?: GetPopularModeFields & Options): Promise<PopularMode>;
  /** The public keys of join tokens. */
  getJwks(options?: Options): Promise<{ keys: Record<string, string>[] }>;
  /** Publish a new join-token key, which signs from two minutes on. */
  rotateJoinKey(options?: Options): Promise<{ keys: Record<string, string>[] }>;
  /** Read a match, or wait for any change to it. */
  getMatch(matchId: string, options?: GetMatchFields & Options): Promise<Match>;
  /** Answer the ready check. */
  ready(matchId: string, options?: ReadyFields & Options): Promise<Match>;
  /** Leave a match. */
  leaveMatch(matchId: string, options?: LeaveMatchFields & Options): Promise<Match>;
  /** As its server or host, record a player's arrival. */
  playerJoined(matchId: string, options?: PlayerJoinedFields & Options): Promise<Match>;
  /** As its server or host, move a forming match to starting. */
  markStarting(matchId: string, options?: Options): Promise<Match>;
  /** As its server or host, move a starting match to active. */
  startMatch(matchId: string, options?: Options): Promise<Match>;
  /** As its server or host, end an active match. Only a server may report the result. */
  endMatch(matchId: string, options?: EndMatchFields & Options): Promise<Match>;
  /** As its server or host, cancel a match. */
  cancelMatch(matchId: string, options?: CancelMatchFields & Options): Promise<Match>;
  /** As its server or host, have an active match's empty places filled from the queue. */
  startBackfill(matchId: string, options?: Options): Promise<Match>;
  /** As its server or host, stop refilling a match. */
  stopBackfill(matchId: string, options?: Options): Promise<Match>;
  /** As its server or host, say where a match is played. The first call wins. */
  setMatchServer(matchId: string, options?: SetMatchServerFields & Options): Promise<Match>;
  /** As its server or host, teleport players to the match's server. */
  teleport(matchId: string, options?: TeleportFields & Options): Promise<Teleport>;
  /** Form a match now, if enough players suit each other among a pool's oldest 1,000 tickets. */
  formMatch(mode: string, options?: Options): Promise<{ match: Match | null }>;
  /** Read all that a restarted client needs. "me" is the caller. */
  getPlayer(playerId?: PlayerId, options?: GetPlayerFields & Options): Promise<Player>;
  /** Read up to 200 players at once. */
  getPlayers(id: PlayerId[], options?: Options): Promise<{ players: Player[] }>;
  /** Register or renew a pool server, and get its match. */
  putServer(serverId: string, options: PutServerFields & Options): Promise<{ match: Match | null }>;
  /** Withdraw a pool server, finishing any match that it has. */
  deleteServer(serverId: string, options?: Options): Promise<{ removed: boolean }>;
  /** List each mode's sizes, players waiting and estimated wait, and for an admin its settings. */
  getQueues(options?: Options): Promise<{ queues: QueueStatus[] }>;
  /** Store a queue's settings, in place of any that it had. */
  putQueue(
    mode: string,
    settings: {
      maxPlayers?: number;
      minPlayers?: number;
      partialAfterSeconds?: number;
      teamCount?: number;
      teamSize?: number;
      teamAssignment?: "round-robin" | "balanced";
      strategy?: string;
      useMMR?: boolean;
      skillWindow?: { start?: number; step?: number };
      defaultSkill?: number;
      maxMMRDelta?: number;
      maxTeamGap?: number;
      expansion?: Record<string, { step?: number; max?: number; afterSeconds?: number; dropAfterSeconds?: number }>;
      maxLatencyMs?: number;
      agreeOn?: string[];
      roles?: Record<string, number>;
      ratings?: boolean;
      timeoutSeconds?: number;
      maxQueue?: number;
      maxWaiting?: number;
      partitionBy?: Record<string, string[]>;
      trustParties?: boolean;
      readyCheckSeconds?: number;
      autoStart?: boolean;
      allocator?: object;
      placeId?: string;
      maxRetries?: number;
      retryDelaySeconds?: number;
      joinTimeoutSeconds?: number;
      reservationTimeoutSeconds?: number;
      maxMatchSeconds?: number;
    },
    options?: Options,
  ): Promise<QueueStatus>;
  /** Remove a queue's stored settings. A queue of the configuration file goes back to what the file says. */
  deleteQueue(mode: string, options?: Options): Promise<{ queues: QueueStatus[] }>;
  /** Join a queue. The same request again returns the same ticket. */
  createTicket(options: CreateTicketFields & Options): Promise<Ticket>;
  /** Read a ticket, or wait for it to finish or change status. */
  getTicket(ticketId: string, options?: GetTicketFields & Options): Promise<Ticket>;
  /** Leave the queue, with the whole party. */
  deleteTicket(ticketId: string, options?: DeleteTicketFields & Options): Promise<Ticket>;
  /** Accept an invitation to a party. */
  acceptTicket(ticketId: string, options?: AcceptTicketFields & Options): Promise<Ticket>;
  /** Say why a ticket is still waiting. */
  explainTicket(ticketId: string, options?: ExplainTicketFields & Options): Promise<Explanation>;
  /** Leave whichever queue the player is in. */
  leaveQueue(playerId?: PlayerId, options?: LeaveQueueFields & Options): Promise<{ ticket: Ticket | null }>;
  /** Read a player's rating in a mode. */
  getRating(playerId: PlayerId, mode: string, options?: Options): Promise<Rating>;
  /** Import a rating. */
  putRating(playerId: PlayerId, mode: string, options: PutRatingFields & Options): Promise<Rating>;
}

export const ROUTES = {
  getHealth: { method: "GET", path: "/health", isPublic: true },
  putHeartbeat: { method: "PUT", path: "/heartbeats/{match_id}", positional: ["match_id"] },
  deleteHeartbeat: { method: "DELETE", path: "/heartbeats/{match_id}", positional: ["match_id"] },
  getListing: { method: "GET", path: "/heartbeats/{match_id}", positional: ["match_id"] },
  getOpenMatches: { method: "GET", path: "/open-matches" },
  getPopularMode: { method: "GET", path: "/popular-mode" },
  getJwks: { method: "GET", path: "/jwks.json", isPublic: true },
  rotateJoinKey: { method: "POST", path: "/jwks/rotate", unrepeatable: true },
  getMatch: { method: "GET", path: "/matches/{match_id}", positional: ["match_id"] },
  ready: { method: "POST", path: "/matches/{match_id}/ready", positional: ["match_id"] },
  leaveMatch: { method: "POST", path: "/matches/{match_id}/leave", positional: ["match_id"] },
  playerJoined: { method: "POST", path: "/matches/{match_id}/joined", positional: ["match_id"] },
  markStarting: { method: "POST", path: "/matches/{match_id}/starting", positional: ["match_id"] },
  startMatch: { method: "POST", path: "/matches/{match_id}/start", positional: ["match_id"] },
  endMatch: { method: "POST", path: "/matches/{match_id}/end", positional: ["match_id"] },
  cancelMatch: { method: "POST", path: "/matches/{match_id}/cancel", positional: ["match_id"] },
  startBackfill: { method: "POST", path: "/matches/{match_id}/backfill", positional: ["match_id"] },
  stopBackfill: { method: "DELETE", path: "/matches/{match_id}/backfill", positional: ["match_id"] },
  setMatchServer: { method: "PUT", path: "/matches/{match_id}/server", positional: ["match_id"] },
  teleport: { method: "POST", path: "/matches/{match_id}/teleports", positional: ["match_id"], unrepeatable: true },
  formMatch: { method: "POST", path: "/queues/{mode}/form", positional: ["mode"], unrepeatable: true },
  getPlayer: { method: "GET", path: "/players/{player_id}", positional: ["player_id"], defaultsToMe: true },
  getPlayers: { method: "GET", path: "/players", positional: ["id"] },
  putServer: { method: "PUT", path: "/servers/{server_id}", positional: ["server_id"], query: ["wait", "version"] },
  deleteServer: { method: "DELETE", path: "/servers/{server_id}", positional: ["server_id"] },
  getQueues: { method: "GET", path: "/queues" },
  putQueue: { method: "PUT", path: "/queues/{mode}", positional: ["mode", "settings"], wholeBody: "settings" },
  deleteQueue: { method: "DELETE", path: "/queues/{mode}", positional: ["mode"] },
  createTicket: { method: "POST", path: "/matchmaker", takesIdempotencyKey: true },
  getTicket: { method: "GET", path: "/matchmaker/{ticket_id}", positional: ["ticket_id"] },
  deleteTicket: { method: "DELETE", path: "/matchmaker/{ticket_id}", positional: ["ticket_id"] },
  acceptTicket: { method: "POST", path: "/matchmaker/{ticket_id}/accept", positional: ["ticket_id"] },
  explainTicket: { method: "GET", path: "/matchmaker/{ticket_id}/explain", positional: ["ticket_id"] },
  leaveQueue: { method: "DELETE", path: "/players/{player_id}/ticket", positional: ["player_id"], defaultsToMe: true },
  getRating: { method: "GET", path: "/players/{player_id}/ratings/{mode}", positional: ["player_id", "mode"] },
  putRating: { method: "PUT", path: "/players/{player_id}/ratings/{mode}", positional: ["player_id", "mode"] },
} satisfies Record<string, Route>;
