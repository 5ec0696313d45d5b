// A lobby's members as a party, each with their own properties and latencies.

import type { Queue } from "../../matching/queue-settings.ts";
import { MusterError, naming, quote } from "../../model/errors.ts";
import { lobbyView } from "../../model/lobby.ts";
import { holds, type MatchRecord } from "../../model/match.ts";
import type { TicketRewrite } from "../../model/plugins.ts";
import type { TicketRequest } from "../../model/requests.ts";
import type { Member, Members } from "../../model/ticket.ts";
import type { Caller } from "../../runtime/caller.ts";
import type { Context } from "../../runtime/context.ts";
import { reserveReads } from "../../runtime/metering.ts";
import { hostedBy } from "../lobbies/access.ts";
import { currentLobby } from "../lobbies/liveness.ts";
import type { StoredLobby } from "../lobbies/lobby-document.ts";
import { readSeat } from "../lobbies/seats.ts";
import { changeMatch } from "../matches/change.ts";
import { inKnownRegions } from "./party.ts";
import { refusePrivateProperties, vetted } from "./vetting.ts";

export interface LobbyParty {
  lobby: StoredLobby;
  /** The host first. */
  members: Members;
}

export async function lobbyParty(ctx: Context, lobbyId: string, actor: Caller): Promise<LobbyParty> {
  const lobby = hostedBy(await currentLobby(ctx, lobbyId), actor);
  const unready = lobby.members.find(
    ({ id, ready, isStranger }) => !ready && (lobby.isPublic || (isStranger && id !== lobby.host)),
  );
  if (unready) throw new MusterError("not_ready", `${quote(unready.id)} is not ready.`, { player_id: unready.id });
  reserveReads(lobby.members.length);
  const members = lobby.members
    .toSorted((a, b) => Number(b.id === lobby.host) - Number(a.id === lobby.host))
    .map(
      async ({ id, properties }): Promise<Member> => ({
        id,
        properties,
        latencies: (await readSeat(ctx, id)).latencies,
      }),
    );
  return { lobby, members: (await Promise.all(members)) as Members };
}

export const matchOfLobby = async (ctx: Context, { lobby }: LobbyParty): Promise<MatchRecord | undefined> =>
  lobby.matchId === undefined ? undefined : changeMatch(ctx, lobby.matchId);

/** Whom a host's `leave_match` takes out of the lobby's match, and which of them answer for that. */
export interface Departure {
  players: string[];
  answerable: string[];
}

/**
 * Members who only follow are not at fault, so someone in the match must be: the host, and whoever was host when the match
 * was asked for. Otherwise a player could quit for nothing, by handing the lobby to a second account. Nobody is taken out
 * of a rated match, which they would forfeit.
 */
export function departureOf({ lobby }: LobbyParty, match: MatchRecord | undefined): Departure {
  if (!match || match.rules.ratings) return { players: [], answerable: [] };
  const players = lobby.members.map(({ id }) => id).filter((id) => holds(match, id));
  const firstHost = match.tickets.find(({ lobbyId }) => lobbyId === lobby.id)?.members[0].id;
  const answerable = players.filter((id) => id === lobby.host || id === firstHost);
  const wouldGoFree = answerable.length === 0 && match.rules.cooldowns !== undefined;
  return { players: wouldGoFree ? [] : players, answerable };
}

/** Has a refusal name the member whom it is about. */
export async function forMember<Result>(playerId: string, step: () => Promise<Result>): Promise<Result> {
  try {
    return await step();
  } catch (error) {
    throw naming(error, "For", playerId, { player_id: playerId });
  }
}

/** A member as the studio's hook has left them. Only the host's `query` counts. */
export interface VettedMember extends Pick<TicketRewrite, "query" | "metadata"> {
  member: Member;
}

/** What the caller who queues or starts a lobby has sent. Its fields are the host's. */
export type LobbyRequest = Pick<TicketRequest, "properties" | "latencies" | "query" | "metadata"> & {
  fromServer: boolean;
};

/** Shows the studio's hook each member alone, the host first. */
export function vettedLobby(
  ctx: Context,
  queue: Queue,
  { lobby, members }: LobbyParty,
  request: LobbyRequest,
): Promise<VettedMember[]> {
  const view = lobbyView(lobby);
  const drafts = members.map(({ id, properties, latencies }, index) => {
    const own: Partial<LobbyRequest> = index === 0 ? request : {};
    return forMember(id, async () => {
      // Members write their own properties, even in a lobby that a server queues.
      refusePrivateProperties(properties, queue);
      const draft = await vetted(ctx, queue, {
        action: "join",
        playerId: id,
        mode: queue.gameMode,
        properties: { ...properties, ...own.properties },
        latencies: own.latencies ?? latencies,
        query: own.query ?? "",
        metadata: own.metadata ?? {},
        party: members.flatMap((other) => (other.id === id ? [] : other.id)),
        members: [],
        fromServer: request.fromServer,
        lobby: view,
      });
      return {
        query: draft.query,
        metadata: draft.metadata,
        member: { id, properties: draft.properties, latencies: inKnownRegions(draft.latencies, queue) },
      };
    });
  });
  return Promise.all(drafts);
}
