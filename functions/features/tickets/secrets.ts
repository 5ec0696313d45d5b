// A player's private properties. Players can listen to their own document and their match's, so these have a document
// of their own, which no client may read. It is written when a ticket claims the player, and goes when theirs does.
import { type Declarations, isPrivate } from "../../matching/properties.ts";
import type { Properties } from "../../model/fields.ts";
import type { Member, TicketRecord } from "../../model/ticket.ts";
import type { Batch } from "../../runtime/batch.ts";
import type { Core } from "../../runtime/core.ts";
import { documentId, FORMAT, ttlAfter } from "../../store/documents.ts";

export const SECRETS = "muster_secrets";
/** Longer than any match may be set to last. The TTL policy only removes what cleanup missed. */
const LONGEST_NEEDED_MS = 370 * 86_400_000;

/** The properties that the queue declares private, or else the others. */
export function partOf(
  properties: Properties,
  declared: Declarations | undefined,
  part: "private" | "public",
): Properties {
  if (!declared) return part === "public" ? properties : {};
  return Object.fromEntries(
    Object.entries(properties).filter(([key]) => isPrivate(declared, key) === (part === "private")),
  );
}

/** Adds the private properties of the members whom a batch claims. */
export function saveSecrets(
  batch: Batch,
  ticket: TicketRecord,
  claimed: Member[],
  declared: Declarations | undefined,
): void {
  for (const { id, properties } of ticket.hasSecrets ? claimed : []) {
    const fields = {
      format: FORMAT,
      ticket_id: ticket.id,
      properties: JSON.stringify(partOf(properties, declared, "private")),
      ttl_at: ttlAfter(batch.now + LONGEST_NEEDED_MS),
    };
    batch.writes.push({ kind: "set", collection: SECRETS, id: documentId(id), fields });
  }
}

/** A ticket with its private properties put back, for matching. It is never to be stored or shown. */
export async function withSecrets<Ticket extends Pick<TicketRecord, "id" | "members" | "hasSecrets">>(
  core: Core,
  ticket: Ticket,
): Promise<Ticket> {
  if (!ticket.hasSecrets) return ticket;
  const members = ticket.members.map(async (member) => {
    const doc = member.invited ? undefined : await core.store.get(SECRETS, documentId(member.id));
    if (doc?.data.ticket_id !== ticket.id) return member;
    return { ...member, properties: { ...member.properties, ...JSON.parse(String(doc.data.properties)) } };
  });
  return { ...ticket, members: await Promise.all(members) };
}
