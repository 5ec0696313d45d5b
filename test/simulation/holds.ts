// Invariants 1, 2, 3, 5 and 6: what holds each player and each server.
import { partsOf } from "./ledger.ts";
import { isLive } from "./lines.ts";
import { isOver, seated } from "./referee.ts";

export class Holds {
  #audit;
  #liveTickets = new Map();
  #liveMatches = new Map();

  constructor(audit) {
    this.#audit = audit;
  }

  /** What is still held, which is nothing once everything has run its course. */
  get leftovers() {
    const { players, servers } = this.#audit.ledger;
    const held = [...players.values()].filter(({ status = "idle" }) => status !== "idle");
    const reserved = [...servers.values()].filter(({ match_id }) => match_id);
    return [
      ...this.#liveTickets.keys(),
      ...this.#liveMatches.keys(),
      ...held.map(({ player_id }) => player_id),
      ...reserved.map(({ server_id }) => server_id),
    ];
  }

  check({ tickets, dropped, matches, deleted }) {
    const { fail } = this.#audit;
    for (const ticket of dropped) if (isLive(ticket)) fail(`2: live ticket ${ticket.id} was lost`);
    for (const match of deleted) if (!isOver(match)) fail(`6: match ${match.id} was deleted while it held players`);
    for (const [old, ticket] of tickets) {
      // An erasure rewrites a finished ticket that names its player, and leaves its status.
      const isErasing = this.#audit.erasure.isUnderWay && old?.status === ticket.status;
      if ((old?.status === "left" || old?.status === "expired") && !isErasing)
        fail(`3: ticket ${ticket.id} went from ${old.status} to ${ticket.status}`);
      const pools = isLive(ticket) ? partsOf(ticket).map(({ pool }) => pool) : [];
      if (pools.toSorted().join() !== ticket.listedIn.toSorted().join())
        fail(`Modes: ticket ${ticket.id} is in ${pools}, but is listed in ${ticket.listedIn}`);
      if (isLive(ticket)) this.#liveTickets.set(ticket.id, ticket);
      else this.#liveTickets.delete(ticket.id);
    }
    for (const [old, match] of matches) {
      if (old && isOver(old) && old.status !== match.status) fail(`3: match ${match.id} came back from ${old.status}`);
      if (isOver(match)) this.#liveMatches.delete(match.id);
      else this.#liveMatches.set(match.id, match);
      for (const { id } of match.tickets.slice(old?.tickets.length ?? 0)) {
        const [before, after] = tickets.find(([, ticket]) => ticket.id === id) ?? [];
        // A private match makes its own tickets.
        if (before?.status !== (match.isPrivate ? undefined : "queued") || after?.matchId !== match.id)
          fail(`3: ticket ${id} was not claimed with match ${match.id}`);
        else if (after.mode !== match.mode || !partsOf(before ?? after).some(({ mode }) => mode === match.mode))
          fail(`Modes: ticket ${id} is in a match of ${match.mode}, which is not its mode`);
        else if (before && before.mode !== match.mode)
          this.#audit.saw("a ticket is matched in a mode that it named later");
      }
    }
    this.#checkPlayers();
    this.#checkServers();
  }

  #checkPlayers() {
    const { fail, ledger } = this.#audit;
    const holders = new Map();
    const hold = (player, holder) => {
      if (holders.has(player)) fail(`1: ${player} is in both ${holders.get(player)} and ${holder}`);
      holders.set(player, holder);
    };
    for (const { id, members } of this.#liveTickets.values())
      for (const member of members) if (!member.invited) hold(member.id, id);
    for (const match of this.#liveMatches.values()) for (const { player } of seated(match)) hold(player, match.id);
    for (const { player_id, status = "idle", ticket_id, match_id } of ledger.players.values()) {
      const said = status === "idle" ? undefined : status === "playing" ? match_id : ticket_id;
      if (said !== holders.get(player_id))
        fail(`1: ${player_id}'s document names ${said}, but they are in ${holders.get(player_id)}`);
    }
  }

  #checkServers() {
    const { fail, ledger } = this.#audit;
    const reservations = new Map();
    for (const { id, server } of this.#liveMatches.values()) {
      if (server?.id === undefined) continue;
      if (reservations.has(server.id) || !ledger.servers.has(server.id))
        fail(`5: server ${server.id} is double-booked or gone`);
      reservations.set(server.id, id);
    }
    for (const { server_id, match_id } of ledger.servers.values())
      if ((match_id ?? undefined) !== reservations.get(server_id))
        fail(`5: server ${server_id} is reserved for ${match_id}, which does not have it`);
  }
}
