import { hash } from "node:crypto";
import { messageOf } from "../../model/errors.ts";
import type { EventType, MusterEvent } from "../../model/resources.ts";
import { FORMAT, ttlAfter } from "../../store/documents.ts";
import { Conflict, type Doc, type Write } from "../../store/store.ts";
import { type Core, randomShard } from "../core.ts";
import type { Webhook } from "../settings.ts";
import { signedPost } from "./signed-post.ts";

const RETRY_SECONDS = [2, 10, 30, 120, 600, 1800, 3600, 7200, 14_400, 28_800, 28_800];
const TIMEOUT_MS = 15_000;
const GONE = 410;
const LARGEST_BODY = 900_000;

/** An event whose body is made when it is sent, from the match as it then stands. */
export interface DeferredEvent {
  id: string;
  type: EventType;
  matchId: string;
}

/** URLs often hold a token, so documents and logs carry a digest instead. */
const digestOf = ({ url }: Webhook): string => hash("sha256", url, "hex").slice(0, 16);

/** The deliveries that an event owes, to be written in the commit that causes it. None when no webhook wants it. */
export function outboxWrites(core: Core, pool: string, event: MusterEvent | DeferredEvent): Write[] {
  const wanting = core.settings.webhooks.filter(({ events }) => events?.includes(event.type) ?? true);
  if (wanting.length === 0) return [];
  const body = "matchId" in event ? null : JSON.stringify(event);
  const now = core.clock.now();
  return wanting.map((webhook) => ({
    kind: "set",
    collection: "muster_events",
    id: `${event.id}-${digestOf(webhook)}`,
    fields: {
      format: FORMAT,
      webhook: digestOf(webhook),
      event_id: event.id,
      type: event.type,
      match_id: "matchId" in event ? event.matchId : "match" in event ? event.match.match_id : null,
      body: body !== null && Buffer.byteLength(body) <= LARGEST_BODY ? body : null,
      attempts: 0,
      ticker: pool,
      shard: randomShard(core),
      due_at: now,
      ttl_at: ttlAfter(now),
    },
  }));
}

/** Makes one attempt at a delivery, then removes it or sets the time of the next. */
export async function deliver(
  core: Core,
  { id, data }: Doc,
  build: (event: DeferredEvent) => Promise<MusterEvent | undefined>,
): Promise<void> {
  const webhook = core.settings.webhooks.find((each) => digestOf(each) === data.webhook);
  const event = { id: String(data.event_id), type: data.type as EventType, matchId: String(data.match_id) };
  const body: string | undefined = typeof data.body === "string" ? data.body : JSON.stringify(await build(event));
  let retrySeconds: number | undefined;
  if (body) {
    // An unknown webhook may be one that a newer deployment has, whose ticker is about to take over.
    const outcome = !webhook
      ? "no such webhook is configured"
      : await signedPost(webhook.url, webhook.secret, event.id, body, TIMEOUT_MS).then(async (response) => {
          await response.body?.cancel();
          return response.ok ? undefined : response.status;
        }, messageOf);
    if (outcome !== undefined) {
      retrySeconds = outcome === GONE ? undefined : RETRY_SECONDS[Number(data.attempts)];
      const [severity, message] = retrySeconds
        ? (["WARNING", "A webhook failed"] as const)
        : (["ERROR", "A webhook was given up"] as const);
      core.log({ severity, message, event_id: event.id, host: webhook && new URL(webhook.url).host, outcome });
    }
  }
  const dueAt = core.clock.now() + (retrySeconds ?? 0) * 1000;
  const fields = { attempts: Number(data.attempts) + 1, due_at: dueAt, ttl_at: ttlAfter(dueAt) };
  const collection = "muster_events";
  await core.store
    .commit([retrySeconds ? { kind: "update", collection, id, fields } : { kind: "delete", collection, id }])
    .catch((error) => {
      // Another ticker has delivered it meanwhile.
      if (!(error instanceof Conflict)) throw error;
    });
}
