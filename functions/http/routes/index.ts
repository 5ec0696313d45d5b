import { z } from "zod";
import { type Route, route } from "../route.ts";
import { heartbeatRoutes } from "./heartbeats.ts";
import { matchRoutes } from "./matches.ts";
import { playerRoutes } from "./players.ts";
import { queueRoutes } from "./queues.ts";
import { serverRoutes } from "./servers.ts";
import { ticketRoutes } from "./tickets.ts";

const health = route({
  name: "getHealth",
  at: "GET /health",
  summary: "Whether this instance is up. It costs no read.",
  access: "public",
  result: z.object({ status: z.literal("ok") }),
  handle: async () => ({ status: "ok" as const }),
});

export const ROUTES: Route[] = [
  ...ticketRoutes,
  ...playerRoutes,
  ...matchRoutes,
  ...queueRoutes,
  ...serverRoutes,
  ...heartbeatRoutes,
  health,
];
