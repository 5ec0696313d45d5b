import { PARTS } from "../features/lobbies/lobby-document.ts";
import type { Context } from "../runtime/context.ts";
import { logFailure } from "../runtime/core.ts";
import type { DueScan, ScanPace } from "../store/due-scan.ts";
import type { Collection, Doc } from "../store/store.ts";
import { deleteUnchanged } from "./deletes.ts";
import { hasDueIndex } from "./index-checks.ts";
import { ShardScans } from "./shard-scans.ts";
import { type Sweep, sweepLobbyPart, sweepMatch, sweepPlayer, sweepServer } from "./sweeps.ts";
import { Workers } from "./workers.ts";

export interface CleanupReport {
  /** Documents removed, by kind. */
  heartbeats: number;
  players: number;
  matches: number;
  servers: number;
  /** The seats of silent members, old messages and counts of guesses. */
  lobbyParts: number;
  /** Unmatched tickets and traffic that have had their `historyDays`. */
  history: number;
  cooldowns: number;
  /** Matches that it cancelled for not beginning in time, with their servers' reservations. */
  cancelled: number;
  /** False when time ran out first, or a kind failed, which is logged. The next run carries on. */
  finished: boolean;
}

type CleanupKind = Exclude<keyof CleanupReport, "cancelled" | "finished">;

const PAGE = 2000;
const SWEEPS_AT_ONCE = 50;
const CALLS_AT_ONCE = 500;
const CLEANUP_LIMIT_MS = 50_000;
const PACE: ScanPace = { overlapMs: 60_000, searchEveryMs: 10 * 60_000 };

const SWEEPS: Record<CleanupKind, Sweep> = {
  matches: sweepMatch,
  servers: sweepServer,
  players: sweepPlayer,
  heartbeats: async () => "delete",
  lobbyParts: sweepLobbyPart,
  history: async () => "delete",
  cooldowns: async () => "delete",
};

const collectionOf = (kind: CleanupKind): Collection => (kind === "lobbyParts" ? PARTS : `muster_${kind}`);

/** Where each service's last cleanup of each kind left off. */
const scansByService = new WeakMap<Context, Partial<Record<CleanupKind, ShardScans>>>();

function scansOf(ctx: Context, kind: CleanupKind): Promise<DueScan[]> {
  const scans = scansByService.get(ctx) ?? {};
  scansByService.set(ctx, scans);
  scans[kind] ??= new ShardScans(ctx, { collection: collectionOf(kind), where: [] }, PACE);
  return scans[kind].current();
}

interface Run {
  now: number;
  hasTime(): boolean;
  calls: Workers;
  report: CleanupReport;
}

async function sweepPage(ctx: Context, kind: CleanupKind, page: Doc[], { hasTime, calls, report }: Run): Promise<void> {
  const collection = collectionOf(kind);
  const doomed: Doc[] = [];
  for (let first = 0; first < page.length && hasTime(); first += SWEEPS_AT_ONCE) {
    const sweeps = page.slice(first, first + SWEEPS_AT_ONCE).map(async (doc) => {
      const skipped = logFailure(ctx, "Cleanup skipped a document", { collection, id: doc.id });
      const aside = (call: () => Promise<void>): void =>
        calls.add(async () => (hasTime() ? call().catch(skipped) : undefined));
      const outcome = await SWEEPS[kind](ctx, doc, aside).catch(skipped);
      if (outcome === "delete") doomed.push(doc);
      else if (outcome === "removed") report[kind]++;
      else if (outcome === "cancelled") report.cancelled++;
    });
    await Promise.all(sweeps);
  }
  const deleted = await deleteUnchanged(ctx, collection, doomed);
  report[kind] += deleted;
}

async function sweepKind(ctx: Context, kind: CleanupKind, run: Run): Promise<void> {
  const failed = (error: unknown): void => {
    run.report.finished = false;
    logFailure(ctx, "Cleanup failed", { kind })(error);
  };
  const sweep = async (scan: DueScan): Promise<void> => {
    // After a search that fails, what fell due lately can still be read.
    if (scan.needsSearch(run.now) && (await scan.search(run.now).catch(failed)) === false) return;
    for await (const page of scan.pages(run.now, PAGE)) {
      await sweepPage(ctx, kind, page, run);
      if (!run.hasTime()) return;
    }
  };
  // Where these are off, they cost nothing. A TTL policy takes what is left from when they were on.
  if (kind === "history" && !ctx.settings.historyDays) return;
  if (kind === "cooldowns" && !ctx.queues.knowsAny(({ cooldowns }) => cooldowns)) return;
  // A project from before lobbies may lack this index, and then has no lobbies either.
  if (kind === "lobbyParts" && !(await hasDueIndex(ctx, { collection: PARTS, where: [] }))) return;
  for (const scan of (await scansOf(ctx, kind).catch(failed)) ?? []) if (run.hasTime()) await sweep(scan).catch(failed);
}

/** The kinds run side by side, so that a flood or a failure of one holds up no other. */
export async function cleanUp(
  ctx: Context,
  limitMs = CLEANUP_LIMIT_MS,
  kinds = Object.keys(SWEEPS) as CleanupKind[],
): Promise<CleanupReport> {
  const now = ctx.clock.now();
  const run: Run = {
    now,
    hasTime: () => ctx.clock.now() < now + limitMs,
    calls: new Workers(CALLS_AT_ONCE),
    report: {
      heartbeats: 0,
      players: 0,
      matches: 0,
      servers: 0,
      lobbyParts: 0,
      history: 0,
      cooldowns: 0,
      cancelled: 0,
      finished: true,
    },
  };
  await ctx.shards.record().catch(logFailure(ctx, "Could not record the number of shards"));
  await Promise.all(kinds.map((kind) => sweepKind(ctx, kind, run)));
  await run.calls.finished();
  return { ...run.report, finished: run.report.finished && run.hasTime() };
}
