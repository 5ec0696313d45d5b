import type { WebSocket } from "ws";
import { z } from "zod";
import { leaveMatch, matchAccess } from "../features/matches/moves.ts";
import { markReady } from "../features/matches/presence.ts";
import type { PlayerState } from "../features/players/state.ts";
import { playerStream } from "../features/players/stream.ts";
import { acceptInvitation } from "../features/queueing/accept.ts";
import { submitTicket } from "../features/queueing/join.ts";
import { leaveTicket } from "../features/queueing/leave.ts";
import { setPaused } from "../features/queueing/pause.ts";
import { readPlayer } from "../features/tickets/player-document.ts";
import { MusterError, quote } from "../model/errors.ts";
import { id, reason, tidied } from "../model/fields.ts";
import { decodeText, isRecord, parseJson } from "../model/json.ts";
import { idempotencyKey, ticketRequest } from "../model/requests.ts";
import { validate } from "../model/validate.ts";
import { warn } from "../runtime/core.ts";
import type { Caller } from "./auth.ts";
import type { Gate } from "./gate.ts";
import { describeError } from "./responses.ts";
import { naming, playerOf } from "./route.ts";
import { acceptRequest } from "./routes/tickets.ts";
import { MOST_UNSENT_BYTES } from "./sse.ts";

const MOST_PENDING_FRAMES = 200;
const CLOSE = { policy: 1008, tryAgain: 1013 };

const frameSchema = tidied(z.object({ type: z.string(), payload: z.unknown().optional() }));
const connectSchema = tidied(naming.extend({ token: z.string() }));
const addSchema = tidied(ticketRequest.extend({ idempotency_key: idempotencyKey.optional() }));
const removeSchema = tidied(z.object({ ticket_id: z.string(), reason: reason.optional() }));
const acceptSchema = tidied(acceptRequest.extend({ ticket_id: z.string() }));
const matchSchema = tidied(z.object({ match_id: id.optional() }));

type Reply = [type: string, payload: unknown];

/** One socket's conversation. Its frames are handled in order. */
export class SocketSession {
  readonly #gate: Gate;
  readonly #socket: WebSocket;
  readonly #origin: string | undefined;
  #session: { caller: Caller; playerId: string; stop: () => void } | undefined;
  #work: Promise<unknown> = Promise.resolve();
  #pending = 0;
  #closed = false;

  constructor(gate: Gate, socket: WebSocket, origin: string | undefined) {
    this.#gate = gate;
    this.#socket = socket;
    this.#origin = origin;
  }

  get isConnected(): boolean {
    return this.#session !== undefined;
  }

  /** Signs in with a token from the upgrade request. */
  connect(token: string, named: string | undefined): void {
    this.#enqueue(undefined, () => this.#connect({ token, player_id: named }, undefined));
  }

  receive(bytes: Uint8Array): void {
    if (this.#pending >= MOST_PENDING_FRAMES) {
      this.#socket.close(CLOSE.policy, "Too many frames at once");
      return;
    }
    let cid: unknown;
    this.#enqueue(
      () => cid,
      async () => {
        const raw = parseJson(decodeText(bytes, "The frame"), "The frame");
        if (isRecord(raw) && (typeof raw.cid === "string" || typeof raw.cid === "number")) cid = raw.cid;
        const { type, payload = {} } = validate(frameSchema, raw, "The frame");
        if (!this.#session) {
          if (type !== "session.connect")
            throw new MusterError("unauthenticated", "Send session.connect with a token first.");
          return this.#connect(payload, cid);
        }
        const { caller, playerId } = this.#session;
        this.#gate.charge(caller);
        this.#send(...(await this.#gate.admit(() => this.#handle(type, payload, caller, playerId))), cid);
      },
    );
  }

  /** Pauses the player's ticket, once any frame that might add one has been handled. Their other sockets resume it. */
  async close(): Promise<void> {
    this.#closed = true;
    await this.#work;
    if (!this.#session) return;
    this.#session.stop();
    await setPaused(this.#gate.ctx, this.#session.playerId, true).catch(
      warn(this.#gate.ctx, "Could not pause a ticket"),
    );
  }

  #enqueue(cid: (() => unknown) | undefined, task: () => Promise<void>): void {
    this.#pending++;
    this.#work = this.#work
      .then(task)
      .catch((error) => {
        this.#send("error", describeError(this.#gate.ctx, error), cid?.());
        if (!this.#session) this.#socket.close(CLOSE.policy, "Not signed in");
      })
      .finally(() => this.#pending--);
  }

  async #connect(payload: unknown, cid: unknown): Promise<void> {
    const { ctx } = this.#gate;
    const { token, player_id } = validate(connectSchema, payload, "payload");
    const caller = await this.#gate.identify(token, this.#origin);
    const playerId = playerOf({ caller, named: player_id });
    if (this.#closed) return;
    this.#socket.once("close", this.#gate.hold(caller));
    const onState = (state: PlayerState): void => {
      const paused =
        state.player.status !== "idle" &&
        state.ticket?.pausedAt !== undefined &&
        state.ticket.members[0].id === playerId;
      if (paused && !this.#closed) this.#enqueue(undefined, () => setPaused(ctx, playerId, false));
    };
    // The next frame waits for the opening state, so that it is always the first that the client sees.
    await new Promise<void>((opened) => {
      let replyTo = cid;
      const stop = playerStream(
        ctx,
        playerId,
        onState,
      )(
        ({ type, payload }) => {
          this.#send(type, payload, replyTo);
          replyTo = undefined;
          opened();
        },
        (error) => {
          this.#send("error", describeError(ctx, error), replyTo);
          this.#socket.close(CLOSE.tryAgain, "Reconnect");
          opened();
        },
      );
      this.#session = { caller, playerId, stop };
    });
  }

  async #handle(type: string, payload: unknown, caller: Caller, playerId: string): Promise<Reply> {
    const { ctx } = this.#gate;
    const fromServer = caller.role !== "player";
    switch (type) {
      case "matchmaker.add": {
        const request = validate(addSchema, payload);
        const submission = { playerId, request, fromServer, idempotencyKey: request.idempotency_key, overSocket: true };
        return ["matchmaker.queued", (await submitTicket(ctx, matchAccess, submission)).ticket];
      }
      case "matchmaker.remove": {
        const request = validate(removeSchema, payload);
        return ["matchmaker.removed", await leaveTicket(ctx, request.ticket_id, playerId, request.reason)];
      }
      case "matchmaker.accept": {
        const { ticket_id: ticketId, properties, leave_match: leaveMatch } = validate(acceptSchema, payload);
        return [
          "matchmaker.accepted",
          await acceptInvitation(ctx, matchAccess, { ticketId, playerId, properties, leaveMatch, fromServer }),
        ];
      }
      case "match.ready":
      case "match.leave": {
        const matchId = validate(matchSchema, payload).match_id ?? (await readPlayer(ctx, playerId)).matchId;
        if (matchId === undefined) throw new MusterError("not_found", "You are not in a match.");
        return type === "match.ready"
          ? ["match.readied", await markReady(ctx, matchId, playerId)]
          : ["match.left", await leaveMatch(ctx, matchId, playerId)];
      }
      default:
        throw new MusterError(
          "invalid_request",
          `type: ${quote(type)} is not one of matchmaker.add, matchmaker.remove, matchmaker.accept, match.ready and match.leave.`,
        );
    }
  }

  #send(type: string, payload: unknown, cid?: unknown): void {
    if (this.#socket.bufferedAmount > MOST_UNSENT_BYTES) this.#socket.terminate();
    else if (!this.#closed) this.#socket.send(JSON.stringify({ type, payload, cid }));
  }
}
