import { z } from "zod";
import type { Counts } from "../../runtime/counts.ts";
import { addTo, countedReason, EXPIRED, WAIT_BUCKETS, waitsIn } from "../../runtime/counts.ts";
import { operation } from "../../runtime/operation.ts";
import { expositionOf, type Metric } from "./exposition.ts";
import { type QueueReading, readQueues, webhookBacklog } from "./readings.ts";

const GAUGES: [name: string, help: string, valueOf: (queue: QueueReading) => number | undefined][] = [
  ["tickets_waiting", "Tickets in line.", ({ tickets }) => tickets],
  ["players_waiting", "Players in line.", ({ players }) => players],
  ["oldest_wait_seconds", "Time since the first ticket in line joined it.", ({ oldestSeconds }) => oldestSeconds],
  ["ticker_lag_seconds", "How overdue a tick is, in the pool where that is worst.", ({ lagSeconds }) => lagSeconds],
  ["queue_closed", "1 while the queue is closed.", ({ isClosed }) => Number(isClosed)],
  ["idle_servers", "Pool servers that could be given a match now.", ({ idleServers }) => idleServers],
];

function waitsOf({ mode, counts }: QueueReading): Metric["samples"] {
  let total = 0;
  const buckets = WAIT_BUCKETS.map((seconds) => {
    total += waitsIn(counts, seconds);
    return { suffix: "_bucket", labels: { mode, le: seconds === Infinity ? "+Inf" : String(seconds) }, value: total };
  });
  const sum = { suffix: "_sum", labels: { mode }, value: (counts.wait_ms ?? 0) / 1000 };
  return [...buckets, sum, { suffix: "_count", labels: { mode }, value: total }];
}

/** A rate needs a series to be there before it first rises, so the reasons that are alerted on start at 0. */
function expiriesOf({ mode, counts }: QueueReading): Metric["samples"] {
  const byReason: Counts = { timeout: 0, no_server: 0 };
  // Version 0.1.0 stored counts under any reason that a host gave.
  for (const [name, count] of Object.entries(counts))
    if (name.startsWith(EXPIRED)) addTo(byReason, { [countedReason(name.slice(EXPIRED.length))]: count });
  return Object.entries(byReason).map(([reason, value]) => ({ labels: { mode, reason }, value }));
}

function metricsOf(queues: QueueReading[], backlog: number): Metric[] {
  const each = (numberOf: (queue: QueueReading) => number | undefined): Metric["samples"] =>
    queues.flatMap((queue) => [numberOf(queue) ?? []].flat().map((value) => ({ labels: { mode: queue.mode }, value })));
  const metrics: Metric[] = [
    ...GAUGES.map(([name, help, numberOf]): Metric => ({ name, type: "gauge", help, samples: each(numberOf) })),
    {
      name: "matches_total",
      type: "counter",
      help: "Matches formed.",
      samples: each(({ counts }) => counts.matches ?? 0),
    },
    {
      name: "tickets_expired_total",
      type: "counter",
      help: "Tickets that expired.",
      samples: queues.flatMap(expiriesOf),
    },
    {
      name: "wait_seconds",
      type: "histogram",
      help: "The waits of tickets that were matched.",
      samples: queues.flatMap(waitsOf),
    },
    {
      name: "webhook_backlog",
      type: "gauge",
      help: "Webhook deliveries still owed.",
      samples: [{ labels: {}, value: backlog }],
    },
  ];
  return metrics.map((metric) => ({ ...metric, name: `muster_${metric.name}` }));
}

export const getMetrics = operation({
  name: "getMetrics",
  route: "GET /metrics",
  summary: "Read the whole service's metrics, as Prometheus's text.",
  access: "admin",
  result: z.object({ text: z.string() }),
  plainText: { type: "text/plain; version=0.0.4; charset=utf-8", of: ({ text }) => text },
  repeatable: true,
  run: async ({ ctx }) => ({
    text: expositionOf(metricsOf(...(await Promise.all([readQueues(ctx), webhookBacklog(ctx)])))),
  }),
});
