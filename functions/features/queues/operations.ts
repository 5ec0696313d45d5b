import { z } from "zod";
import { queueSchema } from "../../matching/queue-settings.ts";
import { seconds } from "../../matching/setting-types.ts";
import { reason, tidied } from "../../model/fields.ts";
import { type QueueStatus, queueStatusSchema } from "../../model/resources.ts";
import { ADMIN } from "../../runtime/caller.ts";
import type { Context } from "../../runtime/context.ts";
import { operation } from "../../runtime/operation.ts";
import type { QueueInForce } from "../../runtime/queue-registry.ts";
import { patchQueue, putQueue, removeQueue, setClosure } from "./editing.ts";
import { listQueues, queueStatus } from "./status.ts";

const queueList = z.object({ queues: z.array(queueStatusSchema) });
const ifUnchanged = z.object({
  if_match: z
    .string()
    .optional()
    .describe("The `etag` that was read. If the queue has changed since, the answer is `stale`."),
});
const etagOf = ({ etag }: QueueStatus): string => String(etag);
const forAdmins = { access: "admin", result: queueStatusSchema, etagOf, repeatable: true } as const;

async function changed(ctx: Context, queue: QueueInForce): Promise<QueueStatus> {
  await ctx.scheduler.queuesChanged();
  return queueStatus(ctx, queue, ADMIN);
}

export const queueOperations = [
  operation({
    name: "getQueues",
    route: "GET /queues",
    summary: "List each mode's sizes, players waiting and estimated wait, and for an admin its settings.",
    access: "anyone",
    result: queueList,
    repeatable: true,
    run: async ({ ctx, caller }) => ({ queues: await listQueues(ctx, caller) }),
  }),
  operation({
    ...forAdmins,
    name: "getQueue",
    route: "GET /queues/{mode}",
    summary: "Read a queue's settings as they are now, with their `source` and `etag`.",
    run: async ({ ctx, input }) => queueStatus(ctx, await ctx.queues.read(input.mode), ADMIN),
  }),
  operation({
    ...forAdmins,
    name: "putQueue",
    route: "PUT /queues/{mode}",
    summary: "Store a queue's settings, in place of any that it had.",
    // The settings can be checked only once the configuration's defaults are merged in.
    body: z.object({ settings: tidied(z.record(z.string(), z.unknown())) }),
    wholeBody: { field: "settings", schema: queueSchema.omit({ gameMode: true }) },
    positional: ["settings"],
    headers: ifUnchanged,
    run: async ({ ctx, input }) => changed(ctx, await putQueue(ctx, input.mode, input.settings, input.if_match)),
  }),
  operation({
    ...forAdmins,
    name: "patchQueue",
    route: "PATCH /queues/{mode}",
    summary: "Change the settings that are named, and no others. `null` removes one.",
    body: z.object({ settings: z.record(z.string(), z.unknown(), "expected an object") }),
    wholeBody: { field: "settings", schema: z.object({}).meta({ additionalProperties: true }) },
    positional: ["settings"],
    headers: ifUnchanged,
    run: async ({ ctx, input }) => changed(ctx, await patchQueue(ctx, input.mode, input.settings, input.if_match)),
  }),
  operation({
    ...forAdmins,
    name: "closeQueue",
    route: "POST /queues/{mode}/close",
    summary: "Refuse joins, and end the waiting tickets. Matches play on.",
    body: z.object({
      message: reason.optional().describe("What players are told."),
      drain_seconds: seconds.optional().describe("How long waiting tickets may still match. Default: 0."),
    }),
    async run({ ctx, input: { mode, message, drain_seconds = 0 } }) {
      const queue = await ctx.queues.read(mode);
      const since = ctx.clock.now();
      await setClosure(ctx, mode, {
        mode,
        message: message || undefined,
        since,
        drainUntil: since + drain_seconds * 1000,
      });
      return changed(ctx, queue);
    },
  }),
  operation({
    ...forAdmins,
    name: "openQueue",
    route: "POST /queues/{mode}/open",
    summary: "Take joins again.",
    async run({ ctx, input }) {
      const queue = await ctx.queues.read(input.mode);
      await setClosure(ctx, input.mode);
      return changed(ctx, queue);
    },
  }),
  operation({
    name: "deleteQueue",
    route: "DELETE /queues/{mode}",
    summary: "Remove a queue's stored settings. A queue of the configuration file goes back to what the file says.",
    access: "admin",
    headers: ifUnchanged,
    result: queueList,
    repeatable: true,
    async run({ ctx, input }) {
      await removeQueue(ctx, input.mode, input.if_match);
      await ctx.scheduler.queuesChanged();
      return { queues: await listQueues(ctx, ADMIN) };
    },
  }),
];
