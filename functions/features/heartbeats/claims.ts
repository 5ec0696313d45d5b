// Finding and removing listings by their match's id, which any number of hosts may claim.
import { MusterError, quote } from "../../model/errors.ts";
import type { Listing } from "../../model/resources.ts";
import { type Caller, SERVER } from "../../runtime/caller.ts";
import type { Context } from "../../runtime/context.ts";
import { warn } from "../../runtime/core.ts";
import { reserveReads } from "../../runtime/metering.ts";
import { retrying } from "../../runtime/retry.ts";
import { pagesOf } from "../../store/scans.ts";
import { type Doc, type Query, Refusal } from "../../store/store.ts";
import { removalOf } from "./batches.ts";
import { expiryOf, HEARTBEATS, listingId, listingsIn } from "./listings.ts";

/** Any player may claim any id, so a lookup reads only so many claims. */
const MOST_CLAIMS = 200;

const claimsQuery = (matchId: string): Query => ({
  collection: HEARTBEATS,
  where: [["match_id", "==", matchId]],
  limit: MOST_CLAIMS,
});

async function storedUnder(ctx: Context, matchId: string, host: Caller): Promise<Doc[]> {
  const doc = await ctx.store.get(HEARTBEATS, listingId(matchId, host));
  return doc?.data.match_id === matchId ? [doc] : [];
}

/** A project that has not deployed this index still finds the listings that came singly. */
const inBatches = (ctx: Context, matchId: string): Promise<Doc[]> =>
  ctx.store.query({ ...claimsQuery(matchId), where: [["match_ids", "array-contains", matchId]] }).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    warn(ctx, "Listings that came in batches cannot be looked up for now")(error);
    return [];
  });

/** The servers' listings with this id, and the first of the players'. */
async function claimsOn(ctx: Context, matchId: string): Promise<Doc[]> {
  const [claims, batches] = await Promise.all([ctx.store.query(claimsQuery(matchId)), inBatches(ctx, matchId)]);
  const mayBeHidden = claims.length === MOST_CLAIMS && claims.at(-1)?.id !== listingId(matchId, SERVER);
  return [...claims, ...batches, ...(mayBeHidden ? await storedUnder(ctx, matchId, SERVER) : [])];
}

const isServers = (doc: Doc): boolean => listingsIn(doc)[0]?.host === null;

/** All servers count as one host. */
async function keptBy(ctx: Context, matchId: string, host: Caller): Promise<Doc[]> {
  return host.role === "player" ? storedUnder(ctx, matchId, host) : (await claimsOn(ctx, matchId)).filter(isServers);
}

function newestLive(ctx: Context, matchId: string, docs: Doc[]): Listing | undefined {
  const [newest] = docs.toSorted((a, b) => expiryOf(b) - expiryOf(a));
  return newest && expiryOf(newest) > ctx.clock.now()
    ? listingsIn(newest).find(({ match_id }) => match_id === matchId)
    : undefined;
}

/** The live listing that `host` keeps under this id. */
export async function ownListing(ctx: Context, matchId: string, host: Caller): Promise<Listing | undefined> {
  return newestLive(ctx, matchId, await keptBy(ctx, matchId, host));
}

/** A server's listing if there is one, and otherwise the newest. */
export async function getListing(ctx: Context, matchId: string): Promise<Listing> {
  reserveReads(MOST_CLAIMS);
  const claims = await claimsOn(ctx, matchId);
  const listing = newestLive(ctx, matchId, claims.filter(isServers)) ?? newestLive(ctx, matchId, claims);
  if (!listing) throw new MusterError("not_found", `No live listing has the id ${quote(matchId)}.`);
  return listing;
}

export function removeHeartbeat(ctx: Context, matchId: string, host: Caller): Promise<void> {
  return retrying(ctx, async () => {
    const docs = await keptBy(ctx, matchId, host);
    if (docs.length > 0) await ctx.store.commit(docs.map((doc) => removalOf(doc, matchId)));
  });
}

/** Removes every listing with this id, whoever keeps it. */
export function removeListings(ctx: Context, matchId: string): Promise<void> {
  return retrying(ctx, async () => {
    await removeHeartbeat(ctx, matchId, SERVER);
    for await (const page of pagesOf(ctx.store, claimsQuery(matchId)))
      await ctx.store.commit(page.map((doc) => removalOf(doc, matchId)));
  });
}
