import { z } from "zod";
import { isRecord } from "../basics/json.ts";
import { tidied } from "./fields.ts";
import type { Allocator } from "./plugins.ts";

export const webUrl = z.url({ protocol: /^https?$/, error: "must be an http or https URL" });

// A secret that was piped into Secret Manager keeps its newline.
export const signingSecret = z
  .string()
  .trim()
  .regex(/^(whsec_)?[A-Za-z0-9+/]{32,}={0,2}$/, 'must be "whsec_" and the base64 of 24 random bytes or more');

const builtIn = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("pool") }),
  z.strictObject({ type: z.literal("host") }),
  z.strictObject({ type: z.literal("http"), url: webUrl, secret: signingSecret.optional() }),
  z.strictObject({
    type: z.literal("agones"),
    url: webUrl,
    namespace: z.string().default("default"),
    fleet: z.string().optional(),
    matchLabels: z.record(z.string(), z.string()).optional(),
    regionLabel: z.string().optional(),
    portName: z.string().optional(),
    cert: z.string().optional(),
    key: z.string().optional(),
    ca: z.string().optional(),
  }),
]);

export type BuiltInAllocator = z.output<typeof builtIn>;
export type AllocatorSetting = z.input<typeof builtIn> | Allocator;

export function isCustomAllocator(value: unknown): value is Allocator {
  return isRecord(value) && typeof value.allocate === "function";
}

export const allocatorSetting = z
  .custom<BuiltInAllocator | Allocator>()
  .check((payload) => {
    if (isCustomAllocator(payload.value)) return;
    const result = tidied(builtIn).safeParse(payload.value);
    if (result.success) payload.value = result.data;
    else payload.issues.push(...(result.error.issues as z.core.$ZodRawIssue[]));
  })
  .meta({ type: "object", additionalProperties: true });
