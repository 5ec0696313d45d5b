import { path } from "./api.js";
import { ask } from "./dialog.js";
import { button, el } from "./dom.js";
import { chips, count, facts, heading, link, number, playerLinks, quiet, seconds, table } from "./parts.js";

const LIVE = ["inviting", "waiting", "queued"];

function explanationView({ summary, terms, refusals, compatible_tickets, players_needed, sampled }) {
  const rows = [
    ...terms.map(({ term, rules_out }) => [el("code", {}, term), number(rules_out)]),
    ...refusals.map(({ property, tickets }) => [["Others' terms on ", el("code", {}, property)], number(tickets)]),
  ];
  return el(
    "div",
    { class: "explanation" },
    el("p", {}, summary),
    rows.length > 0 && table(["Term", "Rules out"], rows),
    quiet(`${compatible_tickets} of ${sampled} compatible · ${count(players_needed, "more player")} needed`),
  );
}

async function cancel({ api, changed }, { ticket_id, players, mode }) {
  const run = () => api("DELETE", path`matchmaker/${ticket_id}?reason=cancelled_by_admin`);
  const content = el("p", {}, `${players.join(", ")} will leave ${mode}.`);
  if (await ask("Cancel this ticket?", content, [{ label: "Cancel ticket", style: "danger", run }])) changed();
}

/**
 * @param {import("./inspector.js").Panel} panel
 * @param {import("../../model/resources.ts").Ticket} ticket
 */
export async function ticketView(panel, ticket) {
  const { ticket_id: id, members, query } = ticket;
  const live = LIVE.includes(ticket.status);
  // A ticket whose queue has been removed has no explanation, and can still be read and cancelled.
  const explanation =
    live &&
    (await panel.api("GET", path`matchmaker/${id}/explain`).then(explanationView, ({ message }) => quiet(message)));
  const party = members.map(({ player_id, accepted, properties }) =>
    el("div", {}, link("player", player_id), accepted ? " " : " (invited) ", chips(properties)),
  );
  return [
    heading("Ticket in", ticket.mode, ticket.paused ? "paused" : ticket.status),
    explanation,
    facts({
      Players: members.length > 1 ? party : playerLinks(ticket.players),
      Waited: seconds(ticket.waited_seconds),
      Position: ticket.position,
      Properties: chips(ticket.properties),
      Query: query && el("code", {}, query),
      Latencies: chips(ticket.latencies),
      Metadata: chips(ticket.metadata),
      Match: ticket.match_id && link("match", ticket.match_id),
      Reason: ticket.reason,
      Id: link("ticket", id),
    }),
    live && button("Cancel ticket…", () => cancel(panel, ticket), { class: "danger" }),
  ];
}
