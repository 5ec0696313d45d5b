// Public lobbies with room: listing them, and dropping into one.

import { MusterError, quote } from "../../basics/errors.ts";
import { parseNewQuery } from "../../matching/query/parse.ts";
import { admits, subjectOf, type Term } from "../../matching/query/terms.ts";
import { type LobbyRecord, openLobbyView } from "../../model/lobby.ts";
import type { OpenLobby } from "../../model/resources.ts";
import type { Context } from "../../runtime/context.ts";
import { documentShape, field } from "../../runtime/document-shape.ts";
import { reserveReads } from "../../runtime/metering.ts";
import { retrying } from "../../runtime/retry.ts";
import { documentId } from "../../store/documents.ts";
import { Conflict, type Filter } from "../../store/store.ts";
import { enter, foundLobby, lobbyHolding } from "./entering.ts";
import { currentLobby } from "./liveness.ts";
import type { LobbyDoc } from "./lobby-document.ts";
import { LOBBY_PARTS, listedKey, lobbyDocument, lobbyOf, quickKey, type StoredLobby } from "./lobby-document.ts";
import { bansIn, privatePartDocument } from "./private-part.ts";
import type { QuickJoining } from "./requests.ts";

const CACHE_MS = 2000;
/** How many lobbies a load reads. Queries never reach the store: they all share the larger sample. */
const SAMPLE = { plain: 50, forQueries: 300 };
/** A quick join reads so many at a time, until one suits. */
const QUICK_PAGES = [4, 32, 264];
/** After losing so many races for the fullest lobby, a player tries any of those near it. */
const RACES_FOR_FULLEST = 3;

const suits = ({ mode, host, properties }: LobbyRecord | OpenLobby, terms: Term[]): boolean =>
  terms.every((term) => admits(term, subjectOf(mode ?? "", [host], properties), 0));

/** Whoever makes a lobby by a quick join rewrites this. So of all who find none, one makes it, and the others look again. */
export const quickTurnDocument = documentShape({
  collection: LOBBY_PARTS,
  id: (mode: string) => `quick_${documentId(mode)}`,
  idPattern: /^quick_/,
  fields: { op: field.text },
});

type LobbyFilter = Filter & { 0: keyof LobbyDoc["data"] };

export const fullestFirst = (
  ctx: Context,
  where: LobbyFilter[],
  limit: number,
  after?: LobbyDoc,
): Promise<LobbyDoc[]> => lobbyDocument.query(ctx, { where, orderBy: "player_count", descending: true, limit, after });

export async function listLobbies(
  ctx: Context,
  { mode, query = "", limit = 10 }: { mode?: string; query?: string; limit?: number },
): Promise<OpenLobby[]> {
  const terms = parseNewQuery(query);
  if (mode !== undefined) await ctx.queues.requireMode(mode);
  const size = terms.length > 0 ? SAMPLE.forQueries : SAMPLE.plain;
  const { value: lobbies } = await ctx.cache.get(
    `lobbies:${size} ${listedKey(mode)}`,
    CACHE_MS,
    async () =>
      (await fullestFirst(ctx, [["offers", "array-contains", listedKey(mode)]], size)).map((doc) =>
        openLobbyView(lobbyOf(doc)),
      ),
    { mostReads: size },
  );
  return lobbies.filter((lobby) => suits(lobby, terms)).slice(0, limit);
}

/** One that is queued or playing is passed over, since a newcomer would end its ticket, or sit out its match. */
async function lobbyFor(
  ctx: Context,
  playerId: string,
  mode: string,
  terms: Term[],
  spreadsOut: boolean,
): Promise<StoredLobby | undefined> {
  const where: LobbyFilter[] = [
    ["offers", "array-contains", quickKey(mode)],
    ["busy", "==", false],
  ];
  let after: LobbyDoc | undefined;
  for (const limit of QUICK_PAGES) {
    reserveReads(limit);
    const docs = await fullestFirst(ctx, where, limit, after);
    const lobbies = docs.map(lobbyOf).filter((lobby) => suits(lobby, terms));
    if (spreadsOut) lobbies.push(...lobbies.splice(0, Math.floor(ctx.random() * lobbies.length)));
    for (const lobby of lobbies) {
      const current = await currentLobby(ctx, lobby.id, lobby);
      if (current && current !== lobby) throw new Conflict("It has lost a silent member, and may be fullest no longer");
      if (current && !bansIn(await privatePartDocument.read(ctx, lobby.code)).includes(playerId)) return lobby;
    }
    if (docs.length < limit) return undefined;
    after = docs.at(-1);
  }
  return undefined;
}

/** `created` says whether it made the lobby. A player who is in one that would do stays there. */
export async function quickJoin(
  ctx: Context,
  playerId: string,
  request: QuickJoining,
): Promise<{ lobby: LobbyRecord; created: boolean }> {
  const { mode, create } = request;
  const terms = parseNewQuery(request.query ?? "");
  await ctx.queues.requireMode(mode);
  const newcomer = { ...request, playerId };

  let tries = 0;
  return retrying(ctx, async () => {
    const own = await lobbyHolding(ctx, playerId);
    if (own?.isPublic && own.mode === mode && suits(own, terms)) return { lobby: own, created: false };

    const turn = create && (await quickTurnDocument.read(ctx, mode));
    const lobby = await lobbyFor(ctx, playerId, mode, terms, ++tries > RACES_FOR_FULLEST);
    if (lobby) return { lobby: await enter(ctx, { ...newcomer, isStranger: true }, lobby), created: false };
    if (!create)
      throw new MusterError("not_found", `No public lobby of ${quote(mode)} suits you. Send create to make one.`);
    const takeTurn = quickTurnDocument.save(mode, turn?.revision, { op: ctx.newId() });
    return { lobby: await foundLobby(ctx, newcomer, { ...create, mode, public: true }, [takeTurn]), created: true };
  });
}
