// What the client's methods take. These are the API's fields in camelCase.
import type { Metadata, Properties } from "../model/fields.ts";

export interface CallOptions {
  signal?: AbortSignal;
  /** Replaces the client's `retrySeconds` for this call. */
  retrySeconds?: number;
}

export interface PlayerOptions extends CallOptions {
  /** With a server key: the player for whom the server acts. */
  playerId?: string;
}

export interface WaitOptions {
  /** Seconds to wait for a change, 25 at most. */
  wait?: number;
  /** The last version seen, so that nothing between two calls is missed. */
  version?: number;
}

export interface TicketRequest {
  mode: string;
  properties?: Properties;
  query?: string;
  /** The other members. Only a server may give their properties. */
  party?: (string | { playerId: string; properties?: Properties })[];
  metadata?: Metadata;
  /** Round-trip milliseconds to each region. */
  latencies?: Record<string, number>;
  /** Leave the current match first: "play again". */
  leaveMatch?: boolean;
  /** By default each call makes its own, which its retries share. */
  idempotencyKey?: string;
}

export interface HeartbeatRequest {
  mode: string;
  country?: string;
  address: string;
  playerCount: number;
  maxPlayers: number;
  open?: boolean;
  properties?: Properties;
}

export interface OpenMatchesRequest {
  mode?: string;
  country?: string;
  query?: string;
  limit?: number;
}

export interface ServerRequest {
  modes: string[];
  address: string;
  properties?: Properties;
}

export interface RatingRequest {
  rating: number;
  deviation?: number;
  matches?: number;
}
