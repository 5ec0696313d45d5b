import type { PlayerOptions, TicketRequest, WaitOptions } from "./arguments.ts";
import { MusterClientError } from "./errors.ts";
import type { Call } from "./transport.ts";

const IN_QUERY = ["playerId", "wait", "version"];

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** A tag for paths, which encodes each id. A URL would swallow "." and "..", and reach another route. */
export function path(parts: TemplateStringsArray, ...ids: string[]): string {
  return parts.reduce((start, part, index) => {
    const id = ids[index - 1];
    if (id === undefined || id === null || ["", ".", ".."].includes(id))
      throw new MusterClientError("invalid_request", `Expected an id after ${start}, and got ${JSON.stringify(id)}.`);
    return start + encodeURIComponent(id) + part;
  });
}

/** Sorts a method's arguments into query string and body. Only their own names are respelt, never a property's. */
export function callTo<Result>(method: string, route: string, args: PlayerOptions & WaitOptions = {}): Call<Result> {
  const { signal, retrySeconds, ...fields } = args;
  const search = new URLSearchParams();
  const body: Record<string, unknown> | undefined = method === "POST" || method === "PUT" ? {} : undefined;
  for (const [name, value] of Object.entries(fields)) {
    if (value === undefined || value === null) continue;
    if (body && !IN_QUERY.includes(name)) body[snakeCase(name)] = value;
    else for (const each of [value].flat()) search.append(snakeCase(name), String(each));
  }
  const query = String(search) && `?${search}`;
  return { method, path: route + query, body, signal, retrySeconds, waitSeconds: Number(args.wait) || 0 };
}

/** crypto.randomUUID is missing from pages served over plain HTTP. */
const randomKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function ticketCall<Result>(request: TicketRequest & PlayerOptions): Call<Result> {
  const { idempotencyKey = randomKey(), party, ...rest } = request;
  const members = party?.map((member) =>
    typeof member === "object" ? { player_id: member.playerId, properties: member.properties } : member,
  );
  const fields = { ...rest, party: members };
  return { ...callTo("POST", "/matchmaker", fields), headers: { "idempotency-key": idempotencyKey } };
}
