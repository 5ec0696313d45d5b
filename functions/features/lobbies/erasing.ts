import type { Lobby } from "../../model/resources.ts";
import type { Erasure } from "../../runtime/document-kind.ts";
import { renamed, renamedTicketId } from "../tickets/erasing.ts";

/** A lobby as an event shows it, with one player's id and data taken out. */
export function lobbyViewWithout(erasure: Erasure, lobby: Lobby): Lobby {
  const { playerId, alias } = erasure;
  return {
    ...lobby,
    host: renamed(erasure, lobby.host),
    // An address is its host's own machine.
    address: lobby.host === playerId ? null : lobby.address,
    members: lobby.members.map((member) =>
      member.player_id === playerId ? { ...member, player_id: alias, properties: {} } : member,
    ),
    ticket_id: lobby.ticket_id && renamedTicketId(erasure, lobby.ticket_id),
  };
}
