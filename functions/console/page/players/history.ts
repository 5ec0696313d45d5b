import { h } from "preact";
import type { HistoryEntry, Match, Ticket } from "../../../client/index.ts";
import type { Api } from "../api/connect.ts";
import { ExplanationView } from "../inspector/explanation.ts";
import { everyoneIn, own } from "../inspector/match.ts";
import { Facts } from "../ui/facts.ts";
import { count, dayAndTime, seconds, signed } from "../ui/format.ts";
import { Heading } from "../ui/heading.ts";
import { link, playerLinks } from "../ui/links.ts";
import { Table } from "../ui/table.ts";
import { chips, quiet } from "../ui/text.ts";

function TicketEntry({ at, ticket, explanation }: HistoryEntry & { ticket: Ticket }) {
  const facts = {
    Reason: ticket.reason,
    Waited: seconds(ticket.waited_seconds),
    Party: ticket.players.length > 1 && playerLinks(ticket.players),
    Properties: chips(ticket.properties),
    Query: ticket.query && h("code", null, ticket.query),
  };
  return [
    h(Heading, { title: `Ticket in ${ticket.modes.join(", ")}`, status: ticket.status, note: dayAndTime(at) }),
    // Waiting can no longer help a ticket that has ended.
    explanation && h(ExplanationView, { ...explanation, waiting_helps: false }),
    h(Facts, { facts }),
  ];
}

function MatchEntry({ at, match, rating_changes = {}, id }: HistoryEntry & { match: Match; id: string }) {
  const isRated = Object.keys(rating_changes).length > 0;
  const rows = everyoneIn(match).map((player) => {
    const rank = own(match.ranks, player);
    const change = own(rating_changes, player);
    const outcome = [
      match.team_names[match.teams.findIndex((players) => players.includes(player))],
      rank && `place ${rank}`,
      match.at_fault.includes(player) ? "at fault" : match.left.includes(player) && "left",
    ];
    return [
      player === id ? h("strong", null, h("bdi", null, player)) : link("player", player),
      outcome.filter(Boolean).join(", "),
      change !== undefined && h("span", { class: change < 0 ? "loss" : "gain" }, signed(change)),
    ];
  });
  const title = link("match", match.match_id, `Match in ${match.mode}`);
  return [
    h(Heading, { title, status: match.status, note: dayAndTime(at) }),
    h(Table, { columns: ["Player", "Outcome", isRated ? "Rating" : ""], rows }),
    h(Facts, { facts: { Reason: match.reason } }),
  ];
}

export async function historyView(api: Api, id: string, entries: HistoryEntry[]) {
  if (entries.length === 0) {
    const { history_days: days } = await api.getConsoleRecords();
    return quiet(
      days ? `Nothing in the last ${count(days, "day")}.` : "No history is kept. Set historyDays to keep it.",
    );
  }
  const items = entries.map(({ match, ticket, ...entry }) =>
    h(
      "li",
      { key: match?.match_id ?? ticket?.ticket_id },
      match ? h(MatchEntry, { ...entry, match, id }) : ticket && h(TicketEntry, { ...entry, ticket }),
    ),
  );
  return h("ol", { class: "history" }, items);
}
