import { serve } from "@hono/node-server";
import { Hono } from "hono";

const app = new Hono().post("/api/v1/matchmaker", async (exchange) => exchange.json(await exchange.req.json(), 201));
serve({ fetch: app.fetch, hostname: "127.0.0.1", port: Number(process.env.PORT) });
