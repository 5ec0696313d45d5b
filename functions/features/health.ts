import { z } from "zod";
import { operation } from "../runtime/operation.ts";

export const getHealth = operation({
  name: "getHealth",
  route: "GET /health",
  summary: "Whether this instance is up. It costs no read.",
  access: "public",
  result: z.object({ status: z.literal("ok") }),
  repeatable: true,
  run: async () => ({ status: "ok" as const }),
});
