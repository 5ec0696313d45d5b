import type { Fault } from "../../model/match.ts";
import { isFinished, type MatchRecord, playersIn } from "../../model/match.ts";
import { poolsOf } from "../../model/pool-id.ts";
import { isLive, playersOf } from "../../model/ticket.ts";
import { Batch } from "../../runtime/batch.ts";
import type { Context } from "../../runtime/context.ts";
import { matchEvents } from "../../runtime/events/describe.ts";
import { retrying } from "../../runtime/retry.ts";
import { commitAndSchedule } from "../../runtime/scheduler.ts";
import { pardon, penalise } from "../cooldowns/cooldowns.ts";
import { freeServer, isSilent } from "../servers/server-pool.ts";
import { homePool } from "../tickets/home-pool.ts";
import { releasePlayer } from "../tickets/player-document.ts";
import { type Draft, settle } from "./lifecycle.ts";
import type { MatchDoc } from "./match-document.ts";
import {
  bodyOf,
  found,
  matchDocument,
  matchOf,
  matchWrite,
  outlineOf,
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
  { ctx, batch, match, teleportErrors }: Pick<Change, "ctx" | "batch" | "match" | "teleportErrors">,
  before?: { match: MatchRecord; revision: string },
): void {
  noteMilestone(match);
  batch.writes.unshift(matchWrite(batch, match, before?.revision));
  if (!ctx.queues.known(match.mode)?.isCheck) {
    if (!before) batch.count(match.mode, { matches: 1 });
    for (const event of matchEvents(before?.match, withTeleportErrors(match, teleportErrors), batch.now))
      batch.announce(event);
  }
  const dueAt = tickerDueAt(match);
  if (dueAt !== undefined) batch.noteWorkDue(match.pool, dueAt);
  if (takesNewcomers(match)) batch.changesPool(match.pool);
}

/** Frees the players, lobbies and server that the match held before this change and holds no longer. */
async function letGo({ ctx, batch, match, requeue }: Change, before: MatchRecord): Promise<void> {
  if (isFinished(before)) return;
  const held = playersIn(before);
  const staying = isFinished(match) ? [] : playersIn(match);
  const lobbies = await ctx.lobbies.matchLetsGo(ctx, match, held, staying);
  const tickets = isFinished(match) && requeue ? await requeueTickets(ctx, batch, match, held, requeue, lobbies) : [];
  lobbies.unlink(batch, tickets.filter(isLive));
  const kept = [...staying, ...tickets.flatMap(playersOf)];
  const hasPlayed = (player: string): boolean =>
    before.status === "active" && match.seats.some((seat) => seat.player === player && seat.left !== "early");
  // A player's version includes their match's, so on leaving it they take that much with them.
  for (const player of held)
    if (!kept.includes(player)) releasePlayer(batch, player, match.version, hasPlayed(player) ? match.id : undefined);
  if (isFinished(match) && match.server?.id !== undefined) freeServer(batch, match.server.id);
}

const newlyAtFault = (before: MatchRecord, after: MatchRecord): Fault[] =>
  after.seats.flatMap(({ player, fault: kind }, index) =>
    kind && !before.seats[index]?.fault ? { player, kind } : [],
  );

/** Starts a cooldown for each new fault, and takes back that of each fault which has been cleared. */
async function applyCooldowns({ ctx, batch, match }: Change, before: MatchRecord): Promise<void> {
  const { cooldowns } = match.rules;
  if (!cooldowns) return;
  await Promise.all([
    ...newlyAtFault(before, match).map((fault) => penalise(ctx, batch, { ...fault, matchId: match.id }, cooldowns)),
    ...newlyAtFault(match, before).map(({ player }) => pardon(ctx, batch, player, match.id)),
  ]);
}

/** A match is refilled from its pool, which a change to `partitionBy` may have renamed. */
async function followPartitions({ ctx, match }: Change): Promise<void> {
  const queue = (await ctx.queues.find(match.mode))?.queue;
  const [first] = match.tickets;
  if (queue && first && !poolsOf(queue).includes(match.pool)) match.pool = homePool(queue, first.members) ?? match.pool;
}

type CostlyFacts = Pick<Draft, "needsEveryone" | "isServerSilent">;

/** What takes reads to learn, and so is asked only once an edit has turned out to drop or blame someone. */
async function costlyFactsFor({ ctx, match, wentOnWithout }: Change, before: MatchRecord): Promise<CostlyFacts> {
  const facts: CostlyFacts = {};
  if (wentOnWithout && (await breaksRulesWithout(ctx, before, wentOnWithout))) facts.needsEveryone = true;
  const serverId = match.server?.id;
  if (serverId !== undefined && newlyAtFault(before, match).length > 0 && (await isSilent(ctx, serverId)))
    facts.isServerSilent = true;
  return facts;
}

/** One attempt: edits the match, makes the moves that follow, and commits if anything differs. May throw `Conflict`. */
export async function applyEdit(
  ctx: Context,
  batch: Batch,
  doc: MatchDoc,
  edit?: Edit,
): Promise<{ doc: MatchDoc; match: MatchRecord }> {
  const editWith = async (match: MatchRecord, facts: CostlyFacts): Promise<Change> => {
    const change = { ctx, batch, match, now: batch.now, ...facts };
    await edit?.(change);
    settle(change);
    if (edit && match.backfill) await followPartitions(change);
    return change;
  };

  const stored = matchOf(doc);
  const outline = outlineOf(stored);
  let change = await editWith(stored, {});
  if (outlineOf(change.match) === outline) return { doc, match: change.match };

  const before = matchOf(doc);
  const facts = await costlyFactsFor(change, before);
  if (facts.needsEveryone || facts.isServerSilent) change = await editWith(matchOf(doc), facts);

  const { match } = change;
  match.version++;
  await applyCooldowns(change, before);
  await letGo(change, before);
  await keepTeleportErrors(change);
  saveMatch(change, { match: before, revision: doc.revision });
  const revision = await commitAndSchedule(ctx, batch);
  const data = { ...doc.data, body: bodyOf(match), version: match.version, joined: match.joined };
  return { doc: { id: doc.id, revision, data }, match };
}

/** Applies a match's overdue deadlines, and then `edit`, which runs again if another write gets in first. */
export function changeMatch(ctx: Context, id: string, edit?: Edit, alreadyRead?: MatchDoc): Promise<MatchRecord> {
  let unused = alreadyRead;
  return retrying(ctx, async () => {
    const doc = unused ?? found(await matchDocument.read(ctx, id));
    unused = undefined;
    const settled = await applyEdit(ctx, new Batch(ctx), doc);
    return (edit ? await applyEdit(ctx, new Batch(ctx), settled.doc, edit) : settled).match;
  });
}
