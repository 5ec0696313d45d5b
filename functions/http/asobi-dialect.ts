// The frames that asobi's JavaScript, Godot and Unity clients expect. They ignore Muster's own, which still follow.

import { ERROR_STATUS, MusterError } from "../basics/errors.ts";
import { parseJson } from "../basics/json.ts";
import type { StreamMessage } from "../features/players/stream.ts";
import type { Match, Ticket } from "../model/resources.ts";
import type { Context } from "../runtime/context.ts";
import type { Dialect, Frame, Payload, Run } from "./dialect.ts";

/** Unity's client sends properties as JSON text, which is empty if there are none. */
function propertiesIn({ properties }: Payload): unknown {
  if (typeof properties !== "string") return properties;
  return properties.trim() === "" ? undefined : parseJson(properties, "properties");
}

async function queued(ctx: Context, payload: Payload, run: Run): Promise<object> {
  let isNew = false;
  const ticket = (await run({ mode: "default", ...payload, properties: propertiesIn(payload) }, () => {
    isNew = true;
  })) as Ticket;
  const playersNeeded = (await ctx.queues.find(ticket.mode))?.queue.maxPlayers ?? null;
  const status = ["inviting", "waiting", "queued"].includes(ticket.status) ? "pending" : ticket.status;
  return { ...ticket, status, players_needed: playersNeeded, already_queued: !isNew };
}

/** Games leave before they queue, without knowing whether they are in a match. */
function unlessInNoMatch(error: unknown): object {
  if (error instanceof MusterError && error.code === "not_found") return {};
  throw error;
}

async function answer(ctx: Context, type: string, payload: Payload, run: Run): Promise<unknown> {
  if (type === "matchmaker.add") return queued(ctx, payload, run);
  if (type === "matchmaker.remove") return { ...((await run(payload)) as Ticket), success: true };
  if (type === "match.leave") return { ...((await run(payload).catch(unlessInNoMatch)) as object), success: true };
  return run(payload);
}

const matched = ({ match_id, mode, players }: Match): Frame => ["match.matched", { match_id, mode, players }];

function announce({ payload }: StreamMessage, playerId: string): Frame | undefined {
  // A match may have formed while the player's last socket was failing.
  if ("player" in payload) return payload.player.match ? matched(payload.player.match) : undefined;
  if ("ticket" in payload) {
    const { ticket_id } = payload.ticket;
    return payload.type === "ticket.expired" ? ["match.matchmaker_expired", { ticket_id }] : undefined;
  }
  if (payload.type === "match.formed") return matched(payload.match);
  if (payload.type !== "match.status_changed" || !payload.match.players.includes(playerId)) return undefined;
  const { match_id, status, reason, ranks } = payload.match;
  if (status === "cancelled" && payload.previous_status !== "active") return ["match.matchmaker_failed", { reason }];
  const isOver = status === "ended" || status === "cancelled";
  return isOver ? ["match.finished", { match_id, result: { status, reason, ranks } }] : undefined;
}

export const asobiDialect: Dialect = {
  connected: (playerId) => ["session.connected", { player_id: playerId }],
  answer,
  announce,
  refusal: (error) => ({ ...error, reason: error.code === "unauthenticated" ? "invalid_token" : error.code }),
  // The JavaScript client takes any other closing to mean that its player is signed out.
  shouldReconnect: (code) => ERROR_STATUS[code] >= ERROR_STATUS.rate_limited,
};
