import { isoTime } from "../../model/clock.ts";
import { MusterError, quote } from "../../model/errors.ts";
import { checkDataSize } from "../../model/fields.ts";
import type { HeartbeatRequest } from "../../model/requests.ts";
import type { Listing } from "../../model/resources.ts";
import { type Caller, SERVER } from "../../runtime/caller.ts";
import type { Context } from "../../runtime/context.ts";
import { randomShard } from "../../runtime/core.ts";
import { retrying } from "../../runtime/retry.ts";
import { documentId, FORMAT, guardedDelete, ttlAfter } from "../../store/documents.ts";
import { pagesOf } from "../../store/scans.ts";
import type { Doc } from "../../store/store.ts";

const COLLECTION = "muster_heartbeats";
/** Any player may claim any id, so a lookup reads only so many claims. */
const MOST_CLAIMS = 200;

/** A player's listing is stored under the player, so a heartbeat needs no check of who owns it. */
const listingId = (matchId: string, host: Caller): string =>
  host.role === "player" ? `p_${documentId(host.playerId)}` : `s_${documentId(matchId)}`;

/** Names the listings of a mode and country. Either may be left out, to mean all. */
export const listKey = (mode: string | undefined, country: string | undefined): string =>
  `${country ?? "**"}${mode ?? ""}`;
export const offerKey = (occupied: boolean, list: string): string => `${occupied ? "+" : "0"}${list}`;

export const listingOf = ({ data }: Doc): Listing => JSON.parse(String(data.listing));
export const expiryOf = ({ data }: Doc): number => Number(data.due_at);

/** One write, and no read. */
export async function storeHeartbeat(
  ctx: Context,
  matchId: string,
  host: Caller,
  beat: HeartbeatRequest,
): Promise<Listing> {
  const { mode, country, address, player_count, max_players, open = true, properties = {} } = beat;
  if (player_count > max_players) {
    throw new MusterError("invalid_request", `player_count: ${player_count} is more than max_players, ${max_players}.`);
  }
  checkDataSize("properties", [properties]);
  await ctx.queues.requireMode(mode);
  const now = ctx.clock.now();
  const listing: Listing = {
    match_id: matchId,
    host: host.role === "player" ? host.playerId : null,
    mode,
    country: country ?? null,
    address,
    player_count,
    max_players,
    open,
    properties,
    updated_at: isoTime(now),
  };
  const countries = country === undefined ? [undefined] : [undefined, country];
  const tallies = countries.map((each) => listKey(mode, each));
  const lists =
    open && player_count < max_players ? [...tallies, ...countries.map((each) => listKey(undefined, each))] : [];
  const dueAt = now + ctx.settings.heartbeatTtlSeconds * 1000;
  const fields = {
    format: FORMAT,
    match_id: matchId,
    listing: JSON.stringify(listing),
    player_count,
    tallies,
    offers: lists.map((list) => offerKey(player_count > 0, list)),
    shard: randomShard(ctx),
    due_at: dueAt,
    ttl_at: ttlAfter(dueAt),
  };
  await ctx.store.commit([{ kind: "set", collection: COLLECTION, id: listingId(matchId, host), fields }]);
  return listing;
}

/** The live listing that `host` keeps under this id. */
export async function ownListing(ctx: Context, matchId: string, host: Caller): Promise<Listing | undefined> {
  const doc = await ctx.store.get(COLLECTION, listingId(matchId, host));
  return doc?.data.match_id === matchId && expiryOf(doc) > ctx.clock.now() ? listingOf(doc) : undefined;
}

export function removeHeartbeat(ctx: Context, matchId: string, host: Caller): Promise<void> {
  return retrying(ctx, async () => {
    const doc = await ctx.store.get(COLLECTION, listingId(matchId, host));
    if (doc?.data.match_id === matchId) await ctx.store.commit([guardedDelete(COLLECTION, doc)]);
  });
}

/** Removes every listing with this id, whoever keeps it. */
export function removeListings(ctx: Context, matchId: string): Promise<void> {
  return retrying(ctx, async () => {
    for await (const page of pagesOf(ctx.store, {
      collection: COLLECTION,
      where: [["match_id", "==", matchId]],
      limit: MOST_CLAIMS,
    })) {
      await ctx.store.commit(page.map((doc) => guardedDelete(COLLECTION, doc)));
    }
  });
}

/** A server's listing if there is one, and otherwise the newest. */
export async function getListing(ctx: Context, matchId: string): Promise<Listing> {
  const claims = await ctx.store.query({
    collection: COLLECTION,
    where: [["match_id", "==", matchId]],
    limit: MOST_CLAIMS,
  });
  const live = claims
    .filter((doc) => expiryOf(doc) > ctx.clock.now())
    .sort((a, b) => expiryOf(b) - expiryOf(a))
    .map(listingOf);
  const ofServer =
    claims.length < MOST_CLAIMS ? live.find(({ host }) => host === null) : await ownListing(ctx, matchId, SERVER);
  const listing = ofServer ?? live[0];
  if (!listing) throw new MusterError("not_found", `No live listing has the id ${quote(matchId)}.`);
  return listing;
}
