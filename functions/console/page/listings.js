import { path } from "./api.js";
import { byId, el, render, setText } from "./dom.js";
import { chips, clockTime, count, facts, heading, link, quiet, table } from "./parts.js";
import { poll } from "./poll.js";

/** The most that the API gives. */
const LIMIT = 50;

const title = (text, note) => el("div", { class: "heading" }, el("h3", {}, text), quiet(note));

function popularView({ tallies, as_of }) {
  const bars = tallies.map(({ mode, player_count, match_count }) =>
    el(
      "li",
      {},
      el("b", {}, mode),
      el("span", { class: "quiet" }, `${count(player_count, "player")} · ${count(match_count, "match", "matches")}`),
      el("progress", { max: tallies[0].player_count || 1, value: player_count, "aria-hidden": "true" }),
    ),
  );
  return [
    title("Popular modes", `as of ${clockTime(as_of)}`),
    bars.length > 0
      ? el("ol", { class: "bars" }, bars)
      : quiet("Nobody was playing at the last count, which is cached."),
  ];
}

function openView(matches) {
  // The API shuffles them, which would make the rows jump.
  const rows = matches
    .toSorted((a, b) => a.match_id.localeCompare(b.match_id))
    .map(({ match_id, mode, address, country, player_count, max_players }) => [
      [link("match", match_id), el("small", { class: "quiet" }, country && `${country} · `, address)],
      mode,
      `${player_count}/${max_players}`,
    ]);
  return [
    title("Open matches", rows.length === LIMIT ? `a sample of ${LIMIT}` : count(rows.length, "match", "matches")),
    rows.length > 0
      ? el("div", { class: "scrolls" }, table(["Match", "Mode", "Players"], rows))
      : quiet("No match with room is sending heartbeats."),
  ];
}

/** @param {import("../../model/resources.ts").Listing} listing */
export const listingView = (listing) => [
  heading("Listing in", listing.mode, listing.open ? "open" : "closed"),
  facts({
    Host: listing.host === null ? "a server" : link("player", listing.host),
    Address: listing.address,
    Country: listing.country,
    Players: `${listing.player_count} of ${listing.max_players}`,
    Properties: chips(listing.properties),
    Heartbeat: clockTime(listing.updated_at),
  }),
];

/** @param {import("./api.js").Api} api */
export function showListings(api, everyMs, modes) {
  const [mode, country, problem] = ["listing-mode", "listing-country", "listing-problem"].map(byId);
  mode.append(...modes.map((name) => el("option", { value: name }, name)));

  async function load() {
    const code = country.value.length === 2 ? country.value : "";
    const [popular, { matches }] = await Promise.all([
      api("GET", path`popular-mode?country=${code}`),
      api("GET", path`open-matches?mode=${mode.value}&country=${code}&limit=${LIMIT}`),
    ]);
    return () => {
      render(byId("popular"), popularView(popular));
      render(byId("open-matches"), openView(matches));
    };
  }
  mode.onchange = country.oninput = poll(everyMs, load, (message) => setText(problem, message));
}
