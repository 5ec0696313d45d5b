import { MusterError, quote } from "../../basics/errors.ts";
import type { Context } from "../../runtime/context.ts";

export async function requireOpen(ctx: Context, mode: string): Promise<void> {
  const closure = await ctx.queues.closureOf(mode);
  if (closure)
    throw new MusterError("queue_closed", closure.message ?? `The queue for ${quote(mode)} is closed.`, { mode });
}

/** When a queue's tickets stop being matched, and expire. Infinity while it is open. */
export async function drainedAt(ctx: Context, mode: string): Promise<number> {
  // Another instance may have seen it open again, and taken a ticket that this one would end.
  const closure = (await ctx.queues.closureOf(mode)) && (await ctx.queues.closureOf(mode, 0));
  return closure?.drainUntil ?? Infinity;
}
