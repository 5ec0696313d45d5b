// Members who have gone silent. Any call on their lobby removes them, as does anyone's wait on it, and at last cleanup.
import { LIMITS } from "../../model/limits.ts";
import { memberOf } from "../../model/lobby.ts";
import { Batch } from "../../runtime/batch.ts";
import type { Context } from "../../runtime/context.ts";
import { commitAndSchedule } from "../../runtime/scheduler.ts";
import { readLobby, type StoredLobby } from "./lobby-document.ts";
import { membershipsDue } from "./memberships.ts";
import { removeMembers } from "./save.ts";

/**
 * A time before which no member will have been silent for too long. Heartbeats only put that off, so an instance reads it
 * again only when it is less than `aheadMs` away.
 */
export async function nextSilence(ctx: Context, lobbyId: string, aheadMs = 0): Promise<number> {
  const key = `silence:${lobbyId}` as const;
  const known = ctx.cache.peek<number>(key);
  const load = async (): Promise<number> =>
    (await membershipsDue(ctx, lobbyId, Number.MAX_SAFE_INTEGER, 1))[0]?.dueAt ??
    ctx.clock.now() + ctx.settings.lobbyTimeoutSeconds * 1000;
  return (await ctx.cache.get(key, known ? known.value - aheadMs - known.asOf : 0, load)).value;
}

/** A lobby as it stands once its silent members are gone. May throw `Conflict`. */
export async function currentLobby(
  ctx: Context,
  id: string,
  alreadyRead?: StoredLobby,
): Promise<StoredLobby | undefined> {
  const lobby = alreadyRead ?? (await readLobby(ctx, id));
  if (!lobby || (await nextSilence(ctx, id)) > ctx.clock.now()) return lobby;
  const due = await membershipsDue(ctx, id, ctx.clock.now(), LIMITS.matchPlayers);
  const silent = due.filter(({ playerId }) => memberOf(lobby, playerId));
  if (silent.length === 0) return lobby;
  const batch = new Batch(ctx);
  await removeMembers(ctx, batch, lobby, silent, "timeout");
  await commitAndSchedule(ctx, batch);
  return readLobby(ctx, id);
}
