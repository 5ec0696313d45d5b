import { isoTime } from "../basics/clock.ts";
import type { Properties } from "./fields.ts";
import type { Lobby, LobbyEvent, OpenLobby } from "./resources.ts";

export type LeavingReason = NonNullable<LobbyEvent["reason"]>;

export interface LobbyMember {
  id: string;
  /** It names the field of the lobby's document that holds this member's properties and readiness. */
  slot: string;
  /** The lobby's version when they joined. */
  since: number;
  /** Set if they came without the code, and so never agreed to whatever the host may choose. */
  isStranger?: true;
  properties: Properties;
  ready: boolean;
}

export interface LobbyRecord {
  id: string;
  version: number;
  code: string;
  mode?: string;
  host: string;
  /** Longest-standing first. */
  members: LobbyMember[];
  maxPlayers: number;
  isPublic: boolean;
  locked: boolean;
  hasPassword: boolean;
  properties: Properties;
  address?: string;
  ticketId?: string;
  matchId?: string;
  createdAt: number;
  /** The latest to go for any reason but their own wish, so that a stream can say why. */
  removed: [player: string, reason: LeavingReason][];
  /** Its latest starts that had an idempotency key, so that one which is sent again makes no second match. */
  starts?: { keyDigest: string; matchId: string }[];
}

const REMOVALS_KEPT = 8;

export const memberOf = ({ members }: LobbyRecord, playerId: string): LobbyMember | undefined =>
  members.find(({ id }) => id === playerId);

export const isBusy = ({ ticketId, matchId }: Pick<LobbyRecord, "ticketId" | "matchId">): boolean =>
  ticketId !== undefined || matchId !== undefined;

export const hasRoom = ({ members, maxPlayers }: LobbyRecord): boolean => members.length < maxPlayers;

/** An address is its host's own machine, and goes with them. */
export const withHost = (lobby: LobbyRecord, host: string): LobbyRecord =>
  host === lobby.host ? lobby : { ...lobby, host, address: undefined };

export function withMember(
  lobby: LobbyRecord,
  newcomer: Pick<LobbyMember, "id" | "properties" | "isStranger">,
): LobbyRecord {
  const taken = new Set(lobby.members.map(({ slot }) => slot));
  let index = 0;
  while (taken.has(String(index))) index++;
  const member = { ...newcomer, slot: String(index), since: lobby.version + 1, ready: false };
  const removed = lobby.removed.filter(([player]) => player !== member.id).slice(-REMOVALS_KEPT);
  return { ...lobby, members: [...lobby.members, member], removed };
}

/** If the host is among them, the longest-standing of the others takes over. */
export function withoutMembers(lobby: LobbyRecord, ids: string[], reason: LeavingReason): LobbyRecord {
  const members = lobby.members.filter(({ id }) => !ids.includes(id));
  const removed = [
    ...lobby.removed,
    ...(reason === "left" ? [] : ids).map((id): [string, LeavingReason] => [id, reason]),
  ];
  const next = { ...lobby, members, removed: removed.slice(-Math.max(REMOVALS_KEPT, ids.length)) };
  return ids.includes(lobby.host) && members[0] ? withHost(next, members[0].id) : next;
}

export function lobbyView(lobby: LobbyRecord): Lobby {
  return {
    lobby_id: lobby.id,
    version: lobby.version,
    code: lobby.code,
    mode: lobby.mode ?? null,
    host: lobby.host,
    members: lobby.members.map(({ id, properties, ready }) => ({ player_id: id, properties, ready })),
    max_players: lobby.maxPlayers,
    public: lobby.isPublic,
    locked: lobby.locked,
    has_password: lobby.hasPassword,
    properties: lobby.properties,
    address: lobby.address ?? null,
    ticket_id: lobby.ticketId ?? null,
    match_id: lobby.matchId ?? null,
    created_at: isoTime(lobby.createdAt),
  };
}

export function openLobbyView(lobby: LobbyRecord): OpenLobby {
  const { code, address, ticket_id, match_id, members, ...shown } = lobbyView(lobby);
  return {
    ...shown,
    members: members.map(({ player_id, ready }) => ({ player_id, ready })),
    player_count: members.length,
    busy: isBusy(lobby),
  };
}
