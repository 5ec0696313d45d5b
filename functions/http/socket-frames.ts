import { z } from "zod";
import { MusterError, quote } from "../basics/errors.ts";
import { validate } from "../basics/validate.ts";
import { OPERATIONS } from "../features/operations.ts";
import { readPlayer } from "../features/tickets/player-document.ts";
import { tidied } from "../model/fields.ts";
import type { Caller } from "../runtime/caller.ts";
import { perform } from "../runtime/operation.ts";
import type { Dialect, Frame, Run } from "./dialect.ts";
import type { Gate } from "./gate.ts";

const payloadSchema = tidied(z.looseObject({}));

/** The ids that a frame may leave out, to mean the player's own. */
const HELD_BY = [
  ["match_id", "matchId", "match"],
  ["lobby_id", "lobbyId", "lobby"],
] as const;

const BY_FRAME = new Map(OPERATIONS.flatMap((each) => (each.frame ? [[each.frame.type, each]] : [])));

/** Runs the operation that a signed-in socket's frame asks for, and gives the reply. */
export async function answerFrame(
  gate: Gate,
  dialect: Dialect,
  { caller, playerId, address }: { caller: Caller; playerId: string; address: string },
  [type, payload]: Frame,
): Promise<Frame> {
  const operation = BY_FRAME.get(type);
  if (!operation?.frame)
    throw new MusterError("invalid_request", `type: ${quote(type)} is not one of ${[...BY_FRAME.keys()].join(", ")}.`);
  const { ctx } = gate;

  const run: Run = async (fields, onCreated) => {
    // A socket speaks for one player, whoever its frames name.
    const other = operation.frame?.mayNameAnother && fields.player_id;
    const sent: Record<string, unknown> = { ...fields, player_id: other || playerId };
    for (const [field, held, noun] of HELD_BY) {
      if (!operation.pathFields.includes(field)) continue;
      if ((sent[field] ?? "") === "") sent[field] = (await readPlayer(ctx, playerId))[held];
      if (sent[field] === undefined) throw new MusterError("not_found", `You are not in a ${noun}.`);
    }
    return perform(operation, {
      ctx,
      caller,
      named: playerId,
      sent,
      via: "socket",

      onCreated,
      addressOf: () => address,
    });
  };
  return [operation.frame.reply, await dialect.answer(ctx, type, validate(payloadSchema, payload), run)];
}
