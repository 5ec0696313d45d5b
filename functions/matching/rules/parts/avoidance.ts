import type { Candidate } from "../../candidate.ts";
import type { CountedPool, Tracker } from "../../rule.ts";

/**
 * Keeps tickets from the players whom they avoid. Each ticket's list of ids is turned into rows once. A counter for each
 * row then says how many members avoid it, so a newcomer is tested without a look at any member.
 */
export function avoidanceTracker(
  { tickets }: CountedPool,
  avoidedBy: (ticket: Candidate) => readonly string[],
): Tracker {
  const rowOf = new Map<string, number>();
  for (let row = 0; row < tickets.length; row++) for (const player of tickets[row]!.players) rowOf.set(player, row);
  const avoidedRows = new Array<number[] | undefined>(tickets.length);
  const timesAvoided = new Uint8Array(tickets.length);
  const isMember = new Uint8Array(tickets.length);

  function rowsAvoidedBy(row: number): number[] {
    const rows: number[] = [];
    for (const player of avoidedBy(tickets[row]!)) {
      const other = rowOf.get(player);
      if (other !== undefined && other !== row && !rows.includes(other)) rows.push(other);
    }
    return rows;
  }

  return {
    push(row) {
      if (timesAvoided[row]! > 0) return false;
      avoidedRows[row] ??= rowsAvoidedBy(row);
      const avoided = avoidedRows[row];
      for (const other of avoided) if (isMember[other]) return false;
      for (const other of avoided) timesAvoided[other]!++;
      isMember[row] = 1;
      return true;
    },
    pop(row) {
      for (const other of avoidedRows[row]!) timesAvoided[other]!--;
      isMember[row] = 0;
    },
  };
}
