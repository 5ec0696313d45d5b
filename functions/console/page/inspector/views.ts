// For each kind of address: what to ask Muster for, and the view that shows it.
import { type ComponentChild, h } from "preact";
import type { Ticket } from "../../../client/index.ts";
import type { Api } from "../api/connect.ts";
import { hasCode, messageOf } from "../api/errors.ts";
import type { Kind } from "../ui/links.ts";
import { quiet } from "../ui/text.ts";
import { ExplanationView } from "./explanation.ts";
import { ListingView } from "./listing.ts";
import { MatchView } from "./match.ts";
import { PlayerView } from "./player.ts";
import { QueueView } from "./queue.ts";
import { isLive, TicketView } from "./ticket.ts";

async function explained(api: Api, ticket: Ticket): Promise<ComponentChild> {
  if (!isLive(ticket)) return h(TicketView, { ticket });
  const explanation = await api.explainTicket(ticket.ticket_id).then(
    (found) => h(ExplanationView, found),
    // A ticket whose queue has been removed has no explanation, and can still be read and cancelled.
    (error) => quiet(messageOf(error)),
  );
  return h(TicketView, { ticket, explanation });
}

const VIEWS: Record<Kind, (api: Api, id: string) => Promise<ComponentChild>> = {
  ticket: async (api, id) => explained(api, await api.getTicket(id)),

  async match(api, id) {
    try {
      return h(MatchView, { match: await api.getMatch(id) });
    } catch (error) {
      if (!hasCode(error, "not_found")) throw error;
      // A game may list matches that no queue made.
      return h(ListingView, { listing: await api.getListing(id).catch(() => Promise.reject(error)) });
    }
  },

  async player(api, id) {
    // getPlayer would take the id "me" for the caller.
    const [player] = (await api.getPlayers([id])).players;
    if (!player) return null;
    const { match, ticket } = player;
    return h(PlayerView, { player }, match ? h(MatchView, { match }) : ticket && (await explained(api, ticket)));
  },

  queue: async (api, mode) => h(QueueView, { mode, ...(await api.getConsoleTickets(mode)) }),
};

export async function loadView(api: Api, kind: string, id: string): Promise<ComponentChild> {
  if (id && Object.hasOwn(VIEWS, kind)) return VIEWS[kind as Kind](api, id);
  return quiet("See why a player is waiting, or what became of a match. Or pick from a queue's tickets.");
}
