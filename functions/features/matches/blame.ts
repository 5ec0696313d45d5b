// Whose fault it is when a player does not play. Nobody is blamed for what a server or Muster did, or on a host's word.

import { hostingOf } from "../../model/hosting.ts";
import type { MatchRecord, Roll, Seat } from "../../model/match.ts";
import { hostOf, takenSeats } from "../../model/match.ts";

/** What blame is judged on. */
export interface Circumstances {
  match: MatchRecord;
  now: number;
  /** Set if the match's pool server has stopped reporting. Players give up on a dead server long before Muster does. */
  isServerSilent?: true;
}

export type DropReason = "player_left" | "ready_check_failed" | "no_show" | "kicked" | "host_timeout";

/** "host_dodged" is a host's ending a match that nobody could play, which would otherwise be a free way out of it. */
type Cause = DropReason | "host_dodged";

/** A player-host has this long to give an address, before the others may give up on them without fault. */
const TIME_TO_HOST_MS = 10_000;

/** Whether the host has yet to give anyone else a way in: there is no address, and nobody else has arrived. */
export const awaitsHost = (match: MatchRecord): boolean =>
  hostingOf(match).serverFrom === "host" && !match.server && match.joined.every((player) => player === hostOf(match));

function hadNowhereToGo({ match, now, isServerSilent }: Circumstances, seat: Seat, cause: Cause): boolean {
  if (isServerSilent) return true;
  const teleport = match.teleports.findLast(({ players }) => players.includes(seat.player))?.status;
  const wasNotSent = teleport === "failed" || (teleport === "pending" && cause === "no_show");
  if (wasNotSent && !match.joined.includes(seat.player)) return true;
  if (match.server) return false;
  if (match.lostHost) return true;

  const { serverFrom } = hostingOf(match);
  if (serverFrom === "host") {
    if (seat.player === hostOf(match) || match.status === "forming") return false;
    if (match.status === "active") return awaitsHost(match);
    const startingAt = match.timeline.find(([, what]) => what === "starting")?.[0] ?? match.createdAt;
    return now - startingAt >= TIME_TO_HOST_MS;
  }
  // A pool's attempt is counted once it has failed. Any other is counted as it begins, so only a second proves a failure.
  return (match.allocation?.made ?? 0) > (serverFrom === "pool" ? 0 : 1);
}

export const areOpponents = ({ rules }: MatchRecord, a: Seat, b: Seat): boolean =>
  a.player !== b.player && (a.team === undefined || a.team !== b.team || rules.teamCount === 1);

/** `going` are those who are dropped with them. A host who has removed opponents cannot plead that none is left. */
function hadNobodyToPlay(match: MatchRecord, seat: Seat, going: string[]): boolean {
  if (match.status !== "active" || seat.hasKicked) return false;
  return !takenSeats(match).some((other) => areOpponents(match, seat, other) && !going.includes(other.player));
}

/** The one place where fault is decided. */
function faultOf(circumstances: Circumstances, seat: Seat, going: string[], cause: Cause): Seat["fault"] {
  const { match } = circumstances;
  if (cause === "host_dodged") return "dodge";
  if (cause === "kicked" || cause === "host_timeout") return undefined;
  if (cause === "no_show" && !hostingOf(match).blamesAbsentees) return undefined;
  if (hadNowhereToGo(circumstances, seat, cause) || hadNobodyToPlay(match, seat, going)) return undefined;
  return cause === "player_left" && match.status === "active" ? "leave" : "dodge";
}

/** Marks those of these players who are `answerable` and at fault. Call it before they are taken out. */
export function blame(circumstances: Circumstances, players: string[], cause: Cause, answerable = players): void {
  for (const seat of takenSeats(circumstances.match))
    if (players.includes(seat.player) && answerable.includes(seat.player))
      seat.fault ??= faultOf(circumstances, seat, players, cause);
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
