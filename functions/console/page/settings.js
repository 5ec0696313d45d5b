import { path } from "./api.js";
import { ask } from "./dialog.js";
import { el } from "./dom.js";
import { quiet } from "./parts.js";

const ADVICE =
  "Saved settings are in force everywhere within 5 s. Defaults are filled in: delete a line to have it worked out " +
  "again, such as maxPlayers and minPlayers when you change teamSize.";
const RESET = "It goes back to what the configuration file says. A queue that is not in the file is removed.";

function parse(text) {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`This is not JSON: ${error.message}`);
  }
}

/** @param {import("./api.js").Api} api */
export function editSettings(api, { mode, settings: { gameMode: _, ...settings } }) {
  const sorted = Object.fromEntries(Object.entries(settings).sort(([a], [b]) => a.localeCompare(b)));
  const attributes = { "aria-label": "Settings, as JSON", rows: 18, spellcheck: false, autocapitalize: "off" };
  const editor = el("textarea", attributes, JSON.stringify(sorted, null, 2));
  const route = path`queues/${mode}`;
  const reset = () =>
    ask(`Reset ${mode}?`, el("p", {}, RESET), [{ label: "Reset", style: "danger", run: () => api("DELETE", route) }]);
  const actions = [
    { label: "Reset…", style: "danger", run: reset },
    { label: "Save", style: "primary", run: () => api("PUT", route, parse(editor.value)) },
  ];
  return ask(`Settings of ${mode}`, [quiet(ADVICE), editor], actions);
}
