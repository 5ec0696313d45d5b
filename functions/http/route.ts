import type { IncomingMessage } from "node:http";
import { z } from "zod";
import { MusterError } from "../model/errors.ts";
import { id } from "../model/fields.ts";
import type { Wait } from "../model/requests.ts";
import type { Context } from "../runtime/context.ts";
import type { Caller } from "./auth.ts";

/** A request that has passed its route's schemas. */
export interface Call<Body = unknown, Query = unknown> {
  ctx: Context;
  caller: Caller;
  /** The `player_id` in the body or query string. */
  named: string | undefined;
  body: Body;
  query: Query;
  request: IncomingMessage;
  param(name: string): string;
  /** The query's `wait` and `version`, ending early if the caller hangs up. */
  wait(): Wait;
  /** 200 unless the handler sets it. */
  status: number;
}

/** One declaration gives a route's validation, its handler's types and its OpenAPI entry. */
export interface Route<Body = unknown, Query = unknown, Result = unknown> {
  name: string;
  /** Such as "GET /matches/{match_id}". */
  at: `${"GET" | "POST" | "PUT" | "DELETE"} /${string}`;
  summary: string;
  /** "anyone" needs a token of any kind, and "public" none. */
  access: "public" | "anyone" | "server" | "admin";
  body?: z.ZodType<Body>;
  query?: z.ZodObject & z.ZodType<Query>;
  result: z.ZodType<Result>;
  creates?: true;
  handle(call: Call<Body, Query>): Promise<NoInfer<Result>>;
}

export const route = <Body, Query, Result>(definition: Route<Body, Query, Result>): Route => definition as Route;

export const naming = z.object({ player_id: id.optional().describe("The player for whom a server acts.") });

/** The player whose rights apply: the caller, the one whom a server names, or undefined for a server as itself. */
export function actorOf({ caller, named }: Pick<Call, "caller" | "named">): string | undefined {
  if (caller.role !== "player") return named;
  if (named !== undefined && named !== caller.playerId)
    throw new MusterError("forbidden", "player_id: only a server may act for another player.");
  return caller.playerId;
}

export function playerOf(call: Pick<Call, "caller" | "named">): string {
  const actor = actorOf(call);
  if (actor === undefined)
    throw new MusterError("invalid_request", "player_id: a server must name the player for whom it acts.");
  return actor;
}
