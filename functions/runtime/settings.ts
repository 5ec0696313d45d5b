import type { Firestore } from "@google-cloud/firestore";
import { z } from "zod";
import type { QueueConfig, QueueDefaults } from "../matching/queue-settings.ts";
import { signingSecret, webUrl } from "../model/allocator-settings.ts";
import type { Clock } from "../model/clock.ts";
import { MusterError, quote } from "../model/errors.ts";
import { flag, id, numeric, tidied } from "../model/fields.ts";
import { isRecord } from "../model/json.ts";
import type { Log } from "../model/log.ts";
import type { BeforeTicket, Strategy, TeleportService } from "../model/plugins.ts";
import { EVENT_TYPES } from "../model/resources.ts";
import { validate } from "../model/validate.ts";

const hasMethod = (value: unknown, ...names: string[]): boolean =>
  isRecord(value) && names.some((name) => typeof value[name] === "function");
const objectWith = <T>(...names: string[]) =>
  z.custom<T>((value) => hasMethod(value, ...names), `expected an object with ${names.join("() or ")}()`);
const positive = numeric(z.number().positive());

// An unset secret arrives as undefined or "", and must never become a key that works.
const serverKey = z.preprocess(
  (value) => (isRecord(value) ? value : { key: value }),
  tidied(z.strictObject({ key: z.string().trim().default(""), role: z.enum(["game", "admin"]).default("game") })),
);

const issuer = z
  .strictObject({
    issuer: z.string().min(1),
    jwksUrl: webUrl,
    audience: z.string().min(1),
    prefix: z.string().optional(),
  })
  .transform((each) => ({
    ...each,
    prefix: each.prefix ?? `${URL.canParse(each.issuer) ? new URL(each.issuer).host || each.issuer : each.issuer}:`,
  }));

const webhook = z.strictObject({
  url: webUrl,
  // While a secret is being rotated there are two, and otherwise one of the pair is unset.
  secret: z.preprocess((value) => [value].flat().filter(Boolean), z.array(signingSecret).min(1, "is not set")),
  events: z.array(z.enum(EVENT_TYPES)).optional(),
});

const settingsSchema = z.strictObject({
  queues: z.array(z.custom<QueueConfig>()).default([]),
  queueDefaults: tidied(z.custom<QueueDefaults>(isRecord, "expected an object")).default({}),
  modes: z.array(id).default([]),
  tickIntervalMs: numeric(z.int().min(10).max(60_000)).default(1000),
  maxInFlight: numeric(z.int().min(1)).default(1000),
  rateLimit: z.strictObject({ perSecond: positive.default(20), burst: positive.default(100) }).prefault({}),
  heartbeatTtlSeconds: positive.default(30),
  popularModeCacheSeconds: positive.default(60),
  shards: numeric(z.int().min(1).max(300)).default(4),
  serverKeys: z.array(serverKey).default([]),
  firebaseProjectId: z.string().min(1).optional(),
  issuers: z.array(tidied(issuer)).default([]),
  webhooks: z.array(tidied(webhook)).default([]),
  strategies: z.record(z.string(), objectWith<Strategy>("group", "compatible")).default({}),
  beforeTicket: z.custom<BeforeTicket>((value) => typeof value === "function", "expected a function").optional(),
  teleportService: objectWith<TeleportService>("teleport").optional(),
  firestore: objectWith<Firestore>("collection").optional(),
  clock: objectWith<Clock>("after").optional(),
  log: z
    .custom<Log | false>((value) => value === false || typeof value === "function", "expected a function or false")
    .optional(),
  functions: z
    .strictObject({
      region: z.string().optional(),
      secrets: z.array(z.string()).optional(),
      dedicatedTickers: flag.optional(),
    })
    .optional(),
});

export type Settings = z.output<typeof settingsSchema>;
export type Webhook = Settings["webhooks"][number];

/** Everything that a studio can set. See docs/configuration.md. */
export type MusterConfig = Partial<Omit<Settings, "serverKeys" | "issuers" | "rateLimit" | "webhooks">> & {
  serverKeys?: (string | undefined | { key: string | undefined; role?: "game" | "admin" })[];
  issuers?: z.input<typeof issuer>[];
  rateLimit?: Partial<Settings["rateLimit"]>;
  webhooks?: (Omit<Webhook, "secret"> & { secret: string | undefined | (string | undefined)[] })[];
};

export function resolveSettings(config: unknown): Settings {
  const settings = validate(tidied(settingsSchema), config, "Configuration");
  const repeated = (names: string[]): string | undefined => names.find((name, index) => names.indexOf(name) !== index);
  const prefix = repeated(settings.issuers.map((each) => each.prefix));
  if (prefix !== undefined) {
    throw new MusterError(
      "invalid_request",
      `Configuration: two issuers have the prefix ${quote(prefix)}; give each its own.`,
    );
  }
  const url = repeated(settings.webhooks.map((each) => each.url));
  if (url !== undefined) throw new MusterError("invalid_request", `Configuration: webhooks lists ${quote(url)} twice.`);
  return { ...settings, serverKeys: settings.serverKeys.filter(({ key }) => key !== "") };
}
