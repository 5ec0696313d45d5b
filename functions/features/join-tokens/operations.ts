import { z } from "zod";
import { operation } from "../../runtime/operation.ts";
import { publicKeys, rotateJoinKey } from "./join-tokens.ts";

const keySet = z.object({ keys: z.array(z.record(z.string(), z.string().optional())) });

export const joinKeyOperations = [
  operation({
    name: "getJwks",
    route: "GET /jwks.json",
    summary: "The public keys of join tokens.",
    access: "public",
    result: keySet,
    repeatable: true,
    run: ({ ctx }) => publicKeys(ctx),
  }),
  operation({
    name: "rotateJoinKey",
    route: "POST /jwks/rotate",
    summary: "Publish a new join-token key, which signs from two minutes on.",
    access: "admin",
    result: keySet,
    repeatable: false,
    run: ({ ctx }) => rotateJoinKey(ctx),
  }),
];
