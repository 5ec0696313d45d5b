import { h } from "preact";
import { useCallback } from "preact/hooks";
import { REFRESH_MS } from "../environment.ts";
import { useSession } from "../session/session.ts";
import { Problem } from "../ui/problem.ts";
import { useField } from "../ui/use-field.ts";
import { usePoll } from "../ui/use-poll.ts";
import { MOST_MATCHES, OpenMatches } from "./open-matches.ts";
import { PopularModes } from "./popular-modes.ts";

const COUNTRY = { "aria-label": "Country code", placeholder: "Country, such as DE", maxlength: 2, autocomplete: "off" };

/** What heartbeats say is being played. */
export function Listings() {
  const { api, modes } = useSession();
  const modeField = useField();
  const countryField = useField();
  const mode = modeField.value || undefined;
  const country = countryField.value.length === 2 ? countryField.value : undefined;
  const load = useCallback(
    () => Promise.all([api.getPopularMode({ country }), api.getOpenMatches({ mode, country, limit: MOST_MATCHES })]),
    [api, mode, country],
  );
  const { value: [popular, open] = [], problem } = usePoll(load, REFRESH_MS.listings);

  const options = [h("option", { value: "" }, "Every mode"), modes.map((value) => h("option", { value }, value))];
  return h(
    "section",
    { id: "listings", class: "card", "aria-labelledby": "listings-title" },
    h("h2", { id: "listings-title" }, "Being played"),
    h(
      "div",
      { class: "row" },
      h("select", { ...modeField.props, "aria-label": "Mode of open matches" }, options),
      h("input", { ...countryField.props, ...COUNTRY }),
    ),
    h(Problem, { message: problem }),
    h("section", { id: "popular", "aria-label": "Popular modes" }, popular && h(PopularModes, popular)),
    h("section", { id: "open-matches", "aria-label": "Open matches" }, open && h(OpenMatches, open)),
  );
}
