import { type ComponentChildren, createPortal, type FunctionComponent, h } from "preact";
import { LOCAL_KEY, signOut } from "./session/key.ts";
import { useSession } from "./session/session.ts";
import { Button } from "./ui/button.ts";
import type { Poll } from "./ui/use-poll.ts";

/** The bots' controls, which go around the other buttons. Only a local run has them. */
export type BotsSlot = FunctionComponent<{ children?: ComponentChildren }>;

function Connection({ settled, problem }: Poll<unknown>) {
  const text = problem ? `${problem} Trying again.` : settled && "Live";
  return h("p", { id: "connection", role: "status", class: problem ? "down" : "up" }, text);
}

/** Draws into the header of index.html, which is there before any script has loaded. */
export function Toolbar({ connection, Bots }: { connection: Poll<unknown>; Bots?: BotsSlot }) {
  const buttons = useSession().key !== LOCAL_KEY && h(Button, { onClick: () => signOut() }, "Sign out");
  return createPortal(
    [h(Connection, connection), Bots ? h(Bots, null, buttons) : buttons],
    document.getElementById("toolbar") as HTMLElement,
  );
}
