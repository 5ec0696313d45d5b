import { hash } from "node:crypto";
import { decodeText, parseJson } from "../../basics/json.ts";
import { validate } from "../../basics/validate.ts";
import type { Allocator, ServerDetails } from "../../model/plugins.ts";
import { requestObject } from "../../model/request-object.ts";
import { type ServerDetailsRequest, serverDetailsRequest } from "../../model/requests.ts";
import type { Context } from "../../runtime/context.ts";
import { signedPost } from "../../runtime/events/signed-post.ts";
import { signedToken } from "../join-tokens/join-tokens.ts";

export const serverDetailsOf = ({ address, access_code, place_id }: ServerDetailsRequest): ServerDetails => ({
  address,
  accessCode: access_code,
  placeId: place_id,
});

const answer = requestObject(serverDetailsRequest.shape, { checksSpelling: false });

/**
 * Asks the studio's endpoint. The `webhook-id` header is the attempt's key. Every request is signed with the key of join
 * tokens, so that it can be checked with no shared secret. That token names no player, and so cannot pass for a join token.
 */
export function httpAllocator(ctx: Context, url: string, secrets: string[], timeoutMs: number): Allocator {
  return {
    async allocate(match, { key, placeId }) {
      const body = JSON.stringify({ match, place_id: placeId });
      const signature = await signedToken(ctx, "muster-request+jwt", { aud: url, body_sha256: hash("sha256", body) });
      const response = await signedPost(url, secrets, key, body, timeoutMs, { "muster-signature": signature });
      const bytes = new Uint8Array(await response.arrayBuffer());
      if (!response.ok) throw new Error(`The allocator answered ${response.status}`);
      const source = "The allocator's answer";
      return serverDetailsOf(validate(answer, parseJson(decodeText(bytes, source), source), source));
    },
  };
}
