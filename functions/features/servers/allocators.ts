import { isCustomAllocator } from "../../model/allocator-settings.ts";
import { hostingOf } from "../../model/hosting.ts";
import type { MatchRecord } from "../../model/match.ts";
import { unwrapped } from "../../model/outcome.ts";
import type { Allocator, ServerDetails } from "../../model/plugins.ts";
import type { Context } from "../../runtime/context.ts";
import { agonesAllocator } from "./agones-allocator.ts";
import { httpAllocator } from "./http-allocator.ts";

/** How long a request to an allocator stays open. That is past the attempt's own limit, since a late server is still of use. */
const REQUEST_TIMEOUT_MS = 30_000;

/** The allocator to call for a match whose server comes from outside Firestore. */
export async function remoteAllocator(ctx: Context, match: MatchRecord): Promise<Allocator | undefined> {
  const { teleportService, webhooks } = ctx.settings;
  if (hostingOf(match).serverFrom === "teleportService") {
    return {
      async allocate(_match, { placeId }) {
        const server = unwrapped(await teleportService?.reserveServer?.(placeId));
        return typeof server === "string" ? { accessCode: server } : (server as ServerDetails | undefined);
      },
    };
  }
  const setting = (await ctx.queues.find(match.mode))?.queue.allocator;
  if (!setting || isCustomAllocator(setting)) return setting;
  if (setting.type === "http")
    return httpAllocator(ctx, setting.url, [setting.secret ?? webhooks[0]?.secret ?? []].flat(), REQUEST_TIMEOUT_MS);
  return setting.type === "agones" ? agonesAllocator(setting, REQUEST_TIMEOUT_MS) : undefined;
}
