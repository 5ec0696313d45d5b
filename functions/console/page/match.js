import { path } from "./api.js";
import { ask } from "./dialog.js";
import { button, el } from "./dom.js";
import { chips, clockTime, count, facts, heading, link, seconds, table } from "./parts.js";

const own = (record, key) => (record && Object.hasOwn(record, key) ? record[key] : undefined);

function timelineView({ timeline, created_at }) {
  const steps = timeline.map(({ at, what }, index) => {
    const after = `+${seconds((Date.parse(at) - Date.parse(created_at)) / 1000)}`;
    return el("li", {}, el("span", {}, what), el("time", { datetime: at }, index === 0 ? clockTime(at) : after));
  });
  return el("ol", { class: "timeline", "aria-label": "Timeline" }, steps);
}

function playersView(match) {
  const members = new Map(match.tickets.flatMap(({ members }) => members).map((each) => [each.player_id, each]));
  const rows = [...new Set([...match.teams.flat(), ...match.players, ...match.left])].map((id) => {
    const team = match.teams.findIndex((players) => players.includes(id));
    const rank = own(match.ranks, id);
    const notes = [
      team >= 0 && `team ${team + 1}`,
      own(match.roles, id),
      id === match.host && "host",
      ["left", "joined", "ready"].find((list) => match[list].includes(id)),
      rank && `place ${rank}`,
    ];
    return [[link("player", id), " ", chips(members.get(id)?.properties)], notes.filter(Boolean).join(", ")];
  });
  return table(["Player", "State"], rows);
}

async function cancel({ api, changed }, { match_id, mode, players }) {
  const reason = el("input", { value: "cancelled_by_admin" });
  const requeue = el("input", { type: "checkbox" });
  const content = [
    el("p", {}, `This frees its ${count(players.length, "player")} in ${mode}, and releases any server.`),
    el("label", {}, "Reason, which the players can see", reason),
    el("label", { class: "choice" }, requeue, "Send its tickets back to the queue"),
  ];
  const request = () => ({ reason: reason.value || undefined, requeue: requeue.checked });
  const run = () => api("POST", path`matches/${match_id}/cancel`, request());
  if (await ask("Cancel this match?", content, [{ label: "Cancel match", style: "danger", run }])) changed();
}

/**
 * @param {import("./inspector.js").Panel} panel
 * @param {import("../../model/resources.ts").Match} match
 */
export function matchView(panel, match) {
  const live = !["ended", "cancelled"].includes(match.status);
  return [
    heading("Match in", match.mode, match.status),
    timelineView(match),
    playersView(match),
    facts({
      Server: match.server && (match.server.address ?? match.server.place_id ?? "reserved"),
      Region: match.region,
      Choices: chips(match.choices),
      Backfill: match.backfill && "on",
      Deadline: match.deadline && clockTime(match.deadline),
      Reason: match.reason,
      Id: link("match", match.match_id),
    }),
    live && button("Cancel match…", () => cancel(panel, match), { class: "danger" }),
  ];
}
