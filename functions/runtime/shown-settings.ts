// An admin reads a queue's settings, edits them and sends them back. Secrets and code stay behind, and are restored.

import type { Queue } from "../matching/queue-settings.ts";
import { isCustomAllocator } from "../model/allocator-settings.ts";
import { isRecord } from "../model/json.ts";

const HIDDEN = ["secret", "key"];

export function shownSettings({ allocator, ...settings }: Queue): Record<string, unknown> {
  if (!allocator) return settings;
  const shown = isCustomAllocator(allocator)
    ? [["type", "custom"]]
    : Object.entries(allocator).filter(([name]) => !HIDDEN.includes(name));
  return { ...settings, allocator: Object.fromEntries(shown) };
}

/** Secrets carry over only to the same URL, so that editing a queue cannot send them elsewhere. */
export function withHiddenParts(allocator: unknown, earlier: unknown): unknown {
  if (!isRecord(allocator) || !isRecord(earlier) || allocator.type !== earlier.type || allocator.url !== earlier.url)
    return allocator;
  return { ...Object.fromEntries(Object.entries(earlier).filter(([name]) => HIDDEN.includes(name))), ...allocator };
}
