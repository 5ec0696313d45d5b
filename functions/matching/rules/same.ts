// All have one value, such as one build of the game. Having none is a value like any other.
import type { Candidate } from "../candidate.ts";
import { declarationOf, isPrivate } from "../properties.ts";
import { type CountedPool, ruleType, type Tracker } from "../rule.ts";
import { propertyName } from "../setting-types.ts";
import type { Shape } from "../shapes.ts";
import { accumulated, per } from "./parts/accumulated.ts";
import { giveSample, textOf } from "./parts/values.ts";

// A value's text has "=" before it, so that these three cannot be mistaken for one.
const ANY = "any";
const NONE = "none";
const MIXED = "mixed";

const both = (a: string, b: string): string => (a === ANY || a === b ? b : b === ANY ? a : MIXED);

/**
 * For a value on each team, as with clan against clan: lets in no more values than there are teams for, and none that
 * has too few players in the pool to make up its teams.
 */
function teamsTracker({ tickets, sizes }: CountedPool, valueIn: (ticket: Candidate) => string): Tracker {
  const supply = new Map<string, number>();
  for (const ticket of tickets) supply.set(valueIn(ticket), (supply.get(valueIn(ticket)) ?? 0) + ticket.size);
  const seated = new Map<string, number>();
  let [shape, largest, smallest, teamsInUse] = [undefined as Shape | undefined, 1, 0, 0];

  function count(value: string, change: number): number {
    const before = seated.get(value) ?? 0;
    seated.set(value, before + change);
    if (value !== ANY) teamsInUse += Math.ceil((before + change) / largest) - Math.ceil(before / largest);
    return Math.ceil((before + change) / largest);
  }

  return {
    start(goal) {
      if (shape !== goal.shape)
        [shape, largest, smallest] = [goal.shape, Math.max(...goal.shape.room), Math.min(...goal.shape.needs)];
    },
    push(row) {
      const value = valueIn(tickets[row]!);
      const needed = count(value, sizes[row]!) * smallest;
      if (teamsInUse <= shape!.room.length && (value === ANY || supply.get(value)! + (supply.get(ANY) ?? 0) >= needed))
        return true;
      count(value, -sizes[row]!);
      return false;
    },
    pop: (row) => void count(valueIn(tickets[row]!), -sizes[row]!),
  };
}

export const same = ruleType(
  "same",
  "All have one value.",
  { property: propertyName, per },
  ({ property, per }, setup) => {
    const wildcard = declarationOf(setup.queue.properties, property)?.any?.toString();
    const valueIn = setup.derive(({ members }) =>
      members
        .map((member) => textOf(member, property))
        .map((text) => (text === undefined ? NONE : text === wildcard ? ANY : `=${text}`))
        .reduce(both),
    );
    const add = (value: string, ticket: Candidate): string | undefined => {
      const joined = both(value, valueIn(ticket));
      return joined === MIXED ? undefined : joined;
    };
    const isForMatch = (per ?? "match") === "match";
    return {
      ...accumulated({ empty: ANY, add }, per),
      ...(per === "team" && { tracker: (pool) => teamsTracker(pool, valueIn) }),
      because: per === "team" ? `too few share a ${property} to fill each team` : `they differ in ${property}`,
      isDiscreet: isPrivate(setup.queue.properties, property),
      classOf: per === "team" ? (ticket) => `${ticket.size} ${valueIn(ticket)}` : valueIn,
      splitBy: ({ tickets }) =>
        isForMatch && (wildcard === undefined || !tickets.some((ticket) => valueIn(ticket) === ANY))
          ? (ticket) => (valueIn(ticket) === MIXED ? undefined : valueIn(ticket))
          : undefined,
      needsRegions: property === "region",
      sample: ({ properties }, random) =>
        giveSample(
          properties,
          property,
          random.weighted([
            [1, 6],
            [2, 3],
            [3, 1],
          ]),
          setup,
        ),
    };
  },
);
