import type { Candidate } from "../../candidate.ts";
import { type Checksums, checksumOf } from "../../checksums.ts";
import { lowerBound } from "../../index/sorting.ts";
import type { CountedPool, Goal, Rule, Tracker } from "../../rule.ts";

const holds = (list: Checksums, checksum: number): boolean => {
  const index = lowerBound(list, checksum);
  return index < list.length && list[index] === checksum;
};

/**
 * Keeps tickets from the players whom they avoid. A newcomer is compared with the members by checksums, and `pair` is
 * asked only where those say that one may be avoiding the other.
 */
export function avoidanceTracker(
  { tickets, sizes }: CountedPool,
  avoidedBy: (ticket: Candidate) => Checksums,
  pair: NonNullable<Rule["pair"]>,
): Tracker {
  const members: Candidate[] = [];
  const lists: Checksums[] = [];
  const players: number[] = [];
  let goal: Goal;

  function pop(row: number): void {
    members.pop();
    lists.pop();
    for (let left = tickets[row]!.players.length; left > 0; left--) players.pop();
  }

  return {
    start(next) {
      goal = next;
    },
    push(row) {
      const ticket = tickets[row]!;
      const own = avoidedBy(ticket);
      let mayClash = false;
      for (let index = 0; index < players.length && own.length > 0; index++) mayClash ||= holds(own, players[index]!);
      for (const id of ticket.players) {
        const checksum = checksumOf(id);
        for (let index = 0; index < lists.length; index++) mayClash ||= holds(lists[index]!, checksum);
        players.push(checksum);
      }
      goal.meter.steps += sizes[row]! * players.length;
      const clashes = mayClash && !members.every((member) => pair(member, ticket, goal));
      members.push(ticket);
      lists.push(own);
      if (clashes) pop(row);
      return !clashes;
    },
    pop,
  };
}
