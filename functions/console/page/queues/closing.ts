import { h } from "preact";
import type { QueueStatus } from "../../../client/index.ts";
import { useSession } from "../session/session.ts";
import { AskButton } from "../ui/ask-button.ts";
import { Dialog } from "../ui/dialog.ts";
import { clockTime, dayAndTime } from "../ui/format.ts";
import { useField } from "../ui/use-field.ts";

function CloseDialog({ mode }: { mode: string }) {
  const { api } = useSession();
  const message = useField();
  const drain = useField("0");
  async function run() {
    // A mistyped number reads as empty, and taking that for 0 would end every waiting ticket at once.
    if (drain.value === "") throw new Error("The drain must be a number of seconds, or 0 for none.");
    await api.closeQueue(mode, { message: message.value || undefined, drainSeconds: Number(drain.value) });
  }
  return h(
    Dialog,
    { title: `Close ${mode}?`, actions: [{ label: "Close queue", style: "danger", run }] },
    h("p", null, "Nobody can join until it is opened again, and its waiting tickets expire. Matches play on."),
    h("label", null, "Message, which players are shown", h("input", message.props)),
    h(
      "label",
      null,
      "Drain: seconds for which waiting tickets may still match",
      h("input", { ...drain.props, type: "number", min: 0, step: "any" }),
    ),
  );
}

function OpenDialog({ mode }: { mode: string }) {
  const { api } = useSession();
  return h(
    Dialog,
    { title: `Open ${mode}?`, actions: [{ label: "Open queue", style: "primary", run: () => api.openQueue(mode) }] },
    h("p", null, "Players can join again within 5 seconds."),
  );
}

export const ClosingButton = ({ mode, closed }: QueueStatus) =>
  closed
    ? h(AskButton, { label: "Open…", name: `Open ${mode}`, style: "plain", dialog: h(OpenDialog, { mode }) })
    : h(AskButton, { label: "Close…", name: `Close ${mode}`, dialog: h(CloseDialog, { mode }) });

export const ClosedNotice = ({ since, drain_until, message }: NonNullable<QueueStatus["closed"]>) =>
  h(
    "p",
    { class: "closure" },
    `Closed since ${dayAndTime(since)}`,
    drain_until === since ? "." : `, with a drain until ${clockTime(drain_until)}.`,
    message && [" Players are told: “", h("bdi", null, message), "”"],
  );
