import type { Candidate } from "../../candidate.ts";
import type { CountedPool, Tracker } from "../../rule.ts";
import type { Shape } from "../../shapes.ts";

/** A smaller pool is walked faster than a team is filled from a list. */
const LISTED_FROM = 64;

/** The tickets that have one value, and how many of their players are in the group. */
interface Holders {
  rows: number[];
  /** For each number of places, the rows that fit in so many. Each is made on first use. */
  fitting: number[][];
  players: number;
  seated: number;
}

const noHolders = (): Holders => ({ rows: [], fitting: [], players: 0, seated: 0 });

/**
 * For a value on each team, as with clan against clan. It lets in no more values than there are teams for, and none that
 * has too few players in the pool to make up its teams. A team that is begun is finished from its value's own tickets.
 */
export function teamValuesTracker(
  { tickets, sizes, freeBySize }: CountedPool,
  valueIn: (ticket: Candidate) => string,
  wildcard: string,
): Tracker {
  const byValue = new Map<string, Holders>([[wildcard, noHolders()]]);
  const holdersOf = tickets.map((ticket, row) => {
    const holders = byValue.get(valueIn(ticket)) ?? noHolders();
    byValue.set(valueIn(ticket), holders);
    holders.rows.push(row);
    holders.players += ticket.size;
    return holders;
  });
  const anyone = byValue.get(wildcard)!;
  const largestParty = freeBySize.findLastIndex((count) => count > 0);
  const members: Holders[] = [];
  let shape: Shape | undefined;
  let largest = 1;
  let smallest = 0;
  let teamsInUse = 0;

  const teamsFor = (holders: Holders): number => (holders === anyone ? 0 : Math.ceil(holders.seated / largest));

  function count(holders: Holders, change: number): void {
    teamsInUse -= teamsFor(holders);
    holders.seated += change;
    teamsInUse += teamsFor(holders);
  }

  const pop = (row: number): void => count(members.pop()!, -sizes[row]!);

  return {
    start(goal) {
      if (shape === goal.shape) return;
      shape = goal.shape;
      largest = Math.max(...shape.room);
      smallest = Math.min(...shape.needs);
    },
    push(row) {
      const holders = holdersOf[row]!;
      members.push(holders);
      count(holders, sizes[row]!);
      if (teamsInUse <= shape!.room.length && holders.players + anyone.players >= teamsFor(holders) * smallest)
        return true;
      pop(row);
      return false;
    },
    pop,
    neededNext() {
      if (smallest < largest || anyone.players > 0 || tickets.length < LISTED_FROM) return undefined;
      const begun = members.findLast(({ seated }) => seated % largest !== 0);
      if (!begun) return undefined;
      const places = Math.min(largestParty, largest - (begun.seated % largest));
      begun.fitting[places] ??= begun.rows.filter((row) => sizes[row]! <= places);
      return begun.fitting[places];
    },
  };
}
