import { z } from "zod";
import { DAY_MS } from "../../basics/clock.ts";
import { latencies, numeric, properties } from "../../model/fields.ts";
import type { OwnedTrafficLine } from "../../model/traffic-line.ts";
import { operation } from "../../runtime/operation.ts";
import { nextCursor, pageBy, pageRequest } from "../../runtime/paging.ts";
import { trafficDocument } from "../tickets/history-record.ts";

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
      trafficDocument.queryShards(ctx, { where: [["created_at", ">", since]], orderBy: "created_at", after, limit }),
    );
    // An unmatched ticket's document has the field `traffic` too.
    const lines: OwnedTrafficLine[] = docs.flatMap(({ data }) => JSON.parse(String(data.traffic)));
    const tickets = lines.filter(({ at }) => Date.parse(at) > since).map(({ of, ...line }) => line);
    return { tickets, next_cursor };
  },
});
