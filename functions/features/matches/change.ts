import { isFinished, type MatchRecord, playersIn } from "../../model/match.ts";
import { poolsOf } from "../../model/pool-id.ts";
import { isLive, playersOf } from "../../model/ticket.ts";
import { Batch } from "../../runtime/batch.ts";
import type { Context } from "../../runtime/context.ts";
import { matchEvents } from "../../runtime/events/describe.ts";
import { retrying } from "../../runtime/retry.ts";
import type { Doc } from "../../store/store.ts";
import { pardon, penalise } from "../cooldowns/cooldowns.ts";
import { freeServer, isSilent } from "../servers/server-pool.ts";
import { homePool } from "../tickets/home-pool.ts";
import { releasePlayer } from "../tickets/player-document.ts";
import { type Draft, settle } from "./lifecycle.ts";
import { lobbiesLetGo, unlinkLobbies } from "./lobbies.ts";
import {
  bodyOf,
  found,
  matchOf,
  matchWrite,
  outlineOf,
  readMatchDoc,
  takesNewcomers,
  tickerDueAt,
} from "./match-document.ts";
import { noteMilestone } from "./milestones.ts";
import { requeueTickets } from "./requeue.ts";
import { breaksRulesWithout } from "./seated.ts";
import type { TeleportErrors } from "./teleport-errors.ts";
import { keepTeleportErrors, withTeleportErrors } from "./teleport-errors.ts";

/** A draft, and the batch that will commit it along with whatever else the edit adds. */
export type Change = Draft & { ctx: Context; batch: Batch; teleportErrors?: TeleportErrors };
export type Edit = (change: Change) => unknown;

/** Adds a match's write and events to a batch. It goes first, which is how the batch recognises its own commit. */
export function saveMatch(
  batch: Batch,
  before: MatchRecord | undefined,
  match: MatchRecord,
  revision: string | undefined,
  teleportErrors?: TeleportErrors,
): void {
  noteMilestone(match);
  if (!before) batch.count(match.mode, { matches: 1 });
  batch.writes.unshift(matchWrite(batch, match, revision));
  for (const event of matchEvents(before, withTeleportErrors(match, teleportErrors), batch.now))
    batch.announce(match.pool, event);
  const dueAt = tickerDueAt(match);
  if (dueAt !== undefined) batch.leaveWork(match.pool, dueAt);
  if (takesNewcomers(match)) batch.wake(match.pool);
}

/** Frees the players, lobbies and server that the match held before this change and holds no longer. */
async function letGo({ ctx, batch, match, requeue }: Change, before: MatchRecord): Promise<void> {
  if (isFinished(before)) return;
  const held = playersIn(before);
  const staying = isFinished(match) ? [] : playersIn(match);
  const lobbies = staying.length < held.length ? await lobbiesLetGo(ctx, match, held, staying) : [];
  const tickets = isFinished(match) && requeue ? await requeueTickets(ctx, batch, match, held, requeue, lobbies) : [];
  unlinkLobbies(batch, lobbies, tickets.filter(isLive));
  const kept = [...staying, ...tickets.flatMap(playersOf)];
  const hasPlayed = (player: string): boolean =>
    before.status === "active" && match.seats.some((seat) => seat.player === player && seat.left !== "early");
  // A player's version includes their match's, so on leaving it they take that much with them.
  for (const player of held)
    if (!kept.includes(player)) releasePlayer(batch, player, match.version, hasPlayed(player) ? match.id : undefined);
  if (isFinished(match) && match.server?.id !== undefined) freeServer(batch, match.server.id);
}

async function penaliseFaults({ ctx, batch, match }: Change, before: MatchRecord): Promise<void> {
  const offenders = match.seats.filter(({ fault }, index) => fault && !before.seats[index]?.fault);
  const [{ cooldowns }, serverId] = [match.rules, match.server?.id];
  // Players give up on a dead server long before Muster does.
  if (offenders.length > 0 && serverId !== undefined && (await isSilent(ctx, serverId)))
    for (const seat of offenders) seat.fault = undefined;
  const offences = offenders.map(
    ({ player, fault: kind }) =>
      cooldowns && kind && penalise(ctx, batch, { player, kind, matchId: match.id }, cooldowns),
  );
  const pardoned = match.seats.filter(({ fault }, index) => !fault && before.seats[index]?.fault);
  const pardons = pardoned.map(({ player }) => cooldowns && pardon(ctx, batch, player, match.id));
  await Promise.all([...offences, ...pardons]);
}

/** A match is refilled from its pool, which a change to `partitionBy` may have renamed. */
async function followPartitions({ ctx, match }: Change): Promise<void> {
  const queue = (await ctx.queues.find(match.mode))?.queue;
  const [first] = match.tickets;
  if (queue && first && !poolsOf(queue).includes(match.pool)) match.pool = homePool(queue, first.members) ?? match.pool;
}

/** One attempt: edits the match, makes the moves that follow, and commits if anything differs. May throw `Conflict`. */
export async function applyEdit(
  ctx: Context,
  batch: Batch,
  doc: Doc,
  edit?: Edit,
): Promise<{ doc: Doc; match: MatchRecord }> {
  let outline: string | undefined;
  const edited = async (draft: Partial<Draft>): Promise<Change> => {
    const change = { ctx, batch, match: matchOf(doc), now: batch.now, ...draft };
    outline ??= outlineOf(change.match);
    await edit?.(change);
    settle(change);
    if (edit && change.match.backfill) await followPartitions(change);
    return change;
  };
  let change = await edited({});
  // The queue's rules need reads, so they are asked only once it is known that someone was dropped.
  if (change.wentOnWithout && (await breaksRulesWithout(ctx, matchOf(doc), change.wentOnWithout)))
    change = await edited({ needsEveryone: true });
  const { match } = change;
  if (outlineOf(match) === outline) return { doc, match };
  const before = matchOf(doc);
  match.version++;
  await penaliseFaults(change, before);
  await letGo(change, before);
  await keepTeleportErrors(change);
  saveMatch(batch, before, match, doc.revision, change.teleportErrors);
  const revision = await batch.commit();
  return {
    doc: {
      id: doc.id,
      revision,
      data: { ...doc.data, body: bodyOf(match), version: match.version, joined: match.joined },
    },
    match,
  };
}

/** Applies a match's overdue deadlines, and then `edit`, which runs again if another write gets in first. */
export function changeMatch(ctx: Context, id: string, edit?: Edit, alreadyRead?: Doc): Promise<MatchRecord> {
  let unused = alreadyRead;
  return retrying(ctx, async () => {
    const doc = unused ?? found(await readMatchDoc(ctx, id));
    unused = undefined;
    const settled = await applyEdit(ctx, new Batch(ctx), doc);
    return (edit ? await applyEdit(ctx, new Batch(ctx), settled.doc, edit) : settled).match;
  });
}
