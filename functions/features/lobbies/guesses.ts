// Limits wrong guesses at codes and passwords, across instances.

import { hash } from "node:crypto";
import { MusterError } from "../../model/errors.ts";
import type { Context } from "../../runtime/context.ts";
import { retrying } from "../../runtime/retry.ts";
import { FORMAT, guardedWrite, ttlAfter } from "../../store/documents.ts";
import { PARTS } from "./lobby-document.ts";

const WINDOW_MS = 60_000;
const MOST_WRONG = { player: 5, address: 30, lobby: 10 };

/** Whom a guess counts against. `lobby` is set for a guess at that lobby's password. */
export type Guessers = Partial<Record<keyof typeof MOST_WRONG, string>>;

/** One guesser's wrong guesses in the present minute. */
interface Count {
  kind: keyof Guessers;
  id: string;
  revision: string | undefined;
  wrong: number;
  /** Those of them that were at passwords. */
  wrongPasswords: number;
  resetsAt: number;
}

export const guessesId = (kind: string, name: string): string => `guesses_${kind}_${hash("sha256", name, "base64url")}`;

async function readCount(ctx: Context, kind: Count["kind"], name: string): Promise<Count> {
  const id = guessesId(kind, name);
  const doc = await ctx.store.get(PARTS, id);
  const now = ctx.clock.now();
  const live = doc && Number(doc.data.due_at) > now ? doc.data : {};
  const { wrong = 0, wrong_passwords = 0, due_at = now + WINDOW_MS } = live;
  return {
    kind,
    id,
    revision: doc?.revision,
    wrong: Number(wrong),
    wrongPasswords: Number(wrong_passwords),
    resetsAt: Number(due_at),
  };
}

/** Gives each one's count, unless one has had too many. */
export async function requireGuessLeft(ctx: Context, guessers: Guessers): Promise<Count[]> {
  const named = Object.entries(guessers).filter(([, name]) => name !== undefined) as [Count["kind"], string][];
  const counts = await Promise.all(named.map(([kind, name]) => readCount(ctx, kind, name)));
  // Otherwise strangers who kept guessing at a lobby would lock out those who know its password.
  const isFirstTry = counts.some(({ kind, wrongPasswords }) => kind === "player" && wrongPasswords === 0);
  const spent = counts.find(({ kind, wrong }) => wrong >= MOST_WRONG[kind] && !(kind === "lobby" && isFirstTry));
  if (!spent) return counts;
  const seconds = Math.ceil((spent.resetsAt - ctx.clock.now()) / 1000);
  throw new MusterError("rate_limited", `Too many wrong codes or passwords. Try again in ${seconds} s.`, {
    retry_after_seconds: seconds,
  });
}

/**
 * Says whether a guess is right, unless there have been too many wrong ones. A right guess writes its counts too, as
 * they were, so that guesses sent all at once cannot each be judged against the same low count.
 */
export async function judgeGuess(ctx: Context, guessers: Guessers, isRight: () => Promise<boolean>): Promise<boolean> {
  let verdict: boolean | undefined;
  return retrying(ctx, async () => {
    const counts = await requireGuessLeft(ctx, guessers);
    verdict ??= await isRight();
    const added = verdict ? 0 : 1;
    const writes = counts.map(({ id, revision, wrong, wrongPasswords, resetsAt }) =>
      guardedWrite(PARTS, id, revision, {
        format: FORMAT,
        wrong: wrong + added,
        wrong_passwords: wrongPasswords + (guessers.lobby === undefined ? 0 : added),
        // A shard that stays the same lets a right guess change nothing, and so spoil no other's commit.
        shard: resetsAt % ctx.settings.shards,
        due_at: resetsAt,
        ttl_at: ttlAfter(resetsAt),
      }),
    );
    await ctx.store.commit(writes);
    return verdict;
  });
}
