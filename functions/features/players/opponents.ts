import type { Rulebook } from "../../matching/rulebook.ts";
import { REMATCH_MS } from "../../matching/rules/no-rematch.ts";
import type { TicketRecord } from "../../model/ticket.ts";
import type { Context } from "../../runtime/context.ts";
import { matchOf, readMatchDoc } from "../matches/match-document.ts";
import type { PlayerRecord } from "../tickets/player-document.ts";

/** A ticket has to fit in its leader's document, so a large party from many large matches keeps only so many. */
const MOST_OPPONENTS = 1000;

/** Adds to `known` whom these players have just played against. It costs nothing in a queue that does not ask. */
export async function recentOpponents(
  ctx: Context,
  { rules }: Rulebook,
  players: PlayerRecord[],
  known: TicketRecord["opponents"] = [],
): Promise<TicketRecord["opponents"]> {
  if (!rules.some(({ needsOpponents }) => needsOpponents)) return undefined;
  const lists = await Promise.all(
    players.map(async ({ id, lastMatch }) => {
      const until = (lastMatch?.leftAt ?? -Infinity) + REMATCH_MS;
      const doc = lastMatch && until > ctx.clock.now() ? await readMatchDoc(ctx, lastMatch.id) : undefined;
      const seats = doc ? matchOf(doc).seats.filter(({ left }) => left !== "early") : [];
      const ownTeam = seats.find(({ player }) => player === id)?.team;
      // Without teams, everyone else is an opponent.
      const others = seats.filter(({ player, team }) => player !== id && (team === undefined || team !== ownTeam));
      return { until, players: others.map(({ player }) => player) };
    }),
  );
  const seen = new Set<string>();
  const isNew = (player: string): boolean => !seen.has(player) && seen.add(player).size <= MOST_OPPONENTS;
  const opponents = [...known, ...lists]
    .sort((a, b) => b.until - a.until)
    .map(({ until, players }) => ({ until, players: players.filter(isNew) }))
    .filter(({ players }) => players.length > 0);
  return opponents.length > 0 ? opponents : undefined;
}
