// A player's offences, which outlive their own document. Only a queue that has `cooldowns` reads or writes them.
import { isoTime } from "../../basics/clock.ts";
import { MusterError, quote } from "../../basics/errors.ts";
import type { Cooldowns, Fault } from "../../model/match.ts";
import type { Cooldown } from "../../model/resources.ts";
import type { Batch } from "../../runtime/batch.ts";
import type { Core } from "../../runtime/core.ts";
import { documentKind } from "../../runtime/document-kind.ts";
import { DUE_FIELDS, documentShape, dueAt, field } from "../../runtime/document-shape.ts";
import { documentId } from "../../store/documents.ts";

export const cooldownDocument = documentKind(
  documentShape({
    collection: "muster_cooldowns",
    id: (playerId: string) => documentId(playerId),
    fields: { until: field.time, offences: field.json, ...DUE_FIELDS },
  }),
  {
    oneFor: "Player with offences",
    lifetime: {
      kept: "Until they are forgotten",
      whenDue: "delete",
    },
    personalData: { holds: "Their offences", ownKey: (playerId) => playerId },
  },
);
const MOST_REMEMBERED = 100;

interface Offence {
  kind: Fault["kind"];
  forgetAt: number;
  /** The match that it was in, and when its own cooldown ends. Version 0.1.0 stored neither. */
  matchId?: string;
  until?: number;
}

/** A player's document, less the offences that are forgotten. */
interface Offences {
  revision: string | undefined;
  until: number;
  offences: Offence[];
}

async function readOffences(core: Core, playerId: string): Promise<Offences> {
  const doc = await cooldownDocument.read(core, playerId);
  const offences: Offence[] = JSON.parse(doc?.data.offences ?? "[]");
  return {
    revision: doc?.revision,
    until: doc?.data.until ?? 0,
    offences: offences.filter(({ forgetAt }) => forgetAt > core.clock.now()),
  };
}

export async function getCooldown(core: Core, playerId: string): Promise<Cooldown> {
  const { until, offences } = await readOffences(core, playerId);
  return { player_id: playerId, until: until > core.clock.now() ? isoTime(until) : null, offences: offences.length };
}

export async function requireCooledDown(core: Core, playerId: string): Promise<void> {
  const { until } = await getCooldown(core, playerId);
  if (until === null) return;
  const message = `${quote(playerId)} dodged or quit a match, and may queue again at ${until}.`;
  throw new MusterError("cooling_down", message, { player_id: playerId, until });
}

/** Adds an offence to the batch that drops its player. Dodges and leaves each climb their own list. */
export async function penalise(
  core: Core,
  batch: Batch,
  { player, kind, matchId }: Fault & { matchId: string },
  rules: Cooldowns,
): Promise<void> {
  const penalties = rules[kind];
  if (penalties.length === 0) return;
  const last = await readOffences(core, player);
  const seconds = penalties[last.offences.filter((each) => each.kind === kind).length] ?? penalties.at(-1) ?? 0;
  // A penalty of none must hold nobody up, whatever another instance's clock says.
  const until = seconds > 0 ? Math.ceil(batch.now + seconds * 1000) : 0;
  const offence = { kind, forgetAt: batch.now + rules.forgetAfterHours * 3600_000, matchId, until };
  saveOffences(core, batch, player, {
    ...last,
    until: Math.max(last.until, until),
    offences: [...last.offences, offence],
  });
}

/** Takes back the offence of one match. */
export async function pardon(core: Core, batch: Batch, player: string, matchId: string): Promise<void> {
  const { revision, offences: all } = await readOffences(core, player);
  const offences = all.filter((offence) => offence.matchId !== matchId);
  if (offences.length === all.length) return;
  saveOffences(core, batch, player, {
    revision,
    until: Math.max(0, ...offences.map(({ until = 0 }) => until)),
    offences,
  });
}

function saveOffences(core: Core, batch: Batch, player: string, { revision, until, offences }: Offences): void {
  const neededUntil = Math.max(batch.now, until, ...offences.map(({ forgetAt }) => forgetAt));
  const fields = { until, offences: JSON.stringify(offences.slice(-MOST_REMEMBERED)), ...dueAt(core, neededUntil) };
  batch.writes.push(cooldownDocument.save(player, revision, fields));
}
