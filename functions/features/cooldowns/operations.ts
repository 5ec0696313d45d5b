import { cooldownSchema } from "../../model/resources.ts";
import { playerInPath } from "../../runtime/caller.ts";
import { operation } from "../../runtime/operation.ts";
import { cooldownDocument, getCooldown } from "./cooldowns.ts";

export const cooldownOperations = [
  operation({
    name: "getCooldown",
    route: "GET /players/{player_id}/cooldown",
    summary: "Read when a player may queue again, and how many offences count against them.",
    access: "anyone",
    result: cooldownSchema,
    repeatable: true,
    run: (call) => getCooldown(call.ctx, playerInPath(call)),
  }),
  operation({
    name: "deleteCooldown",
    route: "DELETE /players/{player_id}/cooldown",
    summary: "End a player's cooldown, and forget their offences.",
    access: "server",
    result: cooldownSchema,
    repeatable: true,
    async run(call) {
      const player_id = playerInPath(call);
      await call.ctx.store.commit([cooldownDocument.delete(player_id)]);
      return { player_id, until: null, offences: 0 };
    },
  }),
];
