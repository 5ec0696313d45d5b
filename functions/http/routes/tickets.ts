import { z } from "zod";
import { matchAccess } from "../../features/matches/moves.ts";
import { acceptInvitation } from "../../features/queueing/accept.ts";
import { explainTicket } from "../../features/queueing/explain.ts";
import { submitTicket } from "../../features/queueing/join.ts";
import { leaveTicket } from "../../features/queueing/leave.ts";
import { getTicket } from "../../features/tickets/status.ts";
import { flag, properties, reason } from "../../model/fields.ts";
import { idempotencyKey, ticketRequest, waitRequest } from "../../model/requests.ts";
import { explanationSchema, ticketSchema } from "../../model/resources.ts";
import { validate } from "../../model/validate.ts";
import { actorOf, naming, playerOf, route } from "../route.ts";

export const acceptRequest = z.object({ properties: properties.optional(), leave_match: flag.optional() });

export const ticketRoutes = [
  route({
    name: "createTicket",
    at: "POST /matchmaker",
    summary: "Join a queue. The same request again returns the same ticket.",
    access: "anyone",
    body: ticketRequest.extend(naming.shape),
    result: ticketSchema,
    creates: true,
    async handle(call) {
      const key = call.request.headers["idempotency-key"];
      const { ticket, created } = await submitTicket(call.ctx, matchAccess, {
        playerId: playerOf(call),
        request: call.body,
        fromServer: call.caller.role !== "player",
        idempotencyKey: key ? validate(idempotencyKey, key, "Idempotency-Key") : undefined,
      });
      if (created) call.status = 201;
      return ticket;
    },
  }),
  route({
    name: "getTicket",
    at: "GET /matchmaker/{ticket_id}",
    summary: "Read a ticket, or wait for it to finish or change status.",
    access: "anyone",
    query: waitRequest,
    result: ticketSchema,
    handle: (call) => getTicket(call.ctx, call.param("ticket_id"), actorOf(call), call.wait()),
  }),
  route({
    name: "deleteTicket",
    at: "DELETE /matchmaker/{ticket_id}",
    summary: "Leave the queue, with the whole party.",
    access: "anyone",
    query: z.object({ reason: reason.optional() }),
    result: ticketSchema,
    handle: (call) => leaveTicket(call.ctx, call.param("ticket_id"), actorOf(call), call.query.reason),
  }),
  route({
    name: "acceptTicket",
    at: "POST /matchmaker/{ticket_id}/accept",
    summary: "Accept an invitation to a party.",
    access: "anyone",
    body: acceptRequest.extend(naming.shape),
    result: ticketSchema,
    handle: (call) =>
      acceptInvitation(call.ctx, matchAccess, {
        ticketId: call.param("ticket_id"),
        playerId: playerOf(call),
        properties: call.body.properties,
        leaveMatch: call.body.leave_match,
        fromServer: call.caller.role !== "player",
      }),
  }),
  route({
    name: "explainTicket",
    at: "GET /matchmaker/{ticket_id}/explain",
    summary: "Say why a ticket is still waiting.",
    access: "anyone",
    result: explanationSchema,
    handle: (call) => explainTicket(call.ctx, call.param("ticket_id"), actorOf(call)),
  }),
];
