import type { Rulebook } from "../../matching/rulebook.ts";
import { REMATCH_MS } from "../../matching/rules/no-rematch.ts";
import type { TicketRecord } from "../../model/ticket.ts";
import type { Context } from "../../runtime/context.ts";
import { matchDocument, matchOf } from "../matches/match-document.ts";
import type { PlayerRecord } from "../tickets/player-document.ts";

/** A ticket has to fit in its leader's document, and all of a match's tickets in one commit. */
const MOST_OPPONENTS = { players: 1000, bytesInTicket: 150_000, bytesInMatch: 2_000_000 };

/** Adds to `known` whom these players have just played against. It costs nothing in a queue that does not ask. */
export async function recentOpponents(
  ctx: Context,
  { rules, queue }: Rulebook,
  players: PlayerRecord[],
  known: TicketRecord["opponents"] = [],
): Promise<TicketRecord["opponents"]> {
  if (!rules.some(({ needsOpponents }) => needsOpponents)) return undefined;
  const lists = await Promise.all(
    players.map(async ({ id, lastMatch }) => {
      const until = (lastMatch?.leftAt ?? -Infinity) + REMATCH_MS;
      const doc = lastMatch && until > ctx.clock.now() ? await matchDocument.read(ctx, lastMatch.id) : undefined;
      const seats = doc ? matchOf(doc).seats.filter(({ left }) => left !== "early") : [];
      const ownTeam = seats.find(({ player }) => player === id)?.team;
      // Without teams, everyone else is an opponent.
      const others = seats.filter(({ player, team }) => player !== id && (team === undefined || team !== ownTeam));
      return { until, players: others.map(({ player }) => player) };
    }),
  );
  const seen = new Set<string>();
  let bytesLeft = Math.min(MOST_OPPONENTS.bytesInTicket, MOST_OPPONENTS.bytesInMatch / queue.maxPlayers);
  function isNew(player: string): boolean {
    if (seen.has(player)) return false;
    bytesLeft -= Buffer.byteLength(JSON.stringify(player));
    return seen.add(player).size <= MOST_OPPONENTS.players && bytesLeft >= 0;
  }
  const opponents = [...known, ...lists]
    .sort((a, b) => b.until - a.until)
    .map(({ until, players }) => ({ until, players: players.filter(isNew) }))
    .filter(({ players }) => players.length > 0);
  return opponents.length > 0 ? opponents : undefined;
}
