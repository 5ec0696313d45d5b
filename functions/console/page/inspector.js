// Shows one player, ticket, match or queue, named by the URL's fragment, so that links and Back work.
import { path } from "./api.js";
import { byId, el, render, setText } from "./dom.js";
import { listingView } from "./listings.js";
import { matchView } from "./match.js";
import { facts, hashOf, heading, link, playerLinks, quiet, seconds, table } from "./parts.js";
import { poll } from "./poll.js";
import { ticketView } from "./ticket.js";

/** @typedef {{api: import("./api.js").Api, changed: () => void}} Panel */

const LOADING = "Loading…";

const VIEWS = {
  ticket: async (panel, id) => ticketView(panel, await panel.api("GET", path`matchmaker/${id}`)),

  // A game may list matches that no queue made.
  async match(panel, id) {
    try {
      return matchView(panel, await panel.api("GET", path`matches/${id}`));
    } catch (error) {
      if (error.code !== "not_found") throw error;
      return panel.api("GET", path`heartbeats/${id}`).then(listingView, () => Promise.reject(error));
    }
  },

  async player(panel, id) {
    const [{ status, ticket, match, invitations }] = (await panel.api("GET", path`players?id=${id}`)).players;
    const invited = invitations.map(({ ticket_id, mode, players }) =>
      el("div", {}, link("ticket", ticket_id, `${mode}, by ${players[0]}`)),
    );
    return [
      heading("Player", el("bdi", {}, id), status),
      facts({ "Invited to": invited }),
      match ? matchView(panel, match) : ticket ? await ticketView(panel, ticket) : quiet("No ticket and no match."),
    ];
  },

  async queue({ api }, mode) {
    const { tickets } = await api("GET", path`console/tickets?mode=${mode}`);
    const rows = tickets.map(({ players, waited_seconds }) => [
      playerLinks(players),
      seconds(Math.round(waited_seconds)),
    ]);
    return [
      heading("Oldest tickets in", mode),
      rows.length > 0 ? table(["Players", "Waited"], rows) : quiet("Nobody is waiting."),
    ];
  },
};

const addressed = () => [...new URLSearchParams(location.hash.slice(1))][0] ?? [];

function viewOf(panel) {
  const [kind, id] = addressed();
  if (id && Object.hasOwn(VIEWS, kind)) return VIEWS[kind](panel, id);
  return quiet("See why a player is waiting, or what became of a match. Or pick from a queue's tickets.");
}

/** @param {import("./api.js").Api} api */
export function showInspector(api, everyMs) {
  const [detail, problem, kindField, idField] = ["detail", "detail-problem", "lookup-kind", "lookup-id"].map(byId);
  const panel = { api, changed: () => refresh().then(() => detail.focus()) };

  async function load() {
    const view = await viewOf(panel);
    return () => render(detail, view);
  }
  const refresh = poll(everyMs, load, (message) => {
    setText(problem, message);
    if (message && detail.textContent === LOADING) render(detail);
  });

  function open() {
    // Another ticket's Cancel button must not stay on show under this one's address.
    render(detail, quiet(LOADING));
    setText(problem, "");
    const [kind, id = ""] = addressed();
    const searchable = [...kindField.options].some(({ value }) => value === kind);
    if (searchable) kindField.value = kind;
    idField.value = searchable ? id : "";
    detail.focus({ preventScroll: true });
    refresh().then(() => byId("inspector").scrollIntoView({ block: "nearest" }));
  }
  addEventListener("hashchange", open);
  // A link to what is already open changes no fragment, but on a phone it is still a long way from the panel.
  addEventListener("click", ({ target }) => target.closest("a")?.href === location.href && open());
  byId("lookup").onsubmit = (event) => {
    event.preventDefault();
    const before = location.hash;
    location.hash = hashOf(kindField.value, idField.value);
    if (location.hash === before) open();
  };
}
