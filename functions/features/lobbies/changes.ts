// What a lobby's host and members change in it.
import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import { isoTime } from "../../basics/clock.ts";
import { MusterError, quote } from "../../basics/errors.ts";
import { type LobbyMember, type LobbyRecord, memberOf, withHost } from "../../model/lobby.ts";
import { Batch } from "../../runtime/batch.ts";
import { asPlayer, type Caller } from "../../runtime/caller.ts";
import type { Context } from "../../runtime/context.ts";
import { retrying } from "../../runtime/retry.ts";
import { commitAndSchedule } from "../../runtime/scheduler.ts";
import { Conflict } from "../../store/store.ts";
import { hostedBy, noSuchLobby, visibleTo } from "./access.ts";
import { lobbyEvents } from "./events.ts";
import { currentLobby, nextSilence } from "./liveness.ts";
import { lobbyDocument, memberField, readLobby } from "./lobby-document.ts";
import { readMembership, renewMembership } from "./memberships.ts";
import { bansIn, hashOfPassword, privatePartDocument } from "./private-part.ts";
import { type lobbyChanges, type memberChanges, withChanges } from "./requests.ts";
import { removeMembers, saveLobby } from "./save.ts";

const MOST_BANS = 500;
const BEATS_IN_TIMEOUT = 3;

export function updateLobby(
  ctx: Context,
  id: string,
  actor: Caller,
  changes: z.output<typeof lobbyChanges>,
): Promise<LobbyRecord> {
  const { password, address, host } = changes;
  let hash: string | undefined;
  return retrying(ctx, async () => {
    const before = hostedBy(await currentLobby(ctx, id), actor);
    const { max_players = before.maxPlayers, public: isPublic = before.isPublic, locked = before.locked } = changes;
    if (max_players < before.members.length)
      throw new MusterError("invalid_request", `max_players: the lobby has ${before.members.length} members already.`);
    if (host !== undefined && !memberOf(before, host))
      throw new MusterError("invalid_request", `host: ${quote(host)} is not in this lobby.`);
    if (changes.mode !== undefined) await ctx.queues.requireMode(changes.mode);
    if (password) hash ??= await hashOfPassword(password);
    const batch = new Batch(ctx);
    const lobby = await saveLobby(ctx, batch, before, {
      ...withHost(before, host ?? before.host),
      mode: changes.mode ?? before.mode,
      maxPlayers: max_players,
      isPublic,
      locked,
      properties: withChanges("properties", before.properties, changes.properties),
      ...(address !== undefined && { address: address || undefined }),
      ...(password !== undefined && { hasPassword: Boolean(password) }),
    });
    if (password !== undefined) batch.writes.push(privatePartDocument.update(lobby.code, { password: hash ?? null }));
    await commitAndSchedule(ctx, batch);
    return lobby;
  });
}

/** It is guarded by the member's own membership, and not by the lobby, so members never retry against each other. */
export function updateMember(
  ctx: Context,
  id: string,
  playerId: string,
  changes: z.output<typeof memberChanges>,
): Promise<LobbyRecord> {
  return retrying(ctx, async () => {
    const membership = await readMembership(ctx, playerId);
    const before = visibleTo(await currentLobby(ctx, id), asPlayer(playerId));
    if (membership.lobbyId !== id) throw new Conflict("The player has only just joined");
    const old = memberOf(before, playerId) as LobbyMember;
    const member = {
      ...old,
      properties: withChanges("properties", old.properties, changes.properties),
      ready: changes.ready ?? old.ready,
    };
    const batch = new Batch(ctx);
    renewMembership(ctx, batch, { ...membership, latencies: changes.latencies ?? membership.latencies }, id);
    if (isDeepStrictEqual(member, old)) return commitAndSchedule(ctx, batch).then(() => before);
    batch.writes.push(lobbyDocument.update(id, { ...memberField(member), version: { increment: 1 } }));
    // Others' changes may land beside this one, so its event cannot be named for a version.
    const after = {
      ...before,
      version: before.version + 1,
      members: before.members.map((each) => (each === old ? member : each)),
    };
    for (const event of lobbyEvents(before, after, batch.now)) batch.announce({ ...event, id: `${id}-${batch.op}` });
    await commitAndSchedule(ctx, batch);
    const latest = await readLobby(ctx, id);
    return latest && memberOf(latest, playerId) ? latest : after;
  });
}

/** Returns the lobby if the `actor` is still in it, or is a server. Leaving a lobby that one is not in does nothing. */
export function removeMember(
  ctx: Context,
  id: string,
  actor: Caller,
  playerId: string,
  ban: boolean,
): Promise<LobbyRecord | undefined> {
  const isLeaving = actor.role === "player" && actor.playerId === playerId;
  if (isLeaving && ban) throw new MusterError("invalid_request", "ban: you cannot ban yourself.");
  return retrying(ctx, async () => {
    const current = await currentLobby(ctx, id);
    const isMember = current && memberOf(current, playerId);
    if (isLeaving && !isMember) return undefined;
    const before = (isLeaving ? visibleTo : hostedBy)(current, actor);
    if (!isMember && !ban) return before;
    const batch = new Batch(ctx);
    const lobby = isMember
      ? await removeMembers(ctx, batch, before, [{ playerId }], isLeaving ? "left" : ban ? "banned" : "kicked")
      : await saveLobby(ctx, batch, before, before);
    const remains = lobby.members.length > 0;
    if (ban && remains) {
      const bans = new Set([...bansIn(await privatePartDocument.read(ctx, lobby.code)), playerId]);
      batch.writes.push(privatePartDocument.update(lobby.code, { bans: [...bans].slice(-MOST_BANS) }));
    }
    await commitAndSchedule(ctx, batch);
    return remains && !isLeaving ? lobby : undefined;
  });
}

/** The next beat is asked for early when another member is about to time out, since it is a call that removes them. */
export function beat(ctx: Context, id: string, playerId: string) {
  const timeoutMs = ctx.settings.lobbyTimeoutSeconds * 1000;
  const usualMs = timeoutMs / BEATS_IN_TIMEOUT;
  return retrying(ctx, async () => {
    if ((await nextSilence(ctx, id)) <= ctx.clock.now()) await currentLobby(ctx, id);
    const membership = await readMembership(ctx, playerId);
    if (membership.lobbyId !== id) throw noSuchLobby();
    const batch = new Batch(ctx);
    renewMembership(ctx, batch, membership, id);
    await commitAndSchedule(ctx, batch);
    const nextMs = Math.min(usualMs, Math.max(0, (await nextSilence(ctx, id, usualMs)) - batch.now) + 1000);
    return {
      lobby_id: id,
      expires_at: isoTime(batch.now + timeoutMs),
      next_beat_seconds: Math.round(nextMs / 1000) || nextMs / 1000,
    };
  });
}
