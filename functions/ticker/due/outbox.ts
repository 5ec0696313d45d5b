// Sends the webhooks that are owed. They belong to no pool, so any instance may send any of them.

import type { Context } from "../../runtime/context.ts";
import { oncePerService } from "../../runtime/context.ts";
import { logFailure } from "../../runtime/core.ts";
import { deliveryDocument, digestOf } from "../../runtime/events/deliveries.ts";
import type { DueReport } from "./due-runner.ts";
import { DueRunner, PROMPT_PACE } from "./due-runner.ts";

/** One pass leaves what it has not begun by then to the next, so that a task ends well within its time. */
const LONGEST_PASS_MS = 40_000;

/** One for each receiver, so that a slow one holds up no other. */
const runnersOf = oncePerService((ctx) =>
  ctx.settings.webhooks.map(
    (webhook) =>
      new DueRunner(
        ctx,
        { collection: deliveryDocument.collection, where: [["webhook", "==", digestOf(webhook)]] },
        PROMPT_PACE,
      ),
  ),
);

/** Sends what is due, and has the scheduler come back for what is next. Never rejects, but reports for each receiver. */
export function deliverDue(ctx: Context, signal?: AbortSignal): Promise<DueReport[]> {
  const { clock, scheduler } = ctx;
  const begunAt = clock.now();
  const hasTime = (): boolean => !signal?.aborted && clock.now() < begunAt + LONGEST_PASS_MS;
  const sending = runnersOf(ctx).map(async (runner) => {
    // This comes first, since the run may wait on a receiver for longer than the next delivery can.
    await runner
      .firstDueAfter(begunAt)
      .then((nextAt) => scheduler.deliverAt(nextAt), logFailure(ctx, "Due work failed"));
    const report = await runner.run(hasTime);
    if (!report.hasFailed && !hasTime()) await scheduler.deliverAt(clock.now());
    return report;
  });
  return Promise.all(sending);
}
