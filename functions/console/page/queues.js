import { liveChart } from "./chart.js";
import { button, byId, el, render, setText } from "./dom.js";
import { withReading } from "./history.js";
import { count, hashOf, number, quiet, seconds } from "./parts.js";
import { poll } from "./poll.js";
import { editSettings } from "./settings.js";

const CHARTS = [
  { title: "Players waiting", lines: [{ field: "depth", format: number }] },
  {
    title: "Wait",
    lines: [
      { field: "median", label: "median", format: seconds },
      { field: "p90", label: "p90", format: seconds, dash: [4, 3] },
    ],
  },
  { title: "Matches a minute", lines: [{ field: "rate", format: (rate) => number(rate && Math.round(rate)) }] },
];

function shapeOf({ min_players: least, max_players: most, team_count, team_size, matches_formed, settings }) {
  const players = least === most ? count(most, "player") : `${least}–${most} players`;
  const size = team_count ? `${count(team_count, "team")} of ${team_size}` : players;
  return `${size} · ${settings.strategy} · ${count(matches_formed, "match", "matches")}`;
}

function queueCard(mode, edit) {
  const [header, charts] = [el("header", {}), CHARTS.map(liveChart)];
  const figures = el(
    "div",
    { class: "charts" },
    charts.map(({ node }) => node),
  );
  let readings = [];
  return {
    node: el("article", { class: "card queue", "aria-label": mode }, header, figures),
    show(status) {
      readings = withReading(readings, Date.now() / 1000, status);
      for (const chart of charts) chart.show(readings);
      render(
        header,
        el("div", {}, el("h2", {}, mode), quiet(shapeOf(status))),
        el("a", { class: "button", href: hashOf("queue", mode), "aria-label": `Tickets in ${mode}` }, "Tickets"),
        button("Settings", () => edit(status), { "aria-label": `Settings of ${mode}` }),
      );
    },
  };
}

function showConnection(problem) {
  byId("connection").className = problem ? "down" : "up";
  setText(byId("connection"), problem ? `${problem} Trying again.` : "Live");
}

/** @param {import("./api.js").Api} api */
export function showQueues(api, everyMs) {
  const cards = new Map();
  const edit = (status) => editSettings(api, status).then(refresh);

  function show(queues) {
    const modes = new Set(queues.map(({ mode }) => mode));
    for (const [mode, { node }] of cards) {
      if (modes.has(mode)) continue;
      node.remove();
      cards.delete(mode);
    }
    if (cards.size === 0) render(byId("queues"), modes.size === 0 && quiet("There are no queues."));
    for (const status of queues) {
      if (!cards.has(status.mode)) {
        cards.set(status.mode, queueCard(status.mode, edit));
        byId("queues").append(cards.get(status.mode).node);
      }
      cards.get(status.mode).show(status);
    }
  }

  async function load() {
    const { queues } = await api("GET", "queues");
    return () => show(queues);
  }
  const refresh = poll(everyMs, load, showConnection);
}
