import type { ServerResponse } from "node:http";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { ERROR_STATUS, type ErrorCode } from "../basics/errors.ts";
import type { Context } from "../runtime/context.ts";
import { describeError } from "../runtime/describe-error.ts";
import { bytesIn, jsonParts } from "./json-parts.ts";

// Callers are known by bearer tokens and never by cookies, so any origin may call.
export const CORS_HEADERS = { "access-control-allow-origin": "*" };

const RETRY_AFTER_SECONDS: Partial<Record<ErrorCode, number>> = {
  rate_limited: 1,
  busy: 1,
  unavailable: 2,
  queue_full: 5,
};

export const COMMON_HEADERS = { "cache-control": "no-store", ...CORS_HEADERS };
const JSON_HEADERS = { "content-type": "application/json", ...COMMON_HEADERS };

export function json(body: unknown, status = 200, headers?: Record<string, string>): Response {
  return new Response(JSON.stringify(body), { status, headers: { ...JSON_HEADERS, ...headers } });
}

/** As `json`, but straight to the socket, so that a part which many answers share is not copied for each. */
export function sendJson(
  response: ServerResponse,
  body: unknown,
  status: number,
  headers?: Record<string, string>,
): Response {
  const parts = jsonParts(body);
  response.writeHead(status, { ...JSON_HEADERS, "content-length": bytesIn(parts), ...headers });
  for (const part of parts.slice(0, -1)) response.write(part);
  response.end(parts.at(-1));
  return RESPONSE_ALREADY_SENT;
}

export function errorResponse(ctx: Context, thrown: unknown): Response {
  const error = describeError(ctx, thrown);
  const retryAfter = error.retry_after_seconds ?? RETRY_AFTER_SECONDS[error.code];
  const headers: Record<string, string> = retryAfter
    ? { "retry-after": String(retryAfter), "access-control-expose-headers": "retry-after" }
    : {};
  if (error.code === "unauthenticated") headers["www-authenticate"] = "Bearer";
  if (error.code === "request_timeout") headers.connection = "close";
  return json({ error }, ERROR_STATUS[error.code], headers);
}
