// Whom each player last played against, for `noRematch`. See features/players/opponents.ts.
import type { Matchable } from "../matching/candidate.ts";
import type { Lineup } from "../matching/lineup.ts";
import type { Rulebook } from "../matching/rulebook.ts";
import { REMATCH_MS } from "../matching/rules/no-rematch.ts";

export const needsOpponents = ({ rules }: Rulebook): boolean => rules.some((rule) => rule.needsOpponents);

/** Play is not simulated, so a player is taken to stay in a match until they queue again, or `maxMatchSeconds` pass. */
export class LastMatches {
  readonly #of = new Map<string, { teams: string[][]; leftAt: number }>();

  add(lineup: Lineup, { queue }: Rulebook): void {
    const teams = lineup.teams.map((tickets) => tickets.flatMap(({ players }) => players));
    const leftAt = lineup.now + queue.maxMatchSeconds * 1000;
    for (const player of teams.flat()) this.#of.set(player, { teams, leftAt });
  }

  /** To be asked of each ticket as it arrives. */
  opponentsOf({ members, queuedAt }: Matchable): Matchable["opponents"] {
    const opponents = members.flatMap(({ id }) => {
      const last = this.#of.get(id);
      if (!last) return [];
      last.leftAt = Math.min(last.leftAt, queuedAt);
      // Without teams, everyone else is an opponent.
      const others = last.teams.filter((team) => last.teams.length === 1 || !team.includes(id));
      return { players: others.flat().filter((player) => player !== id), until: last.leftAt + REMATCH_MS };
    });
    return opponents.length > 0 ? opponents : undefined;
  }
}
