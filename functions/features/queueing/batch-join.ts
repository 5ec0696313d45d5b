// For a server that may make few requests, as Roblox's are. Each ticket stands or falls alone.
import { z } from "zod";
import { isRecord } from "../../basics/json.ts";
import { validate } from "../../basics/validate.ts";
import { listOf, playerId } from "../../model/fields.ts";
import { LIMITS } from "../../model/limits.ts";
import { requestObject } from "../../model/request-object.ts";
import { idempotencyKey, ticketRequest } from "../../model/requests.ts";
import { refusalSchema, ticketSchema } from "../../model/resources.ts";
import { describeError } from "../../runtime/describe-error.ts";
import { operation } from "../../runtime/operation.ts";
import { submitTicket } from "./join.ts";

const batchTicket = requestObject({
  player_id: playerId,
  ...ticketRequest.omit({ lobby_id: true }).shape,
  idempotency_key: idempotencyKey.optional().describe("By default, the header Idempotency-Key."),
});

const describedAs = (schema: z.ZodType) => ({
  ...z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }),
  $schema: undefined,
});

/** It is described as a ticket, and checked as one later, so that a bad one refuses only itself. */
const checkedLater = z.custom<object>(isRecord, "expected an object").meta(describedAs(batchTicket));

export const createTickets = operation({
  name: "createTickets",
  route: "POST /matchmaker/batch",
  summary: `Make up to ${LIMITS.ticketsPerBatch} tickets, each with its own answer.`,
  access: "server",
  body: z.object({ tickets: listOf(checkedLater, LIMITS.ticketsPerBatch) }),
  headers: z.object({ idempotency_key: idempotencyKey.optional() }),
  bodyBytes: LIMITS.batchBodyBytes,
  result: z.object({
    results: z
      .array(z.object({ ticket: ticketSchema.nullable(), error: refusalSchema.nullable() }))
      .describe("In the order of `tickets`. Each has a ticket or an error."),
  }),
  repeatable: true,
  async run({ ctx, input }) {
    async function join(sent: object) {
      const { player_id, idempotency_key = input.idempotency_key, ...request } = validate(batchTicket, sent);
      const submission = { playerId: player_id, request, fromServer: true, idempotencyKey: idempotency_key };
      return { ticket: (await submitTicket(ctx, submission)).ticket, error: null };
    }
    const refused = (error: unknown) => ({ ticket: null, error: describeError(ctx, error) });
    return { results: await Promise.all(input.tickets.map((sent) => join(sent).catch(refused))) };
  },
});
