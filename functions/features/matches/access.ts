import { MusterError } from "../../model/errors.ts";
import { holds, hostOf, isHosted, type MatchRecord, matchView } from "../../model/match.ts";
import type { Match } from "../../model/resources.ts";
import type { Context } from "../../runtime/context.ts";
import { joinToken } from "../servers/join-tokens.ts";

// Throughout, `actor` is the player who asks, or undefined for a server.

export function requireSeat(match: MatchRecord, actor: string | undefined): void {
  if (actor !== undefined && !match.seats.some(({ player }) => player === actor))
    throw new MusterError("forbidden", "You are not in this match.");
}

/** Where no dedicated server runs a match, its host stands in for one. */
export function requireServerOrHost(match: MatchRecord, actor: string | undefined): void {
  if (actor === undefined) return;
  const hosted = isHosted(match);
  if (!hosted || hostOf(match) !== actor)
    throw new MusterError("forbidden", `Only ${hosted ? "the match's host or " : ""}a server may do this.`);
}

/** The match as `actor` sees it: with a fresh join token while it holds them, and without the way in once they have left. */
export async function matchFor(
  ctx: Context,
  match: MatchRecord,
  actor: string | undefined,
  view = matchView(match),
): Promise<Match> {
  if (actor === undefined) return view;
  if (!view.players.includes(actor)) return { ...view, server: null };
  const joinable = match.server !== undefined || match.status === "active";
  return joinable && holds(match, actor) ? { ...view, join_token: await joinToken(ctx, match, actor) } : view;
}
