// Which events a change to a lobby amounts to, for commits and live streams alike.
import { hash } from "node:crypto";
import { isoTime } from "../../basics/clock.ts";
import { type LeavingReason, type LobbyRecord, lobbyView } from "../../model/lobby.ts";
import type { LobbyEvent, LobbyMessage } from "../../model/resources.ts";

type Versioned = Pick<LobbyRecord, "id" | "version">;

const eventOf = ({ id, version }: Versioned, type: LobbyEvent["type"], name: string, now: number): LobbyEvent => ({
  id: `${id}-${name}`,
  type,
  created_at: isoTime(now),
  version,
  lobby_id: id,
  lobby: null,
});

export function leftEvent(lobby: Versioned, playerId: string, reason: LeavingReason, now: number): LobbyEvent {
  const name = `${lobby.version}-left-${hash("sha256", playerId, "hex").slice(0, 8)}`;
  return { ...eventOf(lobby, "lobby.left", name, now), player_id: playerId, reason };
}

export const messageEvent = (lobby: Versioned, message: LobbyMessage, now: number): LobbyEvent => ({
  ...eventOf(lobby, "lobby.message", `message-${message.seq}`, now),
  message,
});

export function lobbyEvents(before: LobbyRecord | undefined, after: LobbyRecord, now: number): LobbyEvent[] {
  const reasons = new Map(after.removed);
  const staying = new Set(after.members.map(({ id }) => id));
  const leavings = (before?.members ?? [])
    .filter(({ id }) => !staying.has(id))
    .map(({ id }) => leftEvent(after, id, reasons.get(id) ?? "left", now));
  if (staying.size === 0) return leavings;
  const lobby = lobbyView(after);
  const hostChanges = before && before.host !== after.host;
  return [
    // A large lobby in each of a hundred events would outgrow a commit.
    ...leavings.map((event) => (leavings.length === 1 ? { ...event, lobby } : event)),
    ...(hostChanges ? [{ ...eventOf(after, "lobby.host_changed", `${after.version}-host`, now), lobby }] : []),
    { ...eventOf(after, "lobby.updated", String(after.version), now), lobby },
  ];
}
