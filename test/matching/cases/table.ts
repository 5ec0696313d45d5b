// Lays a case out twice: as the engine reads it, and as the checker does.

import { MusterError } from "../../../functions/basics/errors.ts";
import { candidateFor } from "../../../functions/matching/candidate.ts";
import { requireMatchable } from "../../../functions/matching/door.ts";
import { allAtOnce, findMatches } from "../../../functions/matching/engine.ts";
import { waitedBy } from "../../../functions/matching/lineup.ts";
import { resolveQueue } from "../../../functions/matching/queue-settings.ts";
import { rulebookFor } from "../../../functions/matching/rulebook.ts";
import { termsIn } from "../checker.ts";

export const NOW = 1_000_000;

const recordOf = ({ id, age, properties, query = "", latencies, party = [], opponents, order }) => ({
  id,
  mode: "m",
  members: [{ id, properties }, ...party].map((member) => ({ ...member, properties: member.properties ?? {} })),
  query,
  metadata: {},
  latencies,
  opponents: opponents?.map(({ players, secondsAgo }) => ({ players, until: NOW + (600 - secondsAgo) * 1000 })),
  queuedAt: NOW - age * 1000,
  order,
});

export const ticketOf = (ticket) => ({
  age: 0,
  ...ticket,
  players: [ticket.id, ...(ticket.party ?? []).map(({ id }) => id)],
  terms: termsIn(ticket.query),
});

export class Table {
  #tickets = new Map();
  #candidates = new Map();

  constructor({ queue, tickets, hurried }) {
    this.queue = resolveQueue({ gameMode: "m", ...queue }, {}, {});
    this.rulebook = rulebookFor(this.queue, { tickIntervalMs: 1000 });
    this.hurried = hurried;
    this.tickets = tickets
      .map(ticketOf)
      .sort((a, b) => b.age - a.age)
      .map((ticket, order) => ({ ...ticket, order }));
    /** Those that the door lets in, oldest first. */
    this.pool = this.tickets.filter((ticket) => !this.refusalOf(ticket));
  }

  /** A ticket with `held` is in a running match. */
  candidateOf = (ticket) => {
    if (!this.#candidates.has(ticket)) {
      const seated = ticket.held && { matchedAt: NOW, roles: new Map(Object.entries(ticket.held)) };
      this.#candidates.set(ticket, candidateFor({ ...recordOf(ticket), seated }, this.rulebook));
      this.#tickets.set(this.#candidates.get(ticket), ticket);
    }
    return this.#candidates.get(ticket);
  };

  teamsIn = ({ teams }) => teams.map((team) => team.map((candidate) => this.#tickets.get(candidate)));

  lineupOf(dealt) {
    const teams = dealt.map((team) => team.map(this.candidateOf));
    return { teams, now: NOW, waited: waitedBy(teams.flat(), NOW, this.queue.waitOf), hurried: this.hurried };
  }

  refusalOf(ticket) {
    try {
      requireMatchable(recordOf(ticket), this.rulebook);
    } catch (error) {
      if (!(error instanceof MusterError)) throw error;
      return error.message;
    }
  }

  tick(pool = this.pool, rulebook = this.rulebook, population = undefined) {
    const lineups = allAtOnce(
      findMatches(pool.map(this.candidateOf), rulebook, NOW, { hurried: this.hurried, population }),
    );
    const matches = lineups.map(this.teamsIn);
    const matched = new Set(matches.flat(2));
    return { lineups, matches, left: pool.filter((ticket) => !matched.has(ticket)) };
  }
}

/** Teams as text, such as "a b v c". */
export const shown = (teams) => teams.map((team) => team.map(({ id }) => id).join(" ") || "nobody").join(" v ");
