// Guests' tokens. Their key signs nothing else, so no join token can pass for one.
import { hash, randomBytes } from "node:crypto";
import { isoTime } from "../../basics/clock.ts";
import type { Context } from "../../runtime/context.ts";
import { documentKind } from "../../runtime/document-kind.ts";
import { documentShape, field } from "../../runtime/document-shape.ts";
import { retrying } from "../../runtime/retry.ts";
import { GUEST_PREFIX } from "../../runtime/settings.ts";

/** Both the issuer and the audience. */
export const GUESTS = "muster:guests";
const TOKEN_SECONDS = 3600;
const KEY_CACHE_MS = 60_000;

export const guestKeyDocument = documentKind(
  documentShape({
    collection: "muster_settings",
    id: () => "guest_key",
    idPattern: /^guest_key$/,
    fields: { key: field.text },
  }),
  { oneFor: "Deployment: the key of guests' tokens", lifetime: "for ever", personalData: "none" },
);

/** It is made on first use. */
export async function guestKey(ctx: Context): Promise<Uint8Array> {
  const load = async (): Promise<Uint8Array> => {
    const doc = await guestKeyDocument.read(ctx);
    const key = doc?.data.key ?? randomBytes(32).toString("base64url");
    if (!doc) await ctx.store.commit([guestKeyDocument.save(undefined, undefined, { key })]);
    return Buffer.from(key, "base64url");
  };
  return (await ctx.cache.get("settings:guest_key", KEY_CACHE_MS, () => retrying(ctx, load))).value;
}

/** The id follows from the secret alone, so nothing is stored, and a new key changes no id. */
export async function signInGuest(ctx: Context, secret: string) {
  const player_id = GUEST_PREFIX + hash("sha256", `${GUESTS} ${secret}`, "hex").slice(0, 32);
  const exp = Math.floor(ctx.clock.now() / 1000) + TOKEN_SECONDS;
  const claims = { iss: GUESTS, aud: GUESTS, sub: player_id, exp };
  const token = await ctx.signJwt({ alg: "HS256" }, claims, await guestKey(ctx));
  return { player_id, token, expires_at: isoTime(exp * 1000) };
}
