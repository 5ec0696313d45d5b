import { h } from "preact";
import type { Listing } from "../../../client/index.ts";
import { count } from "../ui/format.ts";
import { Heading } from "../ui/heading.ts";
import { link } from "../ui/links.ts";
import { Table } from "../ui/table.ts";
import { quiet } from "../ui/text.ts";

/** The most that the API gives. */
export const MOST_MATCHES = 50;

export function OpenMatches({ matches }: { matches: Listing[] }) {
  // The API shuffles them, which would make the rows jump.
  const rows = matches
    .toSorted((a, b) => a.match_id.localeCompare(b.match_id))
    .map(({ match_id, mode, address, country, player_count, max_players }) => [
      [link("match", match_id), h("small", { class: "quiet" }, country && `${country} · `, address)],
      mode,
      `${player_count}/${max_players}`,
    ]);
  const note = rows.length === MOST_MATCHES ? `a sample of ${MOST_MATCHES}` : count(rows.length, "match", "matches");
  return [
    h(Heading, { title: "Open matches", note }),
    rows.length > 0
      ? h("div", { class: "scrolls" }, h(Table, { columns: ["Match", "Mode", "Players"], rows }))
      : quiet("No match with room is sending heartbeats."),
  ];
}
