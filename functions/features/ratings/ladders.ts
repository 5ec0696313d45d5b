import { z } from "zod";
import { MusterError } from "../../basics/errors.ts";
import { NO_SEASON } from "../../matching/basics.ts";
import { isPrivate } from "../../matching/properties.ts";
import type { Queue } from "../../matching/queue-settings.ts";
import { id } from "../../model/fields.ts";
import type { Call } from "../../runtime/operation.ts";
import type { Ladder } from "./rating-document.ts";

export const seasonRequest = z.object({
  season: id.optional().describe(`By default, the queue's. "${NO_SEASON}" is the time before it had seasons.`),
});

/** The ratings that a request asks about, if its caller may see them. */
export async function ladderFor({
  ctx,
  caller,
  input,
}: Call<{ mode: string; season?: string }>): Promise<{ ladder: Ladder; queue: Queue; isCurrent: boolean }> {
  const { queue } = await ctx.queues.require(input.mode);
  // A rating is the player's skill, so reading it would give that away.
  if (caller.role === "player" && queue.ratings && isPrivate(queue.properties, "skill"))
    throw new MusterError("forbidden", "skill is private in this mode, so only a server may read a rating.");
  const season = input.season === NO_SEASON ? undefined : (input.season ?? queue.season);
  return { ladder: { ...queue, season }, queue, isCurrent: season === queue.season };
}
