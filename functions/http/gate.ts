import { MusterError } from "../model/errors.ts";
import type { Caller } from "../runtime/caller.ts";
import type { Context } from "../runtime/context.ts";
import { type AuthOptions, authenticator } from "./auth.ts";
import { rateLimiter } from "./rate-limit.ts";

/** An open stream costs far less than a request in progress, so an instance takes this many more of them. */
const STREAMS_PER_REQUEST = 20;
/** Generous, because a stream whose client has gone may not be noticed for minutes. */
const MOST_HELD = 32;
const LOCAL_ORIGIN = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/;

/** What every request and frame passes, whichever way it came: who is calling, and whether there is room. */
export class Gate {
  readonly ctx: Context;
  readonly local: boolean;
  readonly #authenticate: ReturnType<typeof authenticator>;
  readonly #limit: ReturnType<typeof rateLimiter>;
  readonly #held = new Map<string, number>();
  #requests = 0;
  #streams = 0;

  constructor(ctx: Context, options: AuthOptions) {
    this.ctx = ctx;
    this.local = options.local;
    this.#authenticate = authenticator(ctx, options);
    this.#limit = rateLimiter(ctx);
  }

  async identify(token: string | undefined, origin: string | undefined): Promise<Caller> {
    // Any web page that a developer visits can reach their machine, and everyone knows this key.
    if (token === "dev-server" && origin !== undefined && !LOCAL_ORIGIN.test(origin)) {
      throw new MusterError("unauthenticated", "dev-server works only from pages on this machine.");
    }
    const caller = await this.#authenticate(token);
    this.charge(caller);
    return caller;
  }

  charge(caller: Caller): void {
    if (caller.role === "player") this.#limit(caller.playerId);
  }

  async letIn<T>(work: () => Promise<T>): Promise<T> {
    if (this.#requests >= this.ctx.settings.maxInFlight) throw busy();
    this.#requests++;
    try {
      return await work();
    } finally {
      this.#requests--;
    }
  }

  /** Counts one of a player's long polls, streams or sockets until the result is called. */
  hold(caller: Caller): () => void {
    if (caller.role !== "player") return () => {};
    const { playerId } = caller;
    const held = this.#held.get(playerId) ?? 0;
    if (held >= MOST_HELD)
      throw new MusterError(
        "rate_limited",
        `A player may have ${MOST_HELD} long polls and streams open at once. Close some.`,
      );
    this.#held.set(playerId, held + 1);
    return () => {
      const left = (this.#held.get(playerId) ?? 1) - 1;
      if (left > 0) this.#held.set(playerId, left);
      else this.#held.delete(playerId);
    };
  }

  /** Counts a stream until the result is called. */
  openStream(): () => void {
    if (this.#streams >= STREAMS_PER_REQUEST * this.ctx.settings.maxInFlight) throw busy();
    this.#streams++;
    return () => void this.#streams--;
  }
}

const busy = (): MusterError =>
  new MusterError("busy", "This instance has all the requests that it can take. Try again shortly.");
