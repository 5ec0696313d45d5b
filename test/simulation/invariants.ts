// Watches every commit, and holds the stored state to the design's invariants. It reads documents for itself.
import { intercepted } from "../support/counting-store.ts";
import { SECRET } from "./game.ts";
import { isOver, Referee, seated } from "./referee.ts";

const LIVE = ["inviting", "waiting", "queued"];

export class Invariants {
  violations = [];
  /** The last state of every ticket and match that was ever stored. */
  tickets = new Map();
  matches = new Map();
  /** How many matches were formed, and how many refilled, by mode. */
  judged = {};
  #liveTickets = new Set();
  #liveMatches = new Set();
  #players = new Map();
  #servers = new Map();
  #referee;

  constructor(store, queues, profiles) {
    this.#referee = new Referee(queues, profiles);
    this.store = intercepted(store, async (method, [writes], proceed) => {
      const result = await proceed();
      if (method !== "commit") return result;
      for (const { collection, id, fields } of writes)
        if (collection !== "muster_secrets") this.requireNoSecret(fields, `${collection}/${id}`);
      const watched = writes.filter(({ collection }) => /players|matches|servers/.test(collection));
      if (watched.length > 0)
        this.#check(
          await Promise.all(
            watched.map(async (write) => ({ ...write, data: (await store.get(write.collection, write.id))?.data })),
          ),
        );
      return result;
    });
  }

  require(holds, rule) {
    if (!holds) this.violations.push(rule);
  }

  requireNoSecret(value, place) {
    this.require(!JSON.stringify(value)?.includes(SECRET), `A private property is in ${place}`);
  }

  /** Invariants 2, 5 and 6, once everything should have run its course. */
  get leftovers() {
    const held = [...this.#players.values()]
      .filter((data) => (data.status ?? "idle") !== "idle")
      .map(({ player_id }) => player_id);
    const reserved = [...this.#servers.values()].filter(({ match_id }) => match_id).map(({ server_id }) => server_id);
    return [...this.#liveTickets, ...this.#liveMatches, ...held, ...reserved];
  }

  get documents() {
    return (
      this.#players.size + this.#servers.size + [...this.matches.values()].filter(({ deleted }) => !deleted).length
    );
  }

  #check(writes) {
    const before = new Map();
    for (const { collection, id, data } of writes) {
      if (collection === "muster_matches") continue;
      const docs = collection === "muster_players" ? this.#players : this.#servers;
      const old = docs.get(id);
      if (data) docs.set(id, data);
      else docs.delete(id);
      if (docs === this.#players && old?.ticket !== data?.ticket)
        this.#checkTicket(old?.ticket && JSON.parse(old.ticket), data?.ticket && JSON.parse(data.ticket), before);
    }
    for (const { collection, id, data } of writes) {
      if (collection !== "muster_matches") continue;
      const old = this.matches.get(id);
      if (data) this.#checkMatch(old, JSON.parse(data.body), before);
      else
        this.require(isOver(Object.assign(old, { deleted: true })), `6: match ${id} was deleted while it held players`);
    }
    this.#checkHolds();
  }

  #checkTicket(old, ticket, before) {
    if (old && old.id !== ticket?.id) this.require(!LIVE.includes(old.status), `2: live ticket ${old.id} was lost`);
    if (!ticket) return;
    const last = this.tickets.get(ticket.id);
    before.set(ticket.id, last);
    this.require(
      last?.status !== "left" && last?.status !== "expired",
      `3: ticket ${ticket.id} went from ${last?.status} to ${ticket.status}`,
    );
    this.tickets.set(ticket.id, ticket);
    this.#liveTickets[LIVE.includes(ticket.status) ? "add" : "delete"](ticket.id);
  }

  #checkMatch(old, match, before) {
    this.require(
      !old || !isOver(old) || old.status === match.status,
      `3: match ${match.id} came back from ${old?.status}`,
    );
    this.matches.set(match.id, match);
    this.#liveMatches[isOver(match) ? "delete" : "add"](match.id);
    const fault = this.#referee.faultIn(old, match);
    this.require(!fault, `4: match ${match.id} of ${match.mode} breaks a rule: ${fault}`);
    const added = match.tickets.slice(old?.tickets.length ?? 0);
    const deed = `${match.mode} ${old ? "refilled" : "formed"}`;
    if (added.length > 0) this.judged[deed] = (this.judged[deed] ?? 0) + 1;
    for (const { id } of added) {
      this.require(
        before.get(id)?.status === "queued" && this.tickets.get(id).matchId === match.id,
        `3: ticket ${id} was not claimed with match ${match.id}`,
      );
    }
  }

  #checkHolds() {
    const holders = new Map();
    const hold = (player, holder) => {
      this.require(!holders.has(player), `1: ${player} is in both ${holders.get(player)} and ${holder}`);
      holders.set(player, holder);
    };
    for (const id of this.#liveTickets)
      for (const member of this.tickets.get(id).members) if (!member.invited) hold(member.id, id);
    const reservations = new Map();
    for (const id of this.#liveMatches) {
      const match = this.matches.get(id);
      for (const { player } of seated(match)) hold(player, id);
      if (match.server?.id === undefined) continue;
      this.require(
        !reservations.has(match.server.id) && this.#servers.has(match.server.id),
        `5: server ${match.server.id} is double-booked or gone`,
      );
      reservations.set(match.server.id, id);
    }
    for (const { player_id, status = "idle", ticket_id, match_id } of this.#players.values()) {
      const said = status === "idle" ? undefined : status === "playing" ? match_id : ticket_id;
      this.require(
        said === holders.get(player_id),
        `1: ${player_id}'s document names ${said}, but they are in ${holders.get(player_id)}`,
      );
    }
    for (const { server_id, match_id } of this.#servers.values()) {
      this.require(
        (match_id ?? undefined) === reservations.get(server_id),
        `5: server ${server_id} is reserved for ${match_id}, which does not have it`,
      );
    }
  }
}
