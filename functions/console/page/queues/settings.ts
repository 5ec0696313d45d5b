import { h } from "preact";
import type { QueueStatus } from "../../../client/index.ts";
import { messageOf } from "../api/errors.ts";
import { type QueueSettings, settingsOf } from "../api/queue-settings.ts";
import { useSession } from "../session/session.ts";
import { type Action, Dialog } from "../ui/dialog.ts";
import { useAsk } from "../ui/dialog-host.ts";
import { quiet } from "../ui/text.ts";
import { useField } from "../ui/use-field.ts";

const ADVICE =
  "Saved settings are in force everywhere within 5 s. Defaults are filled in: delete a line to have it worked out " +
  "again, such as maxPlayers and minPlayers when you change teamSize.";
const RESET = "It goes back to what the configuration file says. A queue that is not in the file is removed.";
const FROM_TEAMS = ["maxPlayers", "minPlayers", "teamCount", "teamSize"];

function textOf(status: QueueStatus): string {
  const { gameMode: _, ...settings } = settingsOf(status);
  // Beside `teams` these only repeat it, and would contradict any change to it.
  const own = Object.entries(settings).filter(([name]) => !(settings.teams && FROM_TEAMS.includes(name)));
  return JSON.stringify(Object.fromEntries(own.sort(([a], [b]) => a.localeCompare(b))), null, 2);
}

/** Muster checks the settings themselves. */
function parse(text: string): QueueSettings {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`This is not JSON: ${messageOf(error)}`);
  }
}

function ResetDialog({ mode }: { mode: string }) {
  const { api } = useSession();
  const actions: Action[] = [{ label: "Reset", style: "danger", run: () => api.deleteQueue(mode) }];
  return h(Dialog, { title: `Reset ${mode}?`, actions }, h("p", null, RESET));
}

export function SettingsDialog({ status }: { status: QueueStatus }) {
  const { mode } = status;
  const { api } = useSession();
  const ask = useAsk();
  const json = useField(textOf(status));
  const actions: Action[] = [
    { label: "Reset…", style: "danger", run: () => ask(h(ResetDialog, { mode })) },
    { label: "Save", style: "primary", run: () => api.putQueue(mode, parse(json.value)) },
  ];
  return h(
    Dialog,
    { title: `Settings of ${mode}`, actions },
    quiet(ADVICE),
    h("textarea", {
      ...json.props,
      "aria-label": "Settings, as JSON",
      rows: 18,
      spellcheck: false,
      autocapitalize: "off",
    }),
  );
}
