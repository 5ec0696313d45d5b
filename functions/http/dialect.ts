import type { ErrorCode } from "../basics/errors.ts";
import type { StreamMessage } from "../features/players/stream.ts";
import type { Context } from "../runtime/context.ts";

export type Frame = [type: string, payload: unknown];
export type Payload = Record<string, unknown>;

/** Runs the operation that a frame asks for, with this payload. */
export type Run = (payload: Payload, onCreated?: () => void) => Promise<unknown>;

/** How a family of clients words what it says and hears on a socket. */
export interface Dialect {
  /** The reply to `session.connect`, which may then be repeated. Without one, the opening state is the reply. */
  connected?(playerId: string): Frame;
  /** The payload of the reply to a frame. */
  answer(ctx: Context, type: string, payload: Payload, run: Run): Promise<unknown>;
  /** A frame to send ahead of one of Muster's own. */
  announce?(message: StreamMessage, playerId: string): Frame | undefined;
  refusal?(error: { code: ErrorCode }): object;
  /** Whether a client should come back after failing to sign in for this reason. */
  shouldReconnect?(code: ErrorCode): boolean;
}

export const plainDialect: Dialect = { answer: (_ctx, _type, payload, run) => run(payload) };
