import { z } from "zod";
import manifest from "../../package.json" with { type: "json" };
import { queueSchema } from "../matching/queue-settings.ts";
import * as resources from "../model/resources.ts";
import { naming, type Route } from "./route.ts";
import { ROUTES } from "./routes/index.ts";

const NAMED = {
  Ticket: resources.ticketSchema,
  Match: resources.matchSchema,
  MatchServer: resources.matchServerSchema,
  Teleport: resources.teleportSchema,
  Player: resources.playerSchema,
  Listing: resources.listingSchema,
  PopularMode: resources.popularModeSchema,
  QueueStatus: resources.queueStatusSchema,
  Explanation: resources.explanationSchema,
  Rating: resources.ratingSchema,
  Event: resources.eventSchema,
  Error: resources.errorSchema,
};

const AS_JSON_SCHEMA = { io: "input", unrepresentable: "any" } as const;
const WHO = {
  public: "Needs no token.",
  anyone: "For players and servers.",
  server: "Needs a server key.",
  admin: "Needs an admin key.",
};
const uri = (name: string): string => `#/components/schemas/${name}`;

function parametersOf({ at, access, query, creates }: Route): object[] {
  const inPath = [...at.matchAll(/\{(\w+)\}/g)].map(([, name]) => name);
  const shape = {
    ...query?.shape,
    ...(access === "anyone" && !inPath.includes("player_id") && /^(GET|DELETE)/.test(at) && naming.shape),
  };
  const { properties = {}, required = [] } = z.toJSONSchema(z.object(shape), AS_JSON_SCHEMA);
  return [
    ...inPath.map((name) => ({ name, in: "path", required: true, schema: { type: "string" } })),
    ...Object.entries(properties).map(([name, schema]) => ({
      name,
      in: "query",
      required: required.includes(name),
      schema,
    })),
    ...(creates ? [{ name: "Idempotency-Key", in: "header", schema: { type: "string", maxLength: 256 } }] : []),
  ];
}

/** The API's description, made from the schemas that check its requests. */
export function openApiDocument(): object {
  const registry = z.registry<{ id: string }>();
  for (const [id, schema] of Object.entries(NAMED)) registry.add(schema, { id });
  const content = (schema: z.ZodType, name: string): object => {
    if (!registry.has(schema)) registry.add(schema, { id: name.charAt(0).toUpperCase() + name.slice(1) });
    return { "application/json": { schema: { $ref: uri(registry.get(schema)?.id ?? name) } } };
  };
  const refusal = { description: "A refusal. 429 and 503 carry Retry-After.", content: content(NAMED.Error, "Error") };

  const paths: Record<string, Record<string, object>> = {};
  for (const route of ROUTES) {
    const [method = "", path = ""] = route.at.split(" ");
    const body = route.name === "putQueue" ? queueSchema.omit({ gameMode: true }) : route.body;
    const result = content(route.result, `${route.name}Result`);
    paths[path] = {
      ...paths[path],
      [method.toLowerCase()]: {
        operationId: route.name,
        summary: route.summary,
        description: WHO[route.access],
        ...(route.access === "public" && { security: [] }),
        parameters: parametersOf(route),
        ...(body && {
          requestBody: { required: !body.safeParse({}).success, content: content(body, `${route.name}Request`) },
        }),
        responses: {
          200: { description: "Done.", content: result },
          ...(route.creates && { 201: { description: "Created.", content: result } }),
          default: refusal,
        },
      },
    };
  }
  paths["/events"] = {
    get: {
      operationId: "streamEvents",
      summary: "Server-Sent Events: session.state with a Player, and then each Event.",
      parameters: ["access_token", "player_id"].map((name) => ({ name, in: "query", schema: { type: "string" } })),
      responses: {
        200: { description: "The stream.", content: { "text/event-stream": { schema: { type: "string" } } } },
        default: refusal,
      },
    },
  };

  const { schemas } = z.toJSONSchema(registry, { ...AS_JSON_SCHEMA, uri });
  return {
    openapi: "3.1.0",
    info: { title: "Muster", version: manifest.version, description: manifest.description },
    // Relative to this document, so it holds wherever the API is mounted.
    servers: [{ url: "." }],
    security: [{ bearer: [] }],
    paths,
    components: {
      securitySchemes: { bearer: { type: "http", scheme: "bearer" } },
      schemas: Object.fromEntries(
        Object.entries(schemas).map(([name, { $id: _id, $schema: _dialect, ...schema }]) => [name, schema]),
      ),
    },
  };
}
