// Each rule's tracker, driven as the search drives it.
import { waitedBy } from "../../../functions/matching/lineup.ts";
import { sum } from "../checker/arithmetic.ts";
import { sizesIn } from "../checker/sizes.ts";
import { matchesIn } from "../checker.ts";
import { NOW, shown } from "./table.ts";

const MOST_MATCHES = 6;

/** A rule's tracker over a pool, with the count of free tickets kept as the search keeps it. */
function follow(rule, tickets) {
  const sizes = Uint8Array.from(tickets, ({ size }) => size);
  const freeBySize = new Int32Array(201);
  for (const size of sizes) freeBySize[size]++;
  const tracker = rule.tracker({
    tickets,
    now: NOW,
    longestWait: waitedBy(tickets, NOW),
    sizes,
    freeBySize,
    hasAvoiders: true,
  });
  return (
    tracker && {
      shortage: tracker.shortage?.(),
      start: (goal) => tracker.start?.(goal),
      push(row) {
        freeBySize[sizes[row]]--;
        const isIn = tracker.push(row);
        if (!isIn) freeBySize[sizes[row]]++;
        return isIn;
      },
      pop(row) {
        tracker.pop(row);
        freeBySize[sizes[row]]++;
      },
    }
  );
}

/** Adds a legal match's rows in turn. Before each, it offers every other row: none refused may be of a class still to come. */
function faultInGathering(rule, tracker, rows, tickets, seen) {
  const classOf = (row) => (rule.classOf ? rule.classOf(tickets[row], NOW) : row);
  for (const [index, row] of rows.entries()) {
    for (const other of tickets.keys().filter((each) => !rows.includes(each))) {
      if (tracker.push(other)) tracker.pop(other);
      else if (rows.slice(index).some((later) => classOf(later) === classOf(other)))
        return `The classOf of ${rule.name} shuts out one who fits: with ${tickets[other].id}`;
      else seen(rule.name.split(" ")[0]);
    }
    if (!tracker.push(row)) return `The tracker of ${rule.name} refuses one who fits: ${tickets[row].id}`;
  }
  for (const row of rows.toReversed()) tracker.pop(row);
}

export function faultInTrackers(table, seen = () => {}) {
  const { pool, queue, rulebook } = table;
  const tickets = pool.map(table.candidateOf);
  const matches = [...matchesIn(pool, queue).take(MOST_MATCHES)];
  for (const rule of rulebook.rules) {
    const tracker = rule.tracker && follow(rule, tickets);
    for (const teams of tracker ? matches : []) {
      const { waited } = table.lineupOf(teams);
      const shape = Object.values(rulebook.shapes.at(waited)).find((each) => each?.allows(sizesIn(teams)));
      tracker.start({ shape, waited, now: NOW, meter: { steps: 0 } });
      const rows = teams.flat().map((ticket) => pool.indexOf(ticket));
      const { shortage } = tracker;
      if (shortage && sum(rows.map((row) => shortage.provides(row))) < shortage.neededFor(shape))
        return `The shortage of ${rule.name} asks for more than a match needs: ${shown(teams)}`;
      if (shortage) seen("shortage");
      const fault = faultInGathering(rule, tracker, rows, tickets, seen);
      if (fault) return `${fault}, in ${shown(teams)}`;
    }
  }
}
