import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../basics/json.ts";

/** JSON Merge Patch (RFC 7386): objects are merged, null removes, and anything else replaces. */
export function patched(settings: unknown, changes: Record<string, unknown>): Record<string, unknown> {
  const merged = new Map(isRecord(settings) ? Object.entries(settings) : []);
  for (const [name, change] of Object.entries(changes)) {
    if (change === null) merged.delete(name);
    else if (change !== undefined) merged.set(name, isRecord(change) ? patched(merged.get(name), change) : change);
  }
  return Object.fromEntries(merged);
}

/** The least patch that makes `after` of `before`. */
export function patchBetween(before: Record<string, unknown>, after: Record<string, unknown>): Record<string, unknown> {
  const from = new Map(Object.entries(before));
  const to = new Map(Object.entries(after));
  const changes = new Map<string, unknown>();
  for (const name of new Set([...from.keys(), ...to.keys()])) {
    const old = from.get(name);
    const wanted = to.get(name);
    if (isDeepStrictEqual(old, wanted)) continue;
    changes.set(name, isRecord(old) && isRecord(wanted) ? patchBetween(old, wanted) : (wanted ?? null));
  }
  return Object.fromEntries(changes);
}
