import { z } from "zod";
import { DAY_MS } from "../../model/clock.ts";
import { latencies, numeric, properties } from "../../model/fields.ts";
import type { TrafficLine } from "../../model/traffic-line.ts";
import { operation } from "../../runtime/operation.ts";
import { nextCursor, pageBy, pageRequest } from "../../runtime/paging.ts";
import { everyPoolOf } from "../queues/former-pools.ts";
import { HISTORY } from "../tickets/history-record.ts";

const DOCUMENTS_A_PAGE = 100;

const traveller = z.object({ properties, latencies: latencies.optional() });
const line = traveller.extend({
  at: z.iso.datetime(),
  mode: z.string(),
  also_modes: z.array(z.string()).optional(),
  query: z.string().optional(),
  party: z.array(traveller).optional(),
  patience_seconds: z.number().optional().describe("How long it waited, if its players gave up."),
});

export const getTraffic = operation({
  name: "getTraffic",
  route: "GET /traffic",
  summary: "List the tickets of history without their players' ids, as `muster traffic` saves them.",
  access: "admin",
  query: pageRequest.pick({ cursor: true }).extend({
    hours: numeric(z.number().positive()).optional().describe("How far back to go. Default: all that is kept."),
  }),
  result: z.object({ tickets: z.array(line).describe("In no order."), next_cursor: nextCursor }),
  repeatable: true,
  async run({ ctx, input: { cursor, hours = Infinity } }) {
    const keptMs = ctx.settings.historyDays * DAY_MS;
    if (keptMs === 0) return { tickets: [], next_cursor: null };
    const since = ctx.clock.now() - Math.min(keptMs, hours * 3600_000);
    const { docs, next_cursor } = await pageBy("created_at", { cursor, limit: DOCUMENTS_A_PAGE }, (after, limit) =>
      ctx.shards.query({
        ...{ collection: HISTORY, where: [["created_at", ">", since]] },
        ...{ orderBy: "created_at", after, limit },
      }),
    );
    // The latest are still in their pools' summaries.
    const queues = next_cursor === null ? await ctx.queues.all() : [];
    const pools = (await Promise.all(queues.map((queue) => everyPoolOf(ctx, queue)))).flat();
    const lines: TrafficLine[] = [
      ...docs.flatMap(({ data }) => JSON.parse(String(data.traffic))),
      ...pools.flatMap(({ summary }) => summary.traffic ?? []),
    ];
    return { tickets: lines.filter(({ at }) => Date.parse(at) > since), next_cursor };
  },
});
