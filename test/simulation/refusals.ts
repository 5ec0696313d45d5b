// Holds tickets and matches to the two things that keep players out: a closed queue, and a cooldown.

import { partsOf } from "./ledger.ts";
import { isLive } from "./lines.ts";
import { IN_FORCE_MS } from "./settings.ts";

/** An untroubled process commits within this of reading its clock. */
const COMMIT_MS = 1000;

export class Refusals {
  #world;
  #audit;
  /** For each mode, every closure that it has had, and `undefined` for each time that it was open. */
  #closures = new Map();
  /** When each player's cooldown ends, as it was before the commit that is being checked. */
  #cooldowns = new Map();

  constructor(world, audit) {
    this.#world = world;
    this.#audit = audit;
  }

  /** The closures of a mode that a process may still be going by. */
  closuresKnownTo(process, mode) {
    const moment = process.trouble.since(IN_FORCE_MS);
    const history = this.#closures.get(mode) ?? [{}];
    return history.filter(({ until = Infinity }) => until > moment).map(({ closure }) => closure);
  }

  check({ by, closures, tickets, matches, cooldowns }) {
    if (closures) this.#noteClosures(closures);
    for (const [old, ticket] of tickets) this.#checkTicket(old, ticket, by);
    for (const [old, match] of matches) this.#checkMatch(old, match, by, cooldowns);
    for (const [player, data] of cooldowns) this.#cooldowns.set(player, data?.until ?? 0);
  }

  #noteClosures(closures) {
    for (const mode of new Set([...this.#closures.keys(), ...closures.map((each) => each.mode)])) {
      const history = this.#closures.get(mode) ?? [{}];
      history.at(-1).until = this.#world.time.now();
      this.#closures.set(mode, [...history, { closure: closures.find((each) => each.mode === mode) }]);
    }
  }

  #checkTicket(old, ticket, by) {
    const { fail } = this.#audit;
    const isClosed = (closure) => closure !== undefined;
    if (!old)
      for (const { mode } of partsOf(ticket))
        if (this.closuresKnownTo(by, mode).every(isClosed))
          fail(`Closing: ${ticket.id} was let into ${mode}, which is closed`);
    if (
      ticket.reason === "queue_closed" &&
      old?.status !== ticket.status &&
      !this.closuresKnownTo(by, ticket.mode).some(isClosed)
    )
      fail(`Closing: ${ticket.id} was ended, though ${ticket.mode} is open`);

    const wasClaimed = (id) => old?.members.some((member) => member.id === id && !member.invited);
    const newcomers = isLive(ticket) ? ticket.members.filter(({ id, invited }) => !invited && !wasClaimed(id)) : [];
    for (const { id } of newcomers)
      if (this.#cooldowns.get(id) > this.#world.time.now() + by.skew)
        fail(`Cooldowns: ${id} queued while cooling down`);
  }

  #checkMatch(old, match, by, cooldowns) {
    const { fail } = this.#audit;
    const earliest = by.trouble.since(IN_FORCE_MS + COMMIT_MS) + by.skew;
    const hasDrained = (closure) => closure?.drainUntil < earliest;
    if (!old && this.closuresKnownTo(by, match.mode).every(hasDrained))
      fail(`Closing: match ${match.id} formed in a closed queue`);

    for (const [index, { player, fault }] of match.rules.cooldowns ? match.seats.entries() : []) {
      if (!fault || old?.seats[index]?.fault) continue;
      this.#audit.saw(`a ${fault} starts a cooldown`);
      const offences = JSON.parse(cooldowns.get(player)?.offences ?? "[]").filter(
        ({ matchId }) => matchId === match.id,
      );
      if (offences.length !== 1)
        fail(`Cooldowns: ${player} has ${offences.length} offences for their ${fault} in ${match.id}`);
    }
  }
}
