// Tells a repeat of the request that made a ticket from a different request.
import { hash } from "node:crypto";
import { canonicalJson } from "../../basics/json.ts";
import type { Declarations } from "../../matching/properties.ts";
import type { Member, TicketRecord } from "../../model/ticket.ts";
import type { Context } from "../../runtime/context.ts";
import { partOf, publicQuery, readPrivateProperties } from "../tickets/private-properties.ts";

export type Asked = Pick<TicketRecord, "mode" | "query" | "metadata" | "latencies" | "modes" | "lobbyId"> & {
  members: Member[];
};

export interface Fingerprints {
  /** Of the public part. A player can read it, and could otherwise find a private value by trying each. */
  shown: string;
  /** Of the whole request, if it has a private part. */
  secret?: string;
}

const fingerprintOf = ({ mode, modes, lobbyId, members, query, metadata, latencies }: Asked): string =>
  hash(
    "sha256",
    canonicalJson([modes ?? mode, members, query, metadata, latencies, ...(lobbyId ? [lobbyId] : [])]),
    "base64url",
  ).slice(0, 16);

/** Give `declared` only for a server's request. A player's has no private part, and must not get to guess at one. */
export function fingerprintsOf(asked: Asked, declared: Declarations | undefined): Fingerprints {
  const whole = fingerprintOf(asked);
  if (!declared) return { shown: whole };
  const members = asked.members.map((each) => ({ ...each, properties: partOf(each.properties, declared, "public") }));
  const shown = fingerprintOf({ ...asked, members, query: publicQuery(asked.query, declared) });
  return shown === whole ? { shown } : { shown, secret: whole };
}

export async function isSameRequest(ctx: Context, ticket: TicketRecord, asked: Fingerprints): Promise<boolean> {
  if ((ticket.fingerprint ?? fingerprintOf(ticket)) !== asked.shown) return false;
  return (
    !asked.secret || (await readPrivateProperties(ctx, ticket.id, ticket.members[0].id))?.fingerprint === asked.secret
  );
}
