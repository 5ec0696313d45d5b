// The figures for each group of tickets: by role, by team, by the parties that met, and so on.
import type { Outcome } from "./outcome.ts";
import { type Figures, figuresOf, rounded } from "./statistics.ts";

/** Tickets whose key is undefined are in no group. */
export function breakdown<Key extends string | number, Label>(
  outcomes: Outcome[],
  keyOf: (outcome: Outcome) => Key | undefined,
  labelOf: (key: Key, group: Outcome[]) => Label,
): (Label & Figures)[] {
  return [...Map.groupBy(outcomes, keyOf)]
    .filter((group): group is [Key, Outcome[]] => group[0] !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, group]) => ({ ...labelOf(key, group), ...figuresOf(group) }));
}

const matchesIn = (outcomes: Outcome[]): number => new Set(outcomes.map(({ match }) => match)).size;

/** Two modes may each have a team or a role of one name. */
function inEachMode<Row>(outcomes: Outcome[], rowsOf: (own: Outcome[]) => Row[]): ({ mode: string } & Row)[] {
  return [...Map.groupBy(outcomes, ({ mode }) => mode)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([mode, own]) => rowsOf(own).map((row) => ({ mode, ...row })));
}

export const byTeam = (outcomes: Outcome[]) =>
  inEachMode(
    outcomes.filter(({ team }) => team !== undefined),
    (own) =>
      breakdown(
        own,
        ({ team }) => team,
        (team) => ({ team }),
      ),
  );

/** Of the players who named a first choice and were given a role, the share who got it. */
export function firstChoiceRate(players: NonNullable<Outcome["roles"]>): number | null {
  const placed = players.filter(({ wanted, played }) => wanted !== null && played !== undefined);
  if (placed.length === 0) return null;
  return rounded(placed.filter(({ wanted, played }) => wanted === played).length / placed.length);
}

/** By first choice. A party is among the tickets of each role that one of its players wants. */
export const byRole = (outcomes: Outcome[]) =>
  inEachMode(
    outcomes.filter(({ roles, status }) => roles && status !== "refused"),
    (own) => {
      const everyone = own.flatMap(({ roles }) => roles ?? []);
      return [...Map.groupBy(everyone, ({ wanted }) => wanted)]
        .sort(([a], [b]) => (b === null || (a !== null && a < b) ? -1 : 1))
        .map(([role, players]) => ({
          role,
          players: players.length,
          first_choice_rate: firstChoiceRate(players),
          ...figuresOf(own.filter(({ roles }) => roles?.some(({ wanted }) => wanted === role))),
        }));
    },
  );

/** Greater than any party, so that a pair of sizes can be one number that sorts as the pair does. */
const RADIX = 1000;

export function byPartyMatchup(outcomes: Outcome[]) {
  if (outcomes.every(({ size }) => size === 1)) return [];
  return breakdown(
    outcomes,
    ({ match }) => match?.parties && match.parties[0] * RADIX + match.parties[1],
    (key, group) => ({ party: Math.floor(key / RADIX), against: key % RADIX, matches: matchesIn(group) }),
  );
}

export const byMatchRegion = (outcomes: Outcome[]) =>
  breakdown(
    outcomes,
    ({ match }) => match?.region,
    (region, group) => ({ region, matches: matchesIn(group) }),
  );
