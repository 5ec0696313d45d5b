// A change to a queue of the configuration file is stored as a patch of the file's settings, so that the rest of them go
// on following the file. An allocator is stored whole, since its fields mean nothing without its type and URL.

import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../basics/json.ts";
import type { QueueDefaults } from "../matching/queue-settings.ts";
import { patchBetween, patched } from "./merge-patch.ts";
import type { StoredQueue } from "./stored-queues.ts";

type Settings = Record<string, unknown>;

/** A group of settings, such as `cooldowns`, is inherited whole. So one that is changed in part brings the rest with it. */
export function withInheritedGroups(own: Settings, defaults: QueueDefaults, changes: Settings): Settings {
  const inherited = Object.entries(defaults).filter(([name]) => isRecord(changes[name]) && !own[name]);
  return { ...own, ...Object.fromEntries(inherited) };
}

/** The file's settings with the stored ones laid over them. */
export function withOverrides(file: Settings, defaults: QueueDefaults, stored: StoredQueue): StoredQueue {
  const { overridesFile, gameMode, allocator = file.allocator, ...changes } = stored;
  return { ...patched(withInheritedGroups(file, defaults, changes), changes), gameMode, allocator };
}

/** What to store, so that `withOverrides` gives `wanted`. Undefined if the file gives that already. */
export function overridesFor(file: Settings, defaults: QueueDefaults, wanted: StoredQueue): StoredQueue | undefined {
  const { gameMode, allocator, ...others } = wanted;
  const { gameMode: _mode, allocator: inFile, ...othersInFile } = file;
  const changes = patchBetween(withInheritedGroups(othersInFile, defaults, others), others);
  if (!isDeepStrictEqual(allocator ?? null, inFile ?? null)) changes.allocator = allocator ?? null;
  return Object.keys(changes).length > 0 ? { gameMode, overridesFile: true, ...changes } : undefined;
}

export const overriddenNames = ({ overridesFile, gameMode, ...changes }: StoredQueue): string[] => Object.keys(changes);

export const onlyOverrides = (stored: StoredQueue, names: string[]): StoredQueue => ({
  gameMode: stored.gameMode,
  overridesFile: true,
  ...Object.fromEntries(names.map((name) => [name, stored[name]])),
});
