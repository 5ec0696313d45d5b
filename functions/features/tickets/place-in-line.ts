// The one way into a pool's line: for a new ticket, for a party whose last member accepts, and for a ticket that a
// match gives back.

import { MusterError, quote } from "../../basics/errors.ts";
import type { Queue } from "../../matching/queue-settings.ts";
import type { TicketRecord } from "../../model/ticket.ts";
import type { Context } from "../../runtime/context.ts";

type Entrant = Pick<TicketRecord, "pool" | "modes">;
type PlaceInLine = Pick<TicketRecord, "status" | "queuedAt" | "order" | "expiresAt" | "timeoutMs" | "isWaiting">;

async function requireRoom(ctx: Context, queue: Queue, pool: string): Promise<void> {
  const { summary, leaseUntil } = await ctx.pools.read(pool);
  const full = ctx.pools.lineLength(pool) >= queue.maxQueue + queue.maxWaiting;
  if (!full && !(summary.behind && leaseUntil > ctx.clock.now())) return;
  // If its ticker has died, the summary stays as it is until another runs.
  await ctx.scheduler.checkOnTicket(pool);
  throw new MusterError(
    full ? "queue_full" : "busy",
    `The queue for ${quote(queue.gameMode)} is ${full ? "full" : "catching up"}. Try again shortly.`,
  );
}

/**
 * The fields that put a ticket in line, with a whole timeout ahead of it. A newcomer is refused if there is no room.
 * A ticket that is `returning` was let in once already, so it is never refused, and has its old place and wait back.
 */
export async function placeInLine(
  ctx: Context,
  queue: Queue,
  ticket: Entrant,
  returning?: TicketRecord,
): Promise<PlaceInLine> {
  if (!returning) await requireRoom(ctx, queue, ticket.pool);
  const now = ctx.clock.now();
  const timeoutMs = queue.timeoutSeconds * 1000;
  // The ticker has the last word on who is in the main queue.
  const isWaiting = !returning && ctx.pools.lineLength(ticket.pool) >= queue.maxQueue;
  return {
    status: isWaiting ? "waiting" : "queued",
    isWaiting: (ticket.modes && isWaiting) || undefined,
    queuedAt: returning ? now - Math.max(0, (returning.finishedAt ?? now) - returning.queuedAt) : now,
    order: returning?.order ?? ctx.pools.nextOrder(),
    expiresAt: now + timeoutMs,
    timeoutMs: returning && timeoutMs,
  };
}
