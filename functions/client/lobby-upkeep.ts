// What a live lobby does in the background.
import type { Lobby, Match, Player } from "../model/resources.ts";
import type { Routes } from "./calls.ts";
import { hasCode } from "./errors.ts";
import { LEAST_POLL_MS, type SearchOptions } from "./follow.ts";
import { pause } from "./retries.ts";
import type { Searches } from "./search.ts";
import { type SubscribeOptions, subscribe } from "./subscription.ts";
import type { Send } from "./transport.ts";

interface Upkeep {
  playerId?: string;
  onError?(error: unknown): void;
}

export interface MatchOptions {
  /** Once for each match that the lobby queues for or starts, when it can be played. For the host too. */
  onMatch?(match: Match): void;
  /** How to wait for those matches. */
  search?: Omit<SearchOptions, "signal" | "playerId">;
}

const RETRY_SECONDS = 3;

/** Beats until `signal` aborts, or the seat is gone. */
export async function keepSeat(
  routes: Routes,
  id: string,
  { playerId, onError = console.error }: Upkeep,
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted) {
    let seconds = RETRY_SECONDS;
    try {
      seconds = (await routes.beatLobby(id, { playerId, signal, retrySeconds: 0 })).next_beat_seconds;
    } catch (error) {
      if (signal.aborted || hasCode(error, "not_found")) return;
      onError(error);
    }
    await pause(seconds * 1000, signal);
  }
}

/** A subscription ends when it is refused. The beats would go on, and keep a seat in a lobby that nobody sees. */
export async function keepListening(
  send: Send,
  listeners: SubscribeOptions,
  { onError = console.error }: Upkeep,
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted) {
    await new Promise<void>((resolve) => {
      const finish = (): void => {
        unsubscribe();
        signal.removeEventListener("abort", finish);
        resolve();
      };
      const unsubscribe = subscribe(send, {
        ...listeners,
        onError(error, { retrying }) {
          if (!retrying) finish();
          onError(error);
        },
      });
      signal.addEventListener("abort", finish);
    });
    await pause(RETRY_SECONDS * 1000, signal);
  }
}

/** Follows a lobby by long polls, which unlike a stream can be paced, until `signal` aborts or the player is out. */
export async function keepPolling(
  routes: Routes,
  current: () => Lobby,
  { onLobby, onState }: { onLobby(lobby: Lobby): void; onState(player: Player): void },
  { playerId, onError = console.error }: Upkeep,
  signal: AbortSignal,
): Promise<void> {
  const call = { playerId, signal, retrySeconds: 0 };
  while (!signal.aborted) {
    const { lobby_id, version } = current();
    const soonest = Date.now() + LEAST_POLL_MS;
    try {
      await routes.getLobby(lobby_id, { ...call, wait: 25, version }).then(onLobby, async (error) => {
        if (!hasCode(error, "not_found")) throw error;
        onState(await routes.getPlayer(playerId, call));
      });
      if (current().version === version) await pause(soonest - Date.now(), signal);
    } catch (error) {
      if (signal.aborted) return;
      onError(error);
      await pause(RETRY_SECONDS * 1000, signal);
    }
  }
}

/** Gives a function to call on each change. A ticket that a match gives back is still the same search. */
export function matchFollower(
  routes: Searches,
  current: () => Lobby,
  { onMatch, search, playerId, onError = console.error }: Upkeep & MatchOptions,
  signal: AbortSignal,
): () => void {
  let isFollowing = false;
  let lastTold: string | undefined;
  function follow(): void {
    const { ticket_id, match_id } = current();
    const followed = ticket_id ?? match_id;
    if (!onMatch || isFollowing || signal.aborted || followed === null || followed === lastTold) return;
    isFollowing = true;
    void routes
      .resumeMatch({ ...search, playerId })
      .then((match) => {
        if (!match || match.match_id === lastTold || signal.aborted) return;
        lastTold = match.match_id;
        onMatch(match);
      })
      .catch((error) => signal.aborted || onError(error))
      .finally(() => {
        isFollowing = false;
        if ((current().ticket_id ?? current().match_id) !== followed) follow();
      });
  }
  return follow;
}
