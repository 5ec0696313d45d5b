// `muster check` plays a match in a queue of its own, which is named for the check. That queue's rulebook has `isCheck`,
// so that no hook, webhook, metric or history of the studio's hears of it.

import { resolveQueue } from "../matching/queue-settings.ts";
import type { Rulebook } from "../matching/rulebook.ts";
import { rulebookFor } from "../matching/rulebook.ts";

const PREFIX = "muster-check-";
const NAME = new RegExp(`^${PREFIX}[0-9a-f]{20}$`);

export const checkModeFor = (checkId: string): string => PREFIX + checkId;

/** Undefined unless the mode is a check's. No setting of the studio's applies to it. */
export function checkRulebook(gameMode: string, tickIntervalMs: number): Rulebook | undefined {
  if (!NAME.test(gameMode)) return undefined;
  const settings = { gameMode, maxPlayers: 2, timeoutSeconds: 10, allocator: { type: "host" }, autoStart: false };
  return { ...rulebookFor(resolveQueue(settings, {}, {}), { tickIntervalMs }), isCheck: true };
}
