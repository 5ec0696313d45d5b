import { MusterError, quote } from "../../basics/errors.ts";
import { isPrivate } from "../../matching/properties.ts";
import type { MatchRecord, Seat } from "../../model/match.ts";
import { rateSides, type Side } from "../ratings/ratings.ts";
import { rerateTickets } from "../tickets/rerate.ts";
import type { Change } from "./change.ts";
import { note } from "./lifecycle.ts";
import { RETENTION_MS } from "./match-document.ts";

const playersWhere = ({ seats }: MatchRecord, test: (seat: Seat) => unknown): string[] =>
  seats.filter(test).map(({ player }) => player);

/** Each seat's place. A server may name players who have since been erased, whose ids nothing can be checked against. */
function placesIn(match: MatchRecord, ranks: Record<string, number>): Map<string, number> {
  const given = new Map(Object.entries(ranks));
  const strangers = [...given].filter(([id]) => !match.seats.some(({ player }) => player === id));
  const erased = playersWhere(match, ({ isErased, player }) => isErased && !given.has(player));
  if (strangers[0] && strangers.length > erased.length)
    throw new MusterError("invalid_request", `ranks: ${quote(strangers[0][0])} was not in this match.`);
  for (const [id] of strangers) given.delete(id);
  const places = strangers.map(([, place]) => place);
  const sides = match.seats.flatMap(({ player, team = player }) => (erased.includes(player) ? team : []));
  const isClear = new Set(sides).size === 1 || (new Set(places).size === 1 && places.length === erased.length);
  if (strangers[0] && isClear) for (const id of erased) given.set(id, Math.min(...places));
  return given;
}

/** A team has its best member's place. A side that the result does not name comes last. */
function sidesOf(match: MatchRecord, places: Map<string, number>): Side[] {
  const last = Math.max(0, ...places.values()) + 1;
  const sides = new Map<number | string, Side>();
  for (const { player, team = player, left } of match.seats) {
    if (left === "early" && !places.has(player)) continue;
    const side = sides.get(team) ?? { players: [], rank: last };
    const kind = (typeof team === "number" && match.rules.teams?.[team]?.kind) || "team";
    sides.set(team, {
      kind,
      players: [...side.players, player],
      rank: Math.min(side.rank, places.get(player) ?? last),
    });
  }
  return [...sides.values()];
}

/**
 * Keeps a match's first result, and in a rated queue updates the rating of everyone who played in it. Those whom it
 * `stillHeld` until this change cannot have queued again.
 */
export async function recordRanks(change: Change, ranks: Record<string, number>, stillHeld: string[]): Promise<void> {
  const { ctx, match, batch, now } = change;
  if (match.ranks || Object.keys(ranks).length === 0) return;
  if (match.rules.historyDays && now - (match.finishedAt ?? now) > RETENTION_MS)
    throw new MusterError(
      "not_found",
      "This match ended over an hour ago, and is only history now. Its result comes too late.",
    );
  const places = placesIn(match, ranks);
  match.ranks = Object.fromEntries(places);
  note(change, "result reported");
  // Where the result cannot say which erased player came where, a side that only they could place is left out.
  const unplaced = places.size < Object.keys(ranks).length ? playersWhere(match, ({ isErased }) => isErased) : [];
  const sides = sidesOf(match, places).filter(
    ({ players }) => players.some((id) => places.has(id)) || !players.some((id) => unplaced.includes(id)),
  );
  const queue = match.rules.ratings && sides.length > 1 ? (await ctx.queues.find(match.mode))?.queue : undefined;
  if (!queue) return;

  const { season, rateLeaversLast } = match.rules;
  const changes = await rateSides(ctx, batch, { ...queue, season }, sides, {
    formedAt: match.createdAt,
    leavers: playersWhere(match, ({ fault }) => rateLeaversLast && fault === "leave"),
    erased: playersWhere(match, ({ isErased }) => isErased),
  });
  // Its players can read a match's document, and could add their own gains up to their rating.
  if (!isPrivate(queue.properties, "skill"))
    match.ratingChanges = Object.fromEntries(
      [...changes].map(([player, { gain }]) => [player, Math.round(gain * 100) / 100]),
    );
  const free = [...changes].filter(([player]) => season === queue.season && !stillHeld.includes(player));
  await rerateTickets(ctx, batch, queue, new Map(free.map(([player, { rating }]) => [player, rating])));
}
