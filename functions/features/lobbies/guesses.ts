// Limits wrong guesses at codes and passwords, across instances.

import { hash } from "node:crypto";
import { MusterError } from "../../basics/errors.ts";
import type { Context } from "../../runtime/context.ts";
import { DUE_FIELDS, documentShape, field } from "../../runtime/document-shape.ts";
import { retrying } from "../../runtime/retry.ts";
import { ttlAfter } from "../../store/documents.ts";
import { LOBBY_PARTS } from "./lobby-document.ts";

const WINDOW_MS = 60_000;
const MOST_WRONG = { player: 5, address: 30, lobby: 10 };

/** Whom a guess counts against. `lobby` is set for a guess at that lobby's password. */
export type Guessers = Partial<Record<keyof typeof MOST_WRONG, string>>;

/** A guess that is not by code names a public lobby, and so can only be at its password. */
type Guess = Guessers & { isByCode: boolean };

/** One guesser's wrong guesses in the present minute. */
interface Count {
  kind: keyof Guessers;
  name: string;
  revision: string | undefined;
  wrong: number;
  /** Those of them that were at passwords. */
  wrongPasswords: number;
  resetsAt: number;
}

export const guessesDocument = documentShape({
  collection: LOBBY_PARTS,
  id: ({ kind, name }: { kind: keyof Guessers; name: string }) =>
    `guesses_${kind}_${hash("sha256", name, "base64url")}`,
  idPattern: /^guesses_/,
  fields: { wrong: field.number, wrong_passwords: field.number.optional(), ...DUE_FIELDS },
});

async function readCount(ctx: Context, kind: Count["kind"], name: string): Promise<Count> {
  const doc = await guessesDocument.read(ctx, { kind, name });
  const now = ctx.clock.now();
  const live = doc && doc.data.due_at > now ? doc.data : undefined;
  return {
    kind,
    name,
    revision: doc?.revision,
    wrong: live?.wrong ?? 0,
    wrongPasswords: live?.wrong_passwords ?? 0,
    resetsAt: live?.due_at ?? now + WINDOW_MS,
  };
}

/** Gives each one's count, unless one has had too many. */
export async function requireGuessLeft(ctx: Context, { isByCode, ...guessers }: Guess): Promise<Count[]> {
  const named = Object.entries(guessers).filter(([, name]) => name !== undefined) as [Count["kind"], string][];
  const counts = await Promise.all(named.map(([kind, name]) => readCount(ctx, kind, name)));
  // Otherwise strangers who kept guessing at a lobby would lock out those who know its password.
  const isFirstTry = counts.some(({ kind, wrongPasswords }) => kind === "player" && wrongPasswords === 0);
  const isWaived = (kind: Count["kind"]): boolean =>
    isFirstTry && (kind === "lobby" || (kind === "address" && !isByCode));
  const spent = counts.find(({ kind, wrong }) => wrong >= MOST_WRONG[kind] && !isWaived(kind));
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
export async function judgeGuess(ctx: Context, guessers: Guess, isRight: () => Promise<boolean>): Promise<boolean> {
  let verdict: boolean | undefined;
  return retrying(ctx, async () => {
    const counts = await requireGuessLeft(ctx, guessers);
    verdict ??= await isRight();
    const added = verdict ? 0 : 1;
    const writes = counts.map(({ kind, name, revision, wrong, wrongPasswords, resetsAt }) =>
      guessesDocument.save({ kind, name }, revision, {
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
