// How an admin's change names the settings that it was made from.
import { hash } from "node:crypto";
import { MusterError, quote } from "../../basics/errors.ts";
import type { QueueInForce } from "../../runtime/queue-registry.ts";
import { shownSettings } from "../../runtime/shown-settings.ts";

/** It is worked out from the settings, so every instance gives the same, and a deploy that changes them changes it. */
export const queueEtag = ({ rulebook, stored }: QueueInForce): string =>
  `"${hash("sha256", JSON.stringify([stored, shownSettings(rulebook.queue)])).slice(0, 20)}"`;

/** A proxy that compresses an answer puts `W/` before its tag, and a shell eats the quotes. */
const bare = (tag: string): string => tag.trim().replace(/^W\//, "").replaceAll('"', "");

/** `etag` is undefined if there is no such queue. */
export function requireMatch(ifMatch: string, mode: string, etag: string | undefined): void {
  if (etag === undefined) throw new MusterError("stale", `If-Match: there is no queue ${quote(mode)} now.`);
  if (ifMatch.split(",").some((tag) => ["*", bare(etag)].includes(bare(tag)))) return;
  throw new MusterError(
    "stale",
    `If-Match: the queue ${quote(mode)} has changed since you read it. Read it again, and make your change to that.`,
  );
}
