// Making a lobby, and taking a membership in one.
import { MusterError } from "../../basics/errors.ts";
import { hasRoom, type LobbyRecord, memberOf, withMember, withoutMembers } from "../../model/lobby.ts";
import { Batch } from "../../runtime/batch.ts";
import type { Context } from "../../runtime/context.ts";
import { retrying } from "../../runtime/retry.ts";
import { commitAndSchedule } from "../../runtime/scheduler.ts";
import { Conflict, type Write } from "../../store/store.ts";
import { judgeGuess, requireGuessLeft } from "./guesses.ts";
import { currentLobby } from "./liveness.ts";
import type { StoredLobby } from "./lobby-document.ts";
import { beginMembership, readMembership } from "./memberships.ts";
import type { PrivatePart } from "./private-part.ts";
import {
  bansIn,
  codeFrom,
  hashOfPassword,
  isPassword,
  lobbyIdWithCode,
  newCode,
  newPrivatePart,
  privatePartDocument,
} from "./private-part.ts";
import { type Creation, type Joining, type Newcomer, withChanges } from "./requests.ts";
import { saveLobby } from "./save.ts";

const DEFAULT_PLAYERS = 4;

/** Seats a player, and takes them out of the lobby that they were in, in one commit. May throw `Conflict`. */
export async function enter(
  ctx: Context,
  newcomer: Newcomer,
  lobby: LobbyRecord | StoredLobby,
  alongside: Write[] = [],
): Promise<LobbyRecord> {
  const { playerId, member_properties, latencies, isStranger } = newcomer;
  const properties = withChanges("member_properties", {}, member_properties);
  const membership = await readMembership(ctx, playerId);
  const former = membership.lobbyId === undefined ? undefined : await currentLobby(ctx, membership.lobbyId);
  if (membership.lobbyId === lobby.id || (former && !memberOf(former, playerId)))
    throw new Conflict("The player has moved");

  const batch = new Batch(ctx);
  const entered = await saveLobby(
    ctx,
    batch,
    "revision" in lobby ? lobby : undefined,
    withMember(lobby, { id: playerId, properties, isStranger }),
  );
  const left = former && (await saveLobby(ctx, batch, former, withoutMembers(former, [playerId], "left")));
  beginMembership(ctx, batch, { ...membership, latencies }, lobby.id, left);
  batch.writes.push(...alongside);
  await commitAndSchedule(ctx, batch);
  return entered;
}

/** One attempt, which a code that is taken spoils with a `Conflict`. `password` is its hash. */
export async function foundLobby(
  ctx: Context,
  founder: Newcomer,
  request: Creation,
  alongside: Write[] = [],
): Promise<LobbyRecord> {
  const lobby: LobbyRecord = {
    id: ctx.newId(),
    version: 0,
    code: newCode(ctx),
    mode: request.mode,
    host: founder.playerId,
    members: [],
    maxPlayers: request.max_players ?? DEFAULT_PLAYERS,
    isPublic: request.public ?? false,
    locked: false,
    hasPassword: request.password !== undefined,
    properties: withChanges("properties", {}, request.properties),
    address: request.address || undefined,
    createdAt: ctx.clock.now(),
    removed: [],
  };

  return enter(ctx, founder, lobby, [newPrivatePart(lobby.code, lobby.id, request.password), ...alongside]);
}

export async function createLobby(ctx: Context, playerId: string, request: Creation): Promise<LobbyRecord> {
  if (request.mode !== undefined) await ctx.queues.requireMode(request.mode);
  const password = request.password ? await hashOfPassword(request.password) : undefined;
  return retrying(ctx, () => foundLobby(ctx, { ...request, playerId }, { ...request, password }));
}

export async function lobbyHolding(ctx: Context, playerId: string): Promise<StoredLobby | undefined> {
  const { lobbyId } = await readMembership(ctx, playerId);
  const lobby = lobbyId === undefined ? undefined : await currentLobby(ctx, lobbyId);
  return lobby && memberOf(lobby, playerId) && lobby;
}

/** The lobby that a request names, if the player may know of it, and its private part. */
async function lookUp(
  ctx: Context,
  playerId: string,
  { code, lobby_id }: Joining,
): Promise<[StoredLobby, PrivatePart] | undefined> {
  const id = code ? await lobbyIdWithCode(ctx, code) : lobby_id;
  const lobby = id === undefined ? undefined : await currentLobby(ctx, id);
  if (!lobby || !(code || lobby.isPublic || memberOf(lobby, playerId))) return undefined;
  // They are read after the lobby, whose revision then vouches for them: a ban or a new password changes both.
  const privatePart = await privatePartDocument.read(ctx, lobby.code);
  return privatePart && [lobby, privatePart];
}

export async function joinLobby(
  ctx: Context,
  playerId: string,
  request: Joining,
  address?: string,
): Promise<LobbyRecord> {
  const { code, lobby_id, password = "" } = request;
  if (!code === !lobby_id) throw new MusterError("invalid_request", "Send either code or lobby_id.");
  if (code) {
    const wanted = codeFrom(code);
    if (!wanted)
      throw new MusterError(
        "not_found",
        "No lobby has that code. A code is six letters and digits, without 0, O, 1, I or L.",
      );
    const own = await retrying(ctx, () => lobbyHolding(ctx, playerId));
    if (own?.code === wanted) return own;
    // Before the code is looked up, or the time that takes would still tell a right one.
    await requireGuessLeft(ctx, { player: playerId, address, isByCode: true });
  }
  /** The lobby and hash that this request has been found right about, so that a retry is not a second guess. */
  let admittedTo: string | undefined;
  return retrying(ctx, async () => {
    const [lobby, privatePart] = (await lookUp(ctx, playerId, request)) ?? [];
    if (lobby && memberOf(lobby, playerId)) return lobby;
    if (bansIn(privatePart).includes(playerId)) throw new MusterError("banned", "You are banned from this lobby.");
    const hash = privatePart?.data.password;
    if ((code || hash) && admittedTo !== `${lobby?.id} ${hash}`) {
      // Asking with no password, to learn that one is needed, counts against the player but cannot lock others out.
      const guessers = {
        player: playerId,
        address,
        lobby: hash && password ? lobby?.id : undefined,
        isByCode: Boolean(code),
      };
      const isRight = await judgeGuess(
        ctx,
        guessers,
        async () => !!lobby && (!hash || isPassword(password, String(hash))),
      );
      if (lobby && !isRight)
        throw new MusterError(
          "wrong_password",
          password ? "That is not this lobby's password." : "This lobby needs a password.",
        );
      admittedTo = `${lobby?.id} ${hash}`;
    }
    if (!lobby) throw new MusterError("not_found", code ? "No lobby has that code." : "No public lobby has that id.");
    if (lobby.locked) throw new MusterError("lobby_locked", "This lobby is locked.");
    if (!hasRoom(lobby)) throw new MusterError("lobby_full", `This lobby is full, with ${lobby.maxPlayers} players.`);
    return enter(ctx, { ...request, playerId, isStranger: code ? undefined : true }, lobby);
  });
}
