import { MusterError, quote } from "../../model/errors.ts";
import { checkDataSize, type Metadata } from "../../model/fields.ts";
import { type MatchRecord, playersIn, serverView, type TeleportRecord, teleportView } from "../../model/match.ts";
import type { Teleport } from "../../model/resources.ts";
import type { Caller } from "../../runtime/caller.ts";
import type { Context } from "../../runtime/context.ts";
import { attempt } from "./attempts.ts";
import { type Change, changeMatch } from "./change.ts";
import { note } from "./lifecycle.ts";
import { asServer, requireUnfinished } from "./moves.ts";

const MOST_KEPT = 20;

export function addTeleport(change: Change, players: string[], data?: Metadata, id = change.ctx.newId()): void {
  const { match, now } = change;
  const oldestDone = match.teleports.findIndex(({ status }) => status !== "pending");
  if (match.teleports.length >= MOST_KEPT && oldestDone >= 0) match.teleports.splice(oldestDone, 1);
  match.teleports.push({ id, players, data, status: "pending", attempts: { dueAt: now, made: 0 } });
}

export function attemptTeleport(ctx: Context, matchId: string, requestId: string): Promise<void> {
  const pending = (match: MatchRecord): TeleportRecord | undefined =>
    match.teleports.find(({ id, status }) => id === requestId && status === "pending");
  const finish = (change: Change, status: Teleport["status"]): void => {
    const teleport = pending(change.match);
    if (!teleport) return;
    Object.assign(teleport, { status, data: undefined });
    note(change, `teleport ${status}`);
  };
  return attempt(ctx, matchId, {
    name: "A teleport",
    attemptsIn: (match) => pending(match)?.attempts,
    async run(match) {
      const [teleport, server, { teleportService }] = [pending(match), serverView(match), ctx.settings];
      if (!teleport || !server || !teleportService) throw new Error("This instance has no teleportService");
      const players = teleport.players.filter((player) => playersIn(match).includes(player));
      if (players.length > 0) await teleportService.teleport(server, players, teleport.data ?? { match_id: match.id });
      await changeMatch(ctx, matchId, (change) => finish(change, "succeeded"));
    },
    giveUp: (change) => finish(change, "failed"),
  });
}

/** Records a teleport and makes its first attempt. The ticker makes any more. */
export async function requestTeleport(
  ctx: Context,
  matchId: string,
  actor: Caller,
  players?: string[],
  data?: Metadata,
): Promise<Teleport> {
  if (!ctx.settings.teleportService)
    throw new MusterError("invalid_request", "Teleports need a teleportService in the configuration.");
  checkDataSize("data", [data]);
  const requestId = ctx.newId();
  await asServer(ctx, matchId, actor, (change) => {
    const { match } = change;
    if (match.teleports.some(({ id }) => id === requestId)) return;
    requireUnfinished(match, "nobody can be teleported to it");
    if (!match.server)
      throw new MusterError("invalid_transition", "This match has no server yet. Allocate one first.", {
        match_id: matchId,
      });
    const stranger = players?.find((player) => !playersIn(match).includes(player));
    if (stranger !== undefined)
      throw new MusterError("unexpected_player", `players: ${quote(stranger)} is not in this match.`, {
        player_id: stranger,
      });
    if (match.teleports.filter(({ status }) => status === "pending").length >= MOST_KEPT) {
      throw new MusterError("busy", `This match has ${MOST_KEPT} teleports pending. Try again shortly.`);
    }
    addTeleport(change, players?.length ? [...new Set(players)] : playersIn(match), data, requestId);
  });
  await attemptTeleport(ctx, matchId, requestId);
  const { teleports } = await changeMatch(ctx, matchId);
  const teleport = teleports.find(({ id }) => id === requestId);
  if (!teleport)
    throw new MusterError("not_found", "The teleport was made, but newer requests have replaced its record.");
  return teleportView(teleport);
}
