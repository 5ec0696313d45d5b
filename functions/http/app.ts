import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { type Context as Exchange, Hono } from "hono";
import { z } from "zod";
import { MusterError, quote } from "../model/errors.ts";
import { id, tidied } from "../model/fields.ts";
import { isRecord } from "../model/json.ts";
import type { Wait } from "../model/requests.ts";
import { validate } from "../model/validate.ts";
import { bearerOf, type Caller } from "./auth.ts";
import { readJson } from "./body.ts";
import type { Gate } from "./gate.ts";
import { refuseMisspellings } from "./misspellings.ts";
import { CORS_HEADERS, errorResponse, json } from "./responses.ts";
import { type Call, playerOf, type Route } from "./route.ts";
import { ROUTES } from "./routes/index.ts";
import { streamEvents } from "./sse.ts";

export type App = Hono<{ Bindings: HttpBindings }>;
type NodeExchange = Exchange<{ Bindings: HttpBindings }>;

const NOBODY: Caller = { role: "player", playerId: "" };

/** A path without its prefix. A function named `api` has that part of its URL taken off by the platform. */
export const routePath = (path: string): string => path.replace(/^(\/api)?\/v1(?=\/|$)|^\/api(?=\/console)/, "") || "/";

/** The path stays encoded until a parameter is read, so an id may hold any character. */
function pathOf({ url }: Request): string {
  const end = url.indexOf("?");
  return routePath(url.slice(url.indexOf("/", 8), end < 0 ? undefined : end));
}

const searchOf = ({ env }: NodeExchange): URLSearchParams | undefined => {
  const start = env.incoming.url?.indexOf("?") ?? -1;
  return start < 0 ? undefined : new URLSearchParams(env.incoming.url?.slice(start));
};

function queryOf(schema: z.ZodObject, search: URLSearchParams | undefined): unknown {
  const values: Record<string, unknown> = {};
  for (const name in schema.shape) {
    // A filter left blank, as forms leave it, is one not given.
    values[name] =
      schema.shape[name] instanceof z.ZodArray ? (search?.getAll(name) ?? []) : search?.get(name) || undefined;
  }
  return validate(schema, values);
}

/** Node reads a header as Latin-1, while `dev:` names come as UTF-8. */
function tokenOf({ env }: NodeExchange): string | undefined {
  const token = bearerOf(env.incoming.headers.authorization);
  if (!token || !/[\x80-\xff]/.test(token)) return token;
  const decoded = Buffer.from(token, "latin1").toString();
  return decoded.includes("\uFFFD") ? token : decoded;
}

function requireAccess({ role }: Caller, access: Route["access"]): void {
  if ((access === "server" && role === "player") || (access === "admin" && role !== "admin")) {
    throw new MusterError("forbidden", `This needs ${access === "admin" ? "an admin" : "a server"} key.`);
  }
}

function handlerFor(gate: Gate, route: Route): (exchange: NodeExchange) => Promise<Response> {
  const bodySchema = route.body && tidied(route.body);
  const fields = route.body instanceof z.ZodObject ? Object.keys(route.body.shape) : [];
  const readsBody = !route.at.startsWith("GET");

  async function answer(exchange: NodeExchange): Promise<Response> {
    const { incoming, outgoing } = exchange.env;
    const caller = route.access === "public" ? NOBODY : await gate.identify(tokenOf(exchange), incoming.headers.origin);
    requireAccess(caller, route.access);
    const search = searchOf(exchange);
    const raw = readsBody ? await readJson(incoming) : undefined;
    if (fields.length > 0 && isRecord(raw)) refuseMisspellings(raw, fields);
    const named = (isRecord(raw) ? raw.player_id : undefined) ?? (search?.get("player_id") || undefined);
    const call: Call = {
      ctx: gate.ctx,
      caller,
      named: named === undefined ? undefined : validate(id, named, "player_id"),
      body: bodySchema && validate(bodySchema, raw),
      query: route.query && queryOf(route.query, search),
      request: incoming,
      param: (name) =>
        name === "ticket_id" ? String(exchange.req.param(name)) : validate(id, exchange.req.param(name), name),
      wait() {
        const wait = call.query as Wait;
        if (!wait.wait) return wait;
        const hangUp = new AbortController();
        outgoing.once("close", () => outgoing.writableEnded || hangUp.abort());
        return { ...wait, signal: hangUp.signal };
      },
      status: 200,
    };
    const release = (call.query as Wait | undefined)?.wait ? gate.hold(caller) : undefined;
    try {
      const result = await route.handle(call);
      return json(result, call.status);
    } finally {
      release?.();
    }
  }

  // A saturated instance must still pass its health check.
  return route.access === "public" ? answer : (exchange) => gate.admit(() => answer(exchange));
}

function hintFor(path: string): string {
  if (path === "/ws") return "WebSocket needs an upgrade request, and muster serve";
  const fitting = ROUTES.map(({ at }) => at.split(" ")).filter(([, template]) =>
    new RegExp(`^${template?.replace(/\{\w+\}/g, "[^/]+")}$`).test(path),
  );
  return fitting.length > 0
    ? `Use ${fitting.map(([method]) => method).join(" or ")}`
    : "The routes are listed in /api/v1/openapi.json";
}

export function createApp(gate: Gate): App {
  const { ctx } = gate;
  const app: App = new Hono({ getPath: pathOf });
  for (const route of ROUTES) {
    const [method = "", path = ""] = route.at.split(" ");
    app.on(method, path.replace(/\{(\w+)\}/g, ":$1"), handlerFor(gate, route));
  }

  let openApi: object | undefined;
  app.get("/openapi.json", async () => {
    openApi ??= (await import("./openapi.ts")).openApiDocument();
    return json(openApi);
  });

  app.get("/console/*", async (exchange) => {
    const { serveConsole } = await import("../console/serve.ts");
    return serveConsole(exchange.req.path, gate.local, (route) => handlerFor(gate, route)(exchange));
  });

  app.get("/events", async (exchange) => {
    const [search, inHeader] = [searchOf(exchange), tokenOf(exchange)];
    const caller = await gate.identify(
      inHeader ?? search?.get("access_token") ?? undefined,
      exchange.env.incoming.headers.origin,
    );
    if (!inHeader && caller.role !== "player")
      throw new MusterError(
        "unauthenticated",
        "access_token takes only a player's token. Send a server key in the Authorization header.",
      );
    const named = validate(id.optional(), search?.get("player_id") || undefined, "player_id");
    const release = gate.hold(caller);
    try {
      await streamEvents(gate, playerOf({ caller, named }), exchange.env.outgoing);
    } finally {
      release();
    }
    return RESPONSE_ALREADY_SENT;
  });

  app.options("*", ({ env }) => {
    const allowed =
      env.incoming.headers["access-control-request-headers"] ?? "authorization, content-type, idempotency-key";
    const headers = {
      "access-control-allow-methods": "GET, POST, PUT, DELETE",
      "access-control-allow-headers": allowed,
      "access-control-max-age": "7200",
    };
    return new Response(null, { status: 204, headers: { ...CORS_HEADERS, ...headers } });
  });
  app.notFound(({ req }) => {
    const hint = hintFor(req.path);
    return errorResponse(ctx, new MusterError("not_found", `There is no ${req.method} ${quote(req.path)}. ${hint}.`));
  });
  app.onError((error) => errorResponse(ctx, error));
  return app;
}
