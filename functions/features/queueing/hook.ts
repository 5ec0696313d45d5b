import { within } from "../../model/clock.ts";
import { MusterError } from "../../model/errors.ts";
import type { BeforeTicket, TicketDraft } from "../../model/plugins.ts";
import type { Context } from "../../runtime/context.ts";
import { logFailure } from "../../runtime/core.ts";

/** Inside the 15 s for which the SDK waits. */
const DEADLINE_MS = 10_000;
const tooLate = (): never => {
  throw new RangeError(`No answer in ${DEADLINE_MS / 1000} s`);
};

/** What the hook answers, unless that is a refusal. It may edit `draft`. */
export async function askHook(ctx: Context, hook: BeforeTicket, draft: TicketDraft): Promise<TicketDraft> {
  const { mode, playerId } = draft;
  const asked = (async () => hook(draft))();
  const answer = await within(ctx.clock, DEADLINE_MS, asked, tooLate).catch((error) => {
    if (error instanceof MusterError) throw error;
    logFailure(ctx, "beforeTicket failed", { mode, player_id: playerId })(error);
    throw new MusterError("unavailable", "The game could not check this ticket. It is safe to retry.");
  });
  if (answer === false) throw new MusterError("forbidden", "The game refused this ticket.");
  return { ...draft, ...(typeof answer === "object" && answer) };
}
