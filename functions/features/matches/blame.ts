// Whose fault it is when a player does not play. Nobody is blamed for what a server or Muster did, or on a host's word.

import type { Roll } from "../../model/match.ts";
import { hostOf, isHosted, type MatchRecord, type Seat, takenSeats } from "../../model/match.ts";

interface Moment {
  match: MatchRecord;
  now: number;
}

export type DropReason = "player_left" | "ready_check_failed" | "no_show" | "kicked" | "host_timeout";

/** A player-host has this long to give an address, before the others may give up on them without fault. */
const TIME_TO_HOST_MS = 10_000;

/** Whether a player had nowhere to go, or nobody to play. `going` are those who are dropped with them. */
function wasLetDown({ match, now }: Moment, seat: Seat, going: string[], reason: DropReason): boolean {
  const { status, server, allocation, rules, teleports } = match;
  const teleport = teleports.findLast(({ players }) => players.includes(seat.player))?.status;
  const isStranded = teleport === "failed" || (teleport === "pending" && reason === "no_show");
  if (isStranded && !match.joined.includes(seat.player)) return true;
  if (!server && match.lostHost) return true;
  if (!server && rules.allocator === "host" && status === "starting") {
    const startingAt = match.timeline.find(([, what]) => what === "starting")?.[0] ?? match.createdAt;
    return seat.player !== hostOf(match) && now - startingAt >= TIME_TO_HOST_MS;
  }
  // A pool's attempt has failed once it is counted, while another allocator's may be under way.
  if (!server && (allocation?.made ?? 0) > (rules.allocator === "pool" ? 0 : 1)) return true;
  const isOpponent = ({ player, team }: Seat): boolean =>
    player !== seat.player && (team === undefined || team !== seat.team || rules.teamCount === 1);
  return status === "active" && !takenSeats(match).some((other) => isOpponent(other) && !going.includes(other.player));
}

/** Marks those of these players who are `answerable` and at fault. Call it before they are taken out. */
export function blame(moment: Moment, players: string[], reason: DropReason, answerable = players): void {
  const { match } = moment;
  // Where a player hosts, it is they who say who has arrived.
  if (reason === "kicked" || reason === "host_timeout" || (reason === "no_show" && isHosted(match))) return;
  const kind = reason === "player_left" && match.status === "active" ? "leave" : "dodge";
  for (const seat of takenSeats(match).filter(({ player }) => players.includes(player)))
    if (answerable.includes(seat.player) && !wasLetDown(moment, seat, players, reason)) seat.fault = kind;
}

/** Notes the deadline that these players have missed, since a request that came in time may yet be committed. */
export function noteMissed(match: MatchRecord, players: string[], list: Roll, by: number): void {
  for (const seat of takenSeats(match)) if (players.includes(seat.player)) seat.missed = { list, by };
}

/** Clears those who were blamed for missing a deadline, and whose answer has turned out to have come in time. */
export function pardonTheTimely(match: MatchRecord): void {
  for (const seat of match.seats)
    if (seat.fault && seat.missed && match[seat.missed.list].includes(seat.player)) seat.fault = undefined;
}
