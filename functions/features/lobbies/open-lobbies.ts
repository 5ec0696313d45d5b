// Public lobbies with room: listing them, and dropping into one.
import { parseNewQuery } from "../../matching/query/parse.ts";
import { admits, subjectOf, type Term } from "../../matching/query/terms.ts";
import { MusterError, quote } from "../../model/errors.ts";
import { type LobbyRecord, openLobbyView } from "../../model/lobby.ts";
import type { OpenLobby } from "../../model/resources.ts";
import type { Context } from "../../runtime/context.ts";
import { reserveReads } from "../../runtime/metering.ts";
import { retrying } from "../../runtime/retry.ts";
import { documentId, FORMAT, guardedWrite } from "../../store/documents.ts";
import { Conflict, type Doc, type Filter } from "../../store/store.ts";
import { LOBBIES } from "../tickets/lobby-link.ts";
import { enter, found, lobbyHolding } from "./entering.ts";
import { currentLobby } from "./liveness.ts";
import { listedKey, lobbyOf, PARTS, quickKey, type StoredLobby } from "./lobby-document.ts";
import type { QuickJoining } from "./requests.ts";
import { bansIn, readSecrets } from "./secrets.ts";

const CACHE_MS = 2000;
/** How many lobbies a load reads. Queries never reach the store: they all share the larger sample. */
const SAMPLE = { plain: 50, forQueries: 300 };
/** A quick join reads so many at a time, until one suits. */
const QUICK_PAGES = [4, 32, 264];
/** After losing so many races for the fullest lobby, a player tries any of those near it. */
const RACES_FOR_FULLEST = 3;

const suits = ({ mode, host, properties }: LobbyRecord | OpenLobby, terms: Term[]): boolean =>
  terms.every((term) => admits(term, subjectOf(mode ?? "", [host], properties), 0));

export const fullestFirst = (ctx: Context, where: Filter[], limit: number, after?: Doc): Promise<Doc[]> =>
  ctx.store.query({ collection: LOBBIES, where, orderBy: "player_count", descending: true, limit, after });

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
  const where: Filter[] = [
    ["offers", "array-contains", quickKey(mode)],
    ["busy", "==", false],
  ];
  let after: Doc | undefined;
  for (const limit of QUICK_PAGES) {
    reserveReads(limit);
    const docs = await fullestFirst(ctx, where, limit, after);
    const lobbies = docs.map(lobbyOf).filter((lobby) => suits(lobby, terms));
    if (spreadsOut) lobbies.push(...lobbies.splice(0, Math.floor(ctx.random() * lobbies.length)));
    for (const lobby of lobbies) {
      const current = await currentLobby(ctx, lobby.id, lobby);
      if (current && current !== lobby) throw new Conflict("It has lost a silent member, and may be fullest no longer");
      if (current && !bansIn(await readSecrets(ctx, lobby.code)).includes(playerId)) return lobby;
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
  const turnId = `quick_${documentId(mode)}`;
  let tries = 0;
  return retrying(ctx, async () => {
    const own = await lobbyHolding(ctx, playerId);
    if (own?.isPublic && own.mode === mode && suits(own, terms)) return { lobby: own, created: false };

    // Whoever makes a lobby rewrites this. So of all who find none, one makes it, and the others look again.
    const turn = create && (await ctx.store.get(PARTS, turnId));
    const lobby = await lobbyFor(ctx, playerId, mode, terms, ++tries > RACES_FOR_FULLEST);
    if (lobby) return { lobby: await enter(ctx, { ...newcomer, isStranger: true }, lobby), created: false };
    if (!create)
      throw new MusterError("not_found", `No public lobby of ${quote(mode)} suits you. Send create to make one.`);
    const takeTurn = guardedWrite(PARTS, turnId, turn?.revision, { format: FORMAT, op: ctx.newId() });
    return { lobby: await found(ctx, newcomer, { ...create, mode, public: true }, [takeTurn]), created: true };
  });
}
