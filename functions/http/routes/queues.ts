import { z } from "zod";
import { formNow } from "../../features/matches/form.ts";
import { listQueues, putQueue } from "../../features/queues/status.ts";
import { matchView } from "../../model/match.ts";
import { matchSchema, queueStatusSchema } from "../../model/resources.ts";
import { route } from "../route.ts";

const queueList = z.object({ queues: z.array(queueStatusSchema) });

export const queueRoutes = [
  route({
    name: "getQueues",
    at: "GET /queues",
    summary: "List each mode's sizes, players waiting and estimated wait, and for an admin its settings.",
    access: "anyone",
    result: queueList,
    handle: async ({ ctx, caller }) => ({ queues: await listQueues(ctx, caller.role === "admin") }),
  }),
  route({
    name: "putQueue",
    at: "PUT /queues/{mode}",
    summary: "Store a queue's settings, in place of any that it had.",
    access: "admin",
    // The settings are checked once the configuration's defaults are merged in.
    body: z.record(z.string(), z.unknown()),
    result: queueStatusSchema,
    handle: ({ ctx, param, body }) => putQueue(ctx, param("mode"), body),
  }),
  route({
    name: "deleteQueue",
    at: "DELETE /queues/{mode}",
    summary: "Remove a queue's stored settings. A queue of the configuration file goes back to what the file says.",
    access: "admin",
    result: queueList,
    async handle({ ctx, param }) {
      await ctx.queues.save(param("mode"), undefined);
      return { queues: await listQueues(ctx, true) };
    },
  }),
  route({
    name: "formMatch",
    at: "POST /queues/{mode}/form",
    summary: "Form a match now, if minPlayers suit each other among the oldest 1,000 tickets.",
    access: "server",
    result: z.object({ match: matchSchema.nullable() }),
    async handle({ ctx, param }) {
      const match = await formNow(ctx, param("mode"));
      return { match: match ? matchView(match) : null };
    },
  }),
];
