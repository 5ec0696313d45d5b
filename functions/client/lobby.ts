// A lobby that keeps itself current, and keeps its player's seat.

import type { Lobby, LobbyEvent, LobbyMessage, Match, Player } from "../model/resources.ts";
import type { Routes } from "./calls.ts";
import { MusterClientError } from "./errors.ts";
import { keepListening, keepPolling, keepSeat, type MatchOptions, matchFollower } from "./lobby-upkeep.ts";
import type { StartLobbyFields, UpdateLobbyFields, UpdateLobbyMemberFields } from "./routes.generated.ts";
import type { FindMatchOptions, Searches } from "./search.ts";
import type { Send } from "./transport.ts";

export interface LobbyOptions extends MatchOptions {
  /** After each change, in order. Quick changes may come as one. */
  onChange?(lobby: Lobby, before: Lobby): void;
  /** Each message once, in order, beginning with those of the last minute. It takes a stream, which keeps an instance billed. */
  onMessage?(message: LobbyMessage): void;
  /** The player is out, other than by `leave`, and the lobby has stopped. */
  onLeft?(reason: NonNullable<LobbyEvent["reason"]>): void;
  /** A heartbeat or the connection failed, and will be tried again; or a search for `onMatch` ended. Default: `console.error`. */
  onError?(error: unknown): void;
  /** With a server key: the member. */
  playerId?: string;
}

export interface LiveLobby {
  readonly state: Lobby;
  readonly playerId: string;
  readonly isHost: boolean;
  /** As the host. */
  update(changes: Omit<UpdateLobbyFields, "playerId">): Promise<Lobby>;
  /** Changes this player's own properties, latencies or readiness. */
  updateMe(changes: UpdateLobbyMemberFields): Promise<Lobby>;
  /** To one member, or else to all the others. Messages arrive in the order of these calls. */
  send(data: unknown, to?: string): Promise<void>;
  kick(playerId: string, options?: { ban?: boolean }): Promise<void>;
  /** As the host, starts a private match. */
  start(options?: Omit<StartLobbyFields, "playerId">): Promise<Match>;
  /** As the host, queues the whole lobby. */
  findMatch(options: Omit<FindMatchOptions, "lobbyId" | "party" | "playerId">): Promise<Match>;
  leave(): Promise<void>;
  /** Stops following and beating. The seat is kept until it times out, as it is across a reload. */
  stop(): void;
}

export interface Lobbies {
  /** Follows a lobby that the player has just made or joined. */
  followLobby(lobby: Pick<Lobby, "lobby_id">, options?: LobbyOptions): Promise<LiveLobby>;
  /** Follows whichever lobby the player is in, as after a reload. Null if there is none. */
  resumeLobby(options?: LobbyOptions): Promise<LiveLobby | null>;
}

function follow(send: Send, routes: Routes & Searches, me: string, first: Lobby, options: LobbyOptions): LiveLobby {
  const { onChange, onMessage, onLeft, playerId } = options;
  const id = first.lobby_id;
  const stopper = new AbortController();
  let state = first;
  let lastSeq = 0;
  let isLeaving = false;
  let sending: Promise<unknown> = Promise.resolve();
  const stop = (): void => stopper.abort();

  const followMatch = matchFollower(routes, () => state, options, stopper.signal);

  function see(lobby: Lobby): Lobby {
    const before = state;
    if (lobby.version <= before.version || stopper.signal.aborted) return lobby;
    state = lobby;
    followMatch();
    onChange?.(lobby, before);
    return lobby;
  }
  function end(reason: NonNullable<LobbyEvent["reason"]> = "timeout"): void {
    if (stopper.signal.aborted) return;
    stop();
    if (!isLeaving) onLeft?.(reason);
  }
  function onLobbyEvent({ lobby_id, lobby, message, player_id, reason }: LobbyEvent): void {
    if (lobby_id !== id) return;
    if (lobby) see(lobby);
    else if (player_id === me) end(reason);
    if (!message || message.seq <= lastSeq) return;
    lastSeq = message.seq;
    onMessage?.(message);
  }
  function onState({ lobby, left_lobby: left }: Player): void {
    if (lobby?.lobby_id === id) see(lobby);
    else end(left?.lobby_id === id ? left.reason : lobby ? "left" : undefined);
  }

  followMatch();
  if (onMessage) void keepListening(send, { onState, onLobbyEvent, playerId }, options, stopper.signal);
  else void keepPolling(routes, () => state, { onLobby: see, onState }, options, stopper.signal);
  // The player's state says why the seat is gone.
  void keepSeat(routes, id, options, stopper.signal)
    .then(() => routes.getPlayer(playerId, { signal: stopper.signal }).then(onState))
    .catch(() => {})
    .then(() => end());

  return {
    get state() {
      return state;
    },
    get isHost() {
      return state.host === me;
    },
    playerId: me,
    update: (changes) => routes.updateLobby(id, { ...changes, playerId }).then(see),
    updateMe: (changes) => routes.updateLobbyMember(id, me, changes).then(see),
    async send(data, to) {
      const sent = sending.then(() => routes.sendLobbyMessage(id, { data, to, playerId }));
      sending = sent.catch(() => {});
      await sent;
    },
    async kick(other, { ban } = {}) {
      const { lobby } = await routes.removeLobbyMember(id, other, { ban });
      if (lobby) see(lobby);
    },
    start: (asked) => routes.startLobby(id, { ...asked, playerId }),
    findMatch: (asked) => routes.findMatch({ ...asked, lobbyId: id, playerId }),
    async leave() {
      isLeaving = true;
      await routes.removeLobbyMember(id, me).finally(stop);
    },
    stop,
  };
}

export function lobbies(send: Send, routes: Routes & Searches): Lobbies {
  return {
    async followLobby({ lobby_id }, options = {}) {
      const { player_id, lobby } = await routes.getPlayer(options.playerId);
      if (lobby?.lobby_id !== lobby_id) throw new MusterClientError("not_found", "The player is not in that lobby.");
      return follow(send, routes, player_id, lobby, options);
    },
    async resumeLobby(options = {}) {
      const { player_id, lobby } = await routes.getPlayer(options.playerId);
      return lobby && follow(send, routes, player_id, lobby, options);
    },
  };
}
