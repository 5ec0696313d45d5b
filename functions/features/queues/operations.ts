import { z } from "zod";
import { queueSchema } from "../../matching/queue-settings.ts";
import { tidied } from "../../model/fields.ts";
import { queueStatusSchema } from "../../model/resources.ts";
import { ADMIN } from "../../runtime/caller.ts";
import { operation } from "../../runtime/operation.ts";
import { listQueues, putQueue } from "./status.ts";

const queueList = z.object({ queues: z.array(queueStatusSchema) });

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
    name: "putQueue",
    route: "PUT /queues/{mode}",
    summary: "Store a queue's settings, in place of any that it had.",
    access: "admin",
    // The settings can be checked only once the configuration's defaults are merged in.
    body: z.object({ settings: tidied(z.record(z.string(), z.unknown())) }),
    wholeBody: { field: "settings", schema: queueSchema.omit({ gameMode: true }) },
    positional: ["settings"],
    result: queueStatusSchema,
    repeatable: true,
    run: ({ ctx, input }) => putQueue(ctx, input.mode, input.settings),
  }),
  operation({
    name: "deleteQueue",
    route: "DELETE /queues/{mode}",
    summary: "Remove a queue's stored settings. A queue of the configuration file goes back to what the file says.",
    access: "admin",
    result: queueList,
    repeatable: true,
    async run({ ctx, input }) {
      await ctx.queues.save(input.mode, undefined);
      return { queues: await listQueues(ctx, ADMIN) };
    },
  }),
];
