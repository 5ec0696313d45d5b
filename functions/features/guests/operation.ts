import { z } from "zod";
import { MusterError } from "../../basics/errors.ts";
import { operation } from "../../runtime/operation.ts";
import { signInGuest } from "./tokens.ts";

const LEAST_CHARACTERS = 32;

export const createGuest = operation({
  name: "createGuest",
  route: "POST /guests",
  summary: "Sign in with no account. The same secret always gives the same player.",
  access: "public",
  body: z.object({
    secret: z
      .string()
      .trim()
      .min(LEAST_CHARACTERS, `must be ${LEAST_CHARACTERS} or more random characters`)
      .max(1024)
      .describe("32 or more random characters, which the game makes once and keeps."),
  }),
  result: z.object({ player_id: z.string(), token: z.string(), expires_at: z.iso.datetime() }),
  repeatable: true,
  async run({ ctx, input, isLocalRun }) {
    if (!ctx.settings.guests && !isLocalRun)
      throw new MusterError("forbidden", "Guests are off. Set guests: true in the configuration.");

    return signInGuest(ctx, input.secret);
  },
});
