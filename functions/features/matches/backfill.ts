import type { Placement, RunningMatch } from "../../matching/backfill.ts";
import { type Candidate, candidateFor } from "../../matching/candidate.ts";
import { brokenSeatingRule } from "../../matching/guard.ts";
import type { Rules } from "../../matching/rulebook.ts";
import { type MatchRecord, playersIn, takenSeats } from "../../model/match.ts";
import { levelOf } from "../../model/ticket.ts";
import type { Batch } from "../../runtime/batch.ts";
import type { Context } from "../../runtime/context.ts";
import { documentId } from "../../store/documents.ts";
import type { Doc } from "../../store/store.ts";
import { type Leader, PLAYERS, playerIn } from "../tickets/player-document.ts";
import { applyEdit } from "./change.ts";
import { refuseIf, seatsOf, seatTicket } from "./form.ts";
import { note } from "./lifecycle.ts";
import { addTeleport } from "./teleports.ts";

/** A match keeps a record of everyone who was ever in it, and has to fit in one document. */
const FULL_BODY_CHARACTERS = 300_000;

export const canGrow = (doc: Doc): boolean => String(doc.data.body).length < FULL_BODY_CHARACTERS;

/** Queries are private, so they are kept with the players and not in the match, which all its players can read. */
async function queryOf(ctx: Context, ticketId: string, playerId: string): Promise<string | undefined> {
  const doc = await ctx.store.get(PLAYERS, documentId(playerId));
  if (doc?.data.ticket_id !== ticketId) return undefined;
  const { ticket } = playerIn(doc);
  return ticket?.id === ticketId ? ticket.query : JSON.parse(String(doc.data.query));
}

/** The match as backfill sees it; undefined if it has changed since it was read. */
export async function runningMatch(ctx: Context, match: MatchRecord, rules: Rules): Promise<RunningMatch | undefined> {
  const seats = new Map(takenSeats(match).map((seat) => [seat.player, seat]));
  const lineup: Candidate[][] = Array.from({ length: rules.teamCount }, () => []);
  const seated = match.tickets.map(async (ticket) => {
    const present = ticket.members.flatMap(({ id }) => seats.get(id) ?? []);
    if (!present[0]) return true;
    const query = await queryOf(ctx, ticket.id, present[0].player);
    if (query === undefined) return false;
    lineup[present[0].team ?? 0]?.push({
      ...candidateFor(
        { ...ticket, mode: match.mode, query, queuedAt: match.createdAt - ticket.waitedMs, order: 0 },
        rules,
      ),
      players: present.map(({ player }) => player),
      size: present.length,
      roleMasks: rules.queue.roles && present.map(({ role = "" }) => 1 << Math.max(0, rules.roleNames.indexOf(role))),
      level: levelOf(ticket.waitedMs, rules.tickIntervalMs),
    });
    return true;
  });
  if (!(await Promise.all(seated)).every(Boolean)) return undefined;
  const options = [match.region, ...rules.queue.agreeOn.map((key) => match.choices[key])].map((value) =>
    value === undefined ? undefined : [value],
  );
  return { lineup, options, barred: new Set(match.seats.map(({ player }) => player)) };
}

/** Adds tickets to the match that was read as `doc`. Throws `Conflict` if it or any of them has changed. */
export async function commitBackfill(
  ctx: Context,
  batch: Batch,
  doc: Doc,
  running: RunningMatch,
  placements: Placement[],
  rules: Rules,
  leaderOf: (ticket: Candidate) => Leader,
): Promise<void> {
  const newcomers = placements.map(({ ticket }) => ticket);
  const lineup = running.lineup.map((tickets, team) => [
    ...tickets,
    ...placements.filter((each) => each.team === team).map(({ ticket }) => ticket),
  ]);
  refuseIf(brokenSeatingRule(lineup, newcomers, rules));
  const seats = seatsOf(lineup, rules);
  await applyEdit(ctx, batch, doc, (change) => {
    const { match, now } = change;
    // Only a server that reports arrivals can have absentees.
    const arriveBy = match.joined.length > 0 ? now + match.rules.joinTimeoutSeconds * 1000 : undefined;
    for (const ticket of newcomers)
      seatTicket(ctx, batch, match, leaderOf(ticket), (player) => ({ ...seats.get(player), arriveBy }));
    const players = newcomers.flatMap((ticket) => ticket.players);
    match.server?.expected?.push(...players);
    note(change, `backfilled: now ${playersIn(match).length} players`);
    if (match.server && match.rules.teleports) addTeleport(change, players);
  });
}
