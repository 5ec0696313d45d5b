import { h } from "preact";
import type { PopularMode } from "../../../client/index.ts";
import { clockTime, count } from "../ui/format.ts";
import { Heading } from "../ui/heading.ts";
import { quiet } from "../ui/text.ts";

export function PopularModes({ tallies, as_of }: PopularMode) {
  const max = tallies[0]?.player_count || 1;
  const bars = tallies.map(({ mode, player_count, match_count }) =>
    h(
      "li",
      null,
      h("b", null, mode),
      h("span", { class: "quiet" }, `${count(player_count, "player")} · ${count(match_count, "match", "matches")}`),
      h("progress", { max, value: player_count, "aria-hidden": true }),
    ),
  );
  return [
    h(Heading, { title: "Popular modes", note: `as of ${clockTime(as_of)}` }),
    bars.length > 0
      ? h("ol", { class: "bars" }, bars)
      : quiet("Nobody was playing at the last count, which is cached."),
  ];
}
