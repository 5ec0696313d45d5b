import { isDeepStrictEqual } from "node:util";
import type { Rulebook } from "../../matching/rulebook.ts";
import { MusterError } from "../../model/errors.ts";
import type { Ticket } from "../../model/resources.ts";
import { isLive, type Member, type TicketRecord, ticketIdFor } from "../../model/ticket.ts";
import { ofModes } from "../../model/ticket-modes.ts";
import { Batch } from "../../runtime/batch.ts";
import { asPlayer } from "../../runtime/caller.ts";
import type { Context } from "../../runtime/context.ts";
import { READS_PER_WRITE, reserveReads } from "../../runtime/metering.ts";
import { isProbe } from "../../runtime/probe.ts";
import { unknownMode } from "../../runtime/queue-registry.ts";
import { retrying } from "../../runtime/retry.ts";
import { Conflict } from "../../store/store.ts";
import { saveLobby } from "../lobbies/save.ts";
import { leaveTogether } from "../matches/moves.ts";
import { currentPlayer, requireIdle } from "../players/availability.ts";
import { recentOpponents } from "../players/opponents.ts";
import { admit } from "../tickets/admit.ts";
import { saveTicket, viewOf } from "../tickets/save.ts";
import { saveSecrets, secretsSlotAt } from "../tickets/secrets.ts";
import { checkOnTicket, reportTicket } from "../tickets/status.ts";
import { type Asking, contentsOf, type Vetted, vettedLobbyRequest, vettedRequest } from "./contents.ts";
import { fingerprintsOf, isSameRequest } from "./fingerprint.ts";
import { departureOf, lobbyParty, matchOfLobby } from "./lobby-party.ts";
import { partyOf } from "./party.ts";
import { checkSizeOfModes, inEachMode, requireEquallyPrivate } from "./several-modes.ts";
import { requireWelcome } from "./welcome.ts";

export interface Submission extends Asking {
  idempotencyKey?: string;
  overSocket?: boolean;
}

/** A member is read and written now, and written again when the ticket ends. A mode's ticker takes it in and lets it go. */
const READS_FOR_EACH_EXTRA = 1 + 2 * READS_PER_WRITE;

/** Makes a ticket, or returns the one that this same request already made. */
export async function submitTicket(
  ctx: Context,
  submission: Submission,
): Promise<{ ticket: Ticket; created: boolean }> {
  const { playerId, request, fromServer, idempotencyKey } = submission;
  const { mode, properties = {}, query = "", metadata = {}, latencies, leave_match, lobby_id: lobbyId } = request;
  const modes = [...new Set([mode, ...(request.also_modes ?? [])])];
  const several = modes.length > 1 ? modes : undefined;
  const rulebooks = await inEachMode(modes, (_, each) => ctx.queues.require(each));
  if (!fromServer && modes.some(isProbe)) throw unknownMode(mode, []);
  const listed = partyOf(playerId, request);
  if (lobbyId && listed.length > 0) throw new MusterError("invalid_request", "Send either party or lobby_id.");
  const { properties: declared, ratings, regions } = (rulebooks[0] as Rulebook).queue;
  const asked = {
    mode,
    modes: several,
    lobbyId,
    members: [{ id: playerId, properties }, ...listed],
    query,
    metadata,
    latencies,
  };
  if (fromServer) requireEquallyPrivate(rulebooks, asked.members, query);
  const fingerprints = () => fingerprintsOf(asked, fromServer ? declared : undefined);
  // A ticket that stays just as it was asked for is its own record of the request.
  const mayDiffer =
    several || lobbyId || listed.length > 0 || ratings || declared || regions || ctx.settings.beforeTicket;
  const inEach = <Result>(step: (rulebook: Rulebook, index: number) => Promise<Result>): Promise<Result[]> =>
    inEachMode(modes, (index) => step(rulebooks[index] as Rulebook, index));
  // Each attempt has an id of its own, so that one which landed unseen, and has since ended, is never brought back.
  const attempted: string[] = [];
  let checked: Vetted[] | undefined;
  let checkedMembers: Member[] | undefined;
  let isCharged = false;

  return retrying(ctx, async () => {
    const leader = await currentPlayer(ctx, playerId);
    const last = leader.ticket;
    const repeats =
      last && (attempted.includes(last.id) || (idempotencyKey !== undefined && last.idempotencyKey === idempotencyKey));
    if (last && (repeats || (isLive(last) && (await isSameRequest(ctx, last, fingerprints()))))) {
      await checkOnTicket(ctx, last);
      return { ticket: await reportTicket(ctx, last), created: attempted.includes(last.id) };
    }
    const fromLobby = lobbyId === undefined ? undefined : await lobbyParty(ctx, lobbyId, asPlayer(playerId));
    const party = fromLobby?.members.slice(1) ?? listed;
    // A lobby's members may have changed since the last attempt.
    if (fromLobby && !isDeepStrictEqual(fromLobby.members, checkedMembers))
      [checked, checkedMembers] = [undefined, fromLobby.members];
    const extras = party.length + modes.length - 1;
    if (!isCharged && extras > 0) reserveReads(READS_FOR_EACH_EXTRA * extras);
    isCharged = true;
    checked ??= await inEach((rulebook) =>
      fromLobby
        ? vettedLobbyRequest(ctx, rulebook, submission, fromLobby)
        : vettedRequest(ctx, rulebook, submission, party),
    );
    const others = await Promise.all(party.map((member) => currentPlayer(ctx, member.id)));
    const contents = await inEach((rulebook, index) => contentsOf(ctx, rulebook, checked?.[index] as Vetted));
    const claimed = [leader, ...others.filter((_, index) => !contents[0]?.whole[index + 1]?.invited)];
    const departure = leave_match && fromLobby ? departureOf(fromLobby, await matchOfLobby(ctx, fromLobby)) : undefined;
    // After a commit has been tried, a match that holds them is one formed since, and not the one they asked to leave.
    const leaving = claimed.filter(
      (player) =>
        leave_match &&
        attempted.length === 0 &&
        player.status === "playing" &&
        (fromServer || player === leader || departure?.players.includes(player.id)),
    );
    for (const player of claimed)
      if (!leaving.includes(player)) requireIdle(player, { discreet: !fromServer && player !== leader });
    await requireWelcome(ctx, rulebooks, claimed);
    const places = await inEach(async (rulebook, index) => ({
      ...(await admit(ctx, rulebook.queue, { pool: contents[index]?.fields.pool as string, modes: several })),
      opponents: await recentOpponents(ctx, rulebook, claimed),
    }));
    if (leaving.length > 0) {
      const playerIds = leaving.map(({ id }) => id);
      for (const matchId of new Set(leaving.map((player) => player.matchId as string)))
        await leaveTogether(ctx, matchId, playerIds, departure && [playerId, ...departure.answerable]);
      throw new Conflict("Read the players again");
    }

    const { shown, secret } = mayDiffer ? fingerprints() : {};
    const batch = new Batch(ctx);
    const id = ticketIdFor(ctx.newId(), playerId);
    const wholes = contents.map(({ whole, query, fields }, index) => {
      const place = places[index] as (typeof places)[number];
      const stored: TicketRecord = {
        id,
        version: 1,
        modes: several,
        lobbyId,
        ...fields,
        ...place,
        status: claimed.length <= party.length ? "inviting" : place.status,
        secretsSlot: secretsSlotAt(index),
        createdAt: place.queuedAt,
        fingerprint: shown,
        idempotencyKey,
        overSocket: submission.overSocket || undefined,
      };
      return { stored, members: whole, query, declared: rulebooks[index]?.queue.properties };
    });
    const ticket = ofModes(wholes.map(({ stored }) => stored));
    checkSizeOfModes(ticket, rulebooks);
    saveTicket(ctx, batch, leader, ticket, { newcomers: others });
    saveSecrets(
      batch,
      wholes,
      claimed.map((player) => player.id),
      secret,
    );
    if (fromLobby)
      await saveLobby(ctx, batch, fromLobby.lobby, { ...fromLobby.lobby, ticketId: id, matchId: undefined });
    attempted.push(ticket.id);
    await batch.commit();
    return { ticket: viewOf(ctx, ticket), created: true };
  });
}
