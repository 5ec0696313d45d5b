import { MusterError } from "../../basics/errors.ts";
import { type LobbyRecord, memberOf } from "../../model/lobby.ts";
import type { Caller } from "../../runtime/caller.ts";

export const maySee = (lobby: LobbyRecord | undefined, actor: Caller): boolean =>
  lobby !== undefined && (actor.role !== "player" || memberOf(lobby, actor.playerId) !== undefined);

/** A stranger gets the same answer whether or not the lobby exists. */
export const noSuchLobby = (): MusterError =>
  new MusterError("not_found", "There is no such lobby, or you are not in it.");

export function visibleTo<Lobby extends LobbyRecord>(lobby: Lobby | undefined, actor: Caller): Lobby {
  if (!lobby || !maySee(lobby, actor)) throw noSuchLobby();
  return lobby;
}

export function hostedBy<Lobby extends LobbyRecord>(lobby: Lobby | undefined, actor: Caller): Lobby {
  const visible = visibleTo(lobby, actor);
  if (actor.role === "player" && actor.playerId !== visible.host)
    throw new MusterError("forbidden", "Only the lobby's host or a server may do this.");
  return visible;
}
