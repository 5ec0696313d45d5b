import type { LobbyEvent, MatchEvent, TicketEvent } from "../../model/resources.ts";
import type { Erasure } from "../../runtime/document-kind.ts";
import { changesIfAny, documentKind, editedJson } from "../../runtime/document-kind.ts";
import { deliveryDocument } from "../../runtime/events/deliveries.ts";
import { lobbyViewWithout } from "../lobbies/erasing.ts";
import { matchViewWithout, teleportViewWithout } from "../matches/erasing.ts";
import { renamed, ticketViewWithout } from "../tickets/erasing.ts";
import { deliver } from "./deliver.ts";

type StoredEvent = Partial<
  Pick<TicketEvent, "ticket"> & Pick<MatchEvent, "match" | "teleport"> & Pick<LobbyEvent, "lobby" | "player_id">
>;

/** The event is still sent, since a backend may need it to let the player go. It names them by their alias. */
function eventWithout(erasure: Erasure, event: StoredEvent): StoredEvent {
  const { ticket, match, teleport, lobby, player_id } = event;
  return {
    ...event,
    ticket: ticket && ticketViewWithout(erasure, ticket),
    match: match && matchViewWithout(erasure, match),
    teleport: teleport && teleportViewWithout(erasure, teleport),
    lobby: lobby && lobbyViewWithout(erasure, lobby),
    player_id: player_id && renamed(erasure, player_id),
  };
}

export const deliveryKind = documentKind(deliveryDocument, {
  oneFor: "Webhook that is still owed",
  indexes: [["webhook", "shard", "due_at"]],
  lifetime: {
    kept: "Until it is delivered, or given up",
    whenDue: (ctx, delivery) => deliver(ctx, delivery).then(() => "kept"),
    // The outbox sends these on time. Cleanup meets only those whose webhook is no longer configured.
    isUrgent: () => false,
  },
  personalData: {
    holds: "The event's ticket, match or lobby",
    mentions: {
      order: "last",
      erase(_, delivery, erasure) {
        const edit = (event: StoredEvent): StoredEvent => eventWithout(erasure, event);
        const { body, rest } = delivery.data;
        return changesIfAny(deliveryDocument, delivery, {
          body: editedJson(body, erasure, edit),
          rest: editedJson(rest, erasure, edit),
        });
      },
    },
  },
});
