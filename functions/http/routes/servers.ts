import { z } from "zod";
import { reportServer, withdrawServer } from "../../features/matches/pool-servers.ts";
import { publicKeys, rotateJoinKey } from "../../features/servers/join-tokens.ts";
import { serverRequest, waitRequest } from "../../model/requests.ts";
import { matchSchema } from "../../model/resources.ts";
import { route } from "../route.ts";

const keySet = z.object({ keys: z.array(z.record(z.string(), z.string().optional())) });

export const serverRoutes = [
  route({
    name: "putServer",
    at: "PUT /servers/{server_id}",
    summary: "Register or renew a pool server, and get its match.",
    access: "server",
    body: serverRequest,
    query: waitRequest,
    result: z.object({ match: matchSchema.nullable() }),
    handle: async ({ ctx, param, body, wait }) => ({
      match: await reportServer(ctx, param("server_id"), body, wait()),
    }),
  }),
  route({
    name: "deleteServer",
    at: "DELETE /servers/{server_id}",
    summary: "Withdraw a pool server, finishing any match that it has.",
    access: "server",
    result: z.object({ removed: z.boolean() }),
    handle: async ({ ctx, param }) => ({ removed: await withdrawServer(ctx, param("server_id"), "server_withdrawn") }),
  }),
  route({
    name: "getJwks",
    at: "GET /jwks.json",
    summary: "The public keys of join tokens.",
    access: "public",
    result: keySet,
    handle: ({ ctx }) => publicKeys(ctx),
  }),
  route({
    name: "rotateJoinKey",
    at: "POST /jwks/rotate",
    summary: "Publish a new join-token key, which signs from two minutes on.",
    access: "admin",
    result: keySet,
    handle: ({ ctx }) => rotateJoinKey(ctx),
  }),
];
