import { type ComponentChildren, h } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../api/errors.ts";
import { useSession } from "../session/session.ts";
import { Button } from "../ui/button.ts";
import { count } from "../ui/format.ts";
import { Problem } from "../ui/problem.ts";
import { createCrowd, MOST_BOTS } from "./crowd.ts";

/** `children` are the header's other buttons. They come before the problem, which takes a line of its own. */
export function BotControls({ children }: { children?: ComponentChildren }) {
  const { api } = useSession();
  const [bots, setBots] = useState(0);
  const [problem, setProblem] = useState("");
  const onError = (error: unknown) => setProblem(`Bots: ${messageOf(error)}`);
  const [crowd] = useState(() => createCrowd(api, { onCount: setBots, onError }));

  function onClick() {
    setProblem("");
    crowd.add().catch(onError);
  }

  return [
    h("span", { class: "quiet" }, bots > 0 && count(bots, "bot")),
    h(Button, { class: "primary", "aria-disabled": bots >= MOST_BOTS, onClick }, "Add bots"),
    children,
    h(Problem, { message: problem }),
  ];
}
