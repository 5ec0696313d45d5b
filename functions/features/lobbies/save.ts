import { type LeavingReason, type LobbyRecord, withoutMembers } from "../../model/lobby.ts";
import { isLive } from "../../model/ticket.ts";
import type { Batch } from "../../runtime/batch.ts";
import type { Context } from "../../runtime/context.ts";
import type { LobbyBatch } from "../../runtime/lobby-hooks.ts";
import { readLeader } from "../tickets/player-document.ts";
import { revised, saveTicket } from "../tickets/save.ts";
import { lobbyEvents } from "./events.ts";
import { lobbyDocument, lobbyWrite, type StoredLobby } from "./lobby-document.ts";
import { endMembership, type Membership } from "./memberships.ts";
import { privatePartDocument } from "./private-part.ts";

async function endTicket(ctx: Context, batch: Batch, ticketId: string): Promise<void> {
  const leader = await readLeader(ctx, ticketId);
  if (!leader || !isLive(leader.ticket)) return;
  const left = revised(leader.ticket, { status: "left", reason: "lobby_changed", finishedAt: batch.now });
  saveTicket(ctx, batch, leader, left, { writesLobby: true });
}

/** Adds a lobby's next version and its events to a batch, and returns that version. The last member out deletes it. */
export function addLobby(batch: LobbyBatch, before: StoredLobby | undefined, edited: LobbyRecord): LobbyRecord {
  const lobby = { ...edited, version: edited.version + 1 };
  if (before && lobby.members.length === 0)
    batch.writes.push(lobbyDocument.delete(before.id, before.revision), privatePartDocument.delete(lobby.code));
  else batch.writes.push(lobbyWrite(batch, before, lobby));
  for (const event of lobbyEvents(before, lobby, batch.now)) batch.announce(event);
  return lobby;
}

/** As `addLobby`, where the members may have changed. That ends the lobby's ticket. */
export async function saveLobby(
  ctx: Context,
  batch: Batch,
  before: StoredLobby | undefined,
  edited: LobbyRecord,
): Promise<LobbyRecord> {
  const endsTicket = before?.ticketId !== undefined && edited.members.length !== before.members.length;
  const lobby = addLobby(batch, before, endsTicket ? { ...edited, ticketId: undefined } : edited);
  if (endsTicket) await endTicket(ctx, batch, before.ticketId as string);
  return lobby;
}

export async function removeMembers(
  ctx: Context,
  batch: Batch,
  before: StoredLobby,
  memberships: Membership[],
  reason: LeavingReason,
): Promise<LobbyRecord> {
  const ids = memberships.map(({ playerId }) => playerId);
  const lobby = await saveLobby(ctx, batch, before, withoutMembers(before, ids, reason));
  for (const membership of memberships) endMembership(batch, membership, lobby, reason);
  return lobby;
}
