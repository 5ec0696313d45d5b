// Many listings in one heartbeat. Those of one mode and country share a document, so that Firestore can still add them up.
import { sum } from "../../basics/arithmetic.ts";
import { MusterError, quote } from "../../basics/errors.ts";
import type { HeartbeatsRequest } from "../../model/requests.ts";
import type { Listing } from "../../model/resources.ts";
import { SERVER } from "../../runtime/caller.ts";
import type { Context } from "../../runtime/context.ts";
import type { DUE_FIELDS } from "../../runtime/document-shape.ts";
import { retrying } from "../../runtime/retry.ts";
import { documentId } from "../../store/documents.ts";
import type { Write } from "../../store/store.ts";
import type { HeartbeatDoc } from "./listings.ts";
import { heartbeatDocument, keysOf, lifeFields, listingFor, listingsIn, listKey } from "./listings.ts";

/** So many fit in a document, however large each is. */
const PER_PART = 100;

/** A batch's tallies and offers have keys of their own, since each of its documents counts for many listings. */
export const batchKey = (key: string): string => `&${key}`;

const partId = (serverId: string, index: number): string => `b${index}_${documentId(serverId)}`;

function contentFields(listings: Listing[]): Omit<HeartbeatDoc["data"], keyof typeof DUE_FIELDS> {
  const keys = listings.map(keysOf);
  return {
    listings: JSON.stringify(listings),
    match_ids: listings.map(({ match_id }) => match_id),
    match_count: listings.length,
    player_count: sum(listings.map(({ player_count }) => player_count)),
    tallies: keys[0]?.tallies.map(batchKey) ?? [],
    offers: [...new Set(keys.flatMap(({ offers }) => offers))].map(batchKey),
  };
}

async function checked(ctx: Context, beats: HeartbeatsRequest["listings"]): Promise<Listing[]> {
  const listings = new Map<string, Listing>();
  for (const [index, beat] of beats.entries()) {
    if (listings.has(beat.match_id))
      throw new MusterError("invalid_request", `listings[${index}].match_id: ${quote(beat.match_id)} is listed twice.`);
    const listing = await listingFor(ctx, beat.match_id, SERVER, beat).catch((error) => {
      const isRefusal = error instanceof MusterError && error.code !== "unavailable";
      throw isRefusal ? new MusterError(error.code, `listings[${index}].${error.message}`) : error;
    });
    listings.set(beat.match_id, listing);
  }
  return [...listings.values()];
}

function partsOf(listings: Listing[]): Listing[][] {
  const kinds = Map.groupBy(listings, ({ mode, country }) => listKey(mode, country ?? undefined));
  return [...kinds.values()].flatMap((kind) => [
    ...Map.groupBy(kind, (_, index) => Math.floor(index / PER_PART)).values(),
  ]);
}

/** One read, and a write for each part. The first part says how many there are, and guards them all. */
export async function storeHeartbeats(ctx: Context, { server_id, listings }: HeartbeatsRequest): Promise<void> {
  const parts = partsOf(await checked(ctx, listings));
  await retrying(ctx, async () => {
    const last = await heartbeatDocument.read(ctx, partId(server_id, 0));
    const life = lifeFields(ctx);
    const writes = Array.from({ length: Math.max(parts.length, Number(last?.data.parts ?? 0)) }, (_, index): Write => {
      const id = partId(server_id, index);
      const part = parts[index];
      if (!part) return heartbeatDocument.delete(id, index === 0 ? last?.revision : undefined);
      const fields = { ...contentFields(part), ...life };
      return index === 0
        ? heartbeatDocument.save(id, last?.revision, { ...fields, parts: parts.length })
        : heartbeatDocument.set(id, fields);
    });
    if (writes.length > 0) await ctx.store.commit(writes);
  });
}

/** The write that takes a listing out of its document. A batch's part stays, even if empty, as it may be the first. */
export function removalOf(doc: HeartbeatDoc, matchId: string): Write {
  if (doc.data.listings === undefined) return heartbeatDocument.delete(doc.id, doc.revision);
  const others = listingsIn(doc).filter(({ match_id }) => match_id !== matchId);
  return heartbeatDocument.rewrite(doc, contentFields(others));
}
