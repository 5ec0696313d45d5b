// Fills a running match's empty places. Its players keep their teams and roles, and the match its region and choices.

import { type Candidate, playerCount } from "./candidate.ts";
import { groupsIn } from "./engine.ts";
import { brokenByChange } from "./guard.ts";
import { type Lineup, teamGap, ticketsIn, waitedBy } from "./lineup.ts";
import { bySize, type Rule } from "./rule.ts";
import type { Rulebook } from "./rulebook.ts";
import type { Meter } from "./search/budget.ts";

export interface RunningMatch {
  teams: Lineup["teams"];
  region: string | undefined;
  choices: Record<string, string>;
  /** The seconds that it had waited when it formed. */
  waited: number;
  /** Players who were in it once, and are not put back. */
  barred: Set<string>;
}

/** A match is offered only so many of the oldest tickets. */
const REACH = 10_000;
/** Where a rule lets nobody in alone, such as one for teams of equal size, so many lineups of several are tried. */
const TOGETHER = { tickets: 24, lineups: 300 };

/** What costly rules, such as expressions, may spend on one match and on them all. */
const BUDGET = { match: 1e6, tick: 10e6 };

/** The tickets that one tick has to offer, sorted once for all the matches that want players. */
export class Backfill {
  readonly #rulebook: Rulebook;
  readonly #now: number;
  readonly #tickets: Candidate[];
  /** The rules that cannot tell the tickets of one kind apart, and the kinds. One ticket answers for its whole kind. */
  readonly #kindRules: Rule[];
  readonly #kinds: Candidate[][];
  readonly #placed = new Set<Candidate>();
  readonly #meter: Meter = { steps: 0 };

  constructor(pool: readonly Candidate[], rulebook: Rulebook, now: number) {
    this.#rulebook = rulebook;
    this.#now = now;
    this.#tickets = pool.slice(0, REACH);
    // Where limits change with waiting, tickets that are otherwise alike may not be.
    this.#kindRules = rulebook.rules.filter(
      ({ classOf, changesAt, canBeMended }) => classOf && !canBeMended && !changesAt?.length,
    );
    this.#kinds = [bySize, ...this.#kindRules.map(({ classOf }) => classOf!)].reduce(
      (kinds, classOf) => kinds.flatMap((kind) => [...Map.groupBy(kind, (ticket) => classOf(ticket, now)).values()]),
      [this.#tickets],
    );
  }

  /** The pool, less those whom some match has been given. */
  unplaced(pool: Candidate[]): Candidate[] {
    return this.#placed.size > 0 ? pool.filter((ticket) => !this.#placed.has(ticket)) : pool;
  }

  /** The match with newcomers, oldest first and the emptiest team first; undefined if nobody fits. */
  fill(match: RunningMatch): Lineup | undefined {
    const meter = this.#meter;
    if (meter.steps > BUDGET.tick) return undefined;
    const until = meter.steps + BUDGET.match;
    const before = { ...lineupOf(match, this.#now), meter };
    const { rules, queue } = this.#rulebook;
    const lasting = rules.filter(({ canBeMended }) => !canBeMended);
    const heldBack: Candidate[] = [];
    let lineup: Lineup = before;
    for (const ticket of this.#candidatesFor(match, before)) {
      if (playerCount(ticketsIn(lineup)) >= queue.maxPlayers || meter.steps > until) break;
      if (!this.#suitsThoseIn(lineup, ticket, match)) continue;
      const choices = this.#choices(lineup, ticket, match).filter((after) => !brokenByChange(lineup, after, lasting));
      const chosen = choices.find(
        (after) =>
          !brokenByChange(lineup, after, rules) && (lineup === before || !brokenByChange(before, after, rules)),
      );
      if (chosen) lineup = chosen;
      else if (choices.length > 0 && heldBack.length < TOGETHER.tickets) heldBack.push(ticket);
    }
    lineup = this.#withSeveral(before, lineup, heldBack, match) ?? lineup;
    for (const ticket of lineup.running!.newcomers) this.#placed.add(ticket);
    return lineup === before ? undefined : lineup;
  }

  #candidatesFor(match: RunningMatch, lineup: Lineup): Candidate[] {
    const hasPlace = ([ticket]: Candidate[]): boolean =>
      this.#choices(lineup, ticket!, match).some((after) => !brokenByChange(lineup, after, this.#kindRules));
    const kinds = this.#kinds.filter(hasPlace);
    const fitting =
      kinds.length === this.#kinds.length ? this.#tickets : kinds.flat().sort((a, b) => a.order - b.order);
    if (fitting.length === 0 || !this.#rulebook.rules.some(({ groups }) => groups)) return fitting;
    const seated = ticketsIn(lineup);
    const together = groupsIn([...seated, ...this.#tickets], this.#rulebook, this.#now).find((group) =>
      seated.every((ticket) => group.includes(ticket)),
    );
    const allowed = new Set(together);
    return fitting.filter((ticket) => allowed.has(ticket));
  }

  /** A quick test by pairs, which most tickets fail. */
  #suitsThoseIn(lineup: Lineup, ticket: Candidate, match: RunningMatch): boolean {
    if (this.#placed.has(ticket) || ticket.players.some((player) => match.barred.has(player))) return false;
    return this.#rulebook.rules.every(
      ({ pair, changesAt }) =>
        !pair || changesAt?.length || lineup.teams.every((team) => team.every((other) => pair(ticket, other, lineup))),
    );
  }

  /** The lineup with a ticket on each team that has room for it, the emptiest and then the fairest first. */
  #choices(lineup: Lineup, ticket: Candidate, match: RunningMatch): Lineup[] {
    const { teams, queue } = this.#rulebook;
    const running = { ...lineup.running!, newcomers: [...lineup.running!.newcomers, ticket] };
    const waits = [match.waited, waitedBy(running.newcomers, this.#now, queue.waitOf)];
    const waited = queue.waitOf === "newest" ? Math.min(...waits) : Math.max(...waits);
    return lineup.teams
      .map((tickets, team) => ({ team, tickets, open: teams[team]!.size - playerCount(tickets) }))
      .filter(({ open }) => open >= ticket.size)
      .map(({ team, tickets, open }) => ({ open, teams: lineup.teams.with(team, [...tickets, ticket]) }))
      .sort((a, b) => b.open - a.open || teamGap(a.teams) - teamGap(b.teams))
      .map((choice) => ({ teams: choice.teams, now: this.#now, waited, running, meter: this.#meter }));
  }

  /** The first few of `tickets` that are allowed together, though none is alone. */
  #withSeveral(before: Lineup, start: Lineup, tickets: Candidate[], match: RunningMatch): Lineup | undefined {
    const { rules } = this.#rulebook;
    const until = this.#meter.steps + BUDGET.match;
    let triesLeft = TOGETHER.lineups;
    const extend = (lineup: Lineup, from: number): Lineup | undefined => {
      for (let index = from; index < tickets.length; index++) {
        for (const after of this.#choices(lineup, tickets[index]!, match)) {
          if (--triesLeft < 0 || this.#meter.steps > until) return undefined;
          if (!brokenByChange(start, after, rules) && !brokenByChange(before, after, rules)) return after;
          const isDeadEnd = rules.some((rule) => !rule.canBeMended && !rule.check(after));
          const further = isDeadEnd ? undefined : extend(after, index + 1);
          if (further) return further;
        }
      }
      return undefined;
    };
    return extend(start, 0);
  }
}

/** The match as it stands. */
export const lineupOf = ({ teams, waited, region, choices }: RunningMatch, now: number): Lineup => ({
  teams,
  now,
  waited,
  running: { region, choices, newcomers: [] },
});
