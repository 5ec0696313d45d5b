import { h } from "preact";
import { useCallback, useLayoutEffect, useRef } from "preact/hooks";
import { REFRESH_MS } from "../environment.ts";
import { useSession } from "../session/session.ts";
import { Problem } from "../ui/problem.ts";
import { quiet } from "../ui/text.ts";
import { usePoll } from "../ui/use-poll.ts";
import { ChangedContext } from "./cancel-button.ts";
import type { Address } from "./use-address.ts";
import { loadView } from "./views.ts";

/** What an address names, kept up to date. */
export function Details({ kind, id, visit }: Address) {
  const { api } = useSession();
  const section = useRef<HTMLElement>(null);
  const load = useCallback(() => loadView(api, kind, id), [api, kind, id]);
  const { value: view, problem, settled, refresh } = usePoll(load, REFRESH_MS.inspector);

  // Loading the page takes no focus. A move does, and scrolls once the view's height is known.
  const moved = visit > 0;
  useLayoutEffect(() => {
    if (moved) section.current?.focus({ preventScroll: true });
  }, [moved]);
  useLayoutEffect(() => {
    if (moved && settled) section.current?.closest(".card")?.scrollIntoView({ block: "nearest" });
  }, [moved, settled]);

  // The button that had the focus is gone once its ticket or match is cancelled.
  const onChanged = () => refresh().then(() => section.current?.focus());
  return [
    h(Problem, { message: problem }),
    h(
      "section",
      { id: "detail", ref: section, "aria-label": "Details", tabIndex: -1 },
      h(ChangedContext.Provider, { value: onChanged }, moved && !settled ? quiet("Loading…") : view),
    ),
  ];
}
