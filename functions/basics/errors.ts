export const ERROR_STATUS = {
  invalid_request: 400,
  invalid_query: 400,
  unauthenticated: 401,
  forbidden: 403,
  unexpected_player: 403,
  wrong_password: 403,
  banned: 403,
  cooling_down: 403,
  unknown_mode: 404,
  not_found: 404,
  request_timeout: 408,
  already_queued: 409,
  already_in_match: 409,
  already_matched: 409,
  invalid_transition: 409,
  lobby_full: 409,
  lobby_locked: 409,
  not_ready: 409,
  queue_closed: 409,
  stale: 412,
  too_large: 413,
  rate_limited: 429,
  internal: 500,
  busy: 503,
  queue_full: 503,
  unavailable: 503,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

/** What an error names, for programs: the ticket or match in the way, or the place in a query. */
export interface ErrorDetails {
  ticket_id?: string;
  match_id?: string;
  player_id?: string;
  mode?: string;
  position?: number;
  retry_after_seconds?: number;
  until?: string;
}

/** A configuration may import one copy of this class while the service runs another, as in a checkout that has been built. */
const BRAND = Symbol.for("muster.error");

/** A refusal, with the `code` that an HTTP caller would see. */
export class MusterError extends Error {
  override readonly name = "MusterError";
  readonly code: ErrorCode;
  readonly details: ErrorDetails;

  constructor(code: ErrorCode, message: string, details: ErrorDetails = {}, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.details = details;
    Object.defineProperty(this, BRAND, { value: true });
  }

  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && BRAND in value;
  }
}

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause instanceof Error ? `${error.message} (${error.cause.message})` : error.message;
}

const FAULTS = [TypeError, ReferenceError, RangeError, SyntaxError];

/** What JavaScript itself throws. `fetch` reports the network's failures as a TypeError too, but gives those a cause. */
export const isFaultInCode = (error: unknown): error is Error =>
  FAULTS.some((kind) => error instanceof kind && !error.cause);

/** Users' text as it should stand in a message: quoted, escaped and short. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 140 ? `${text.slice(0, 140)}…` : text);
}

export function refuse(message: string): never {
  throw new MusterError("invalid_request", message);
}

/** A refusal that names the mode or player it is about, as in `For "bob": …`. Any other error stays as it is. */
export function naming(error: unknown, lead: string, name: string, details: ErrorDetails): unknown {
  if (!(error instanceof MusterError)) return error;
  const message = error.message.includes(quote(name)) ? error.message : `${lead} ${quote(name)}: ${error.message}`;
  return new MusterError(error.code, message, { ...error.details, ...details }, { cause: error.cause });
}
