import { type ErrorCode, type ErrorDetails, MusterError, messageOf } from "../basics/errors.ts";
import type { Context } from "./context.ts";

/** What a caller is told of an error. One that is not a refusal is logged, and its text kept from them. */
export function describeError(ctx: Context, error: unknown): ErrorDetails & { code: ErrorCode; message: string } {
  if (error instanceof MusterError) {
    if (error.cause || error.code === "request_timeout") ctx.log({ severity: "WARNING", message: messageOf(error) });
    return { code: error.code, message: error.message, ...error.details };
  }
  ctx.log({
    severity: "ERROR",
    message: messageOf(error),
    stack_trace: error instanceof Error ? error.stack : undefined,
  });
  return { code: "internal", message: "Muster failed to handle this. The cause is in its log." };
}
