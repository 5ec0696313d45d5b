import type { Candidate } from "../candidate.ts";
import { allAtOnce, groupsIn } from "../engine.ts";
import { SortedPool } from "../index/sorted-pool.ts";
import { oldestFirst, waitedBy } from "../lineup.ts";
import type { Rulebook } from "../rulebook.ts";
import { Arranger } from "../search/arranger.ts";
import { Search } from "../search/search.ts";

/** Whether a search from one ticket finds it a match among `others`. That costs far less than a whole tick. */
export function couldMatch(ticket: Candidate, others: Candidate[], rulebook: Rulebook, now: number): boolean {
  return groupsIn(oldestFirst([ticket, ...others]), rulebook, now).some((tickets) => {
    if (!tickets.includes(ticket)) return false;
    const meter = { steps: 0 };
    const longestWait = waitedBy(tickets, now);
    const pool = allAtOnce(SortedPool.of({ tickets, settled: [] }, { tickets, now, longestWait }, rulebook));
    const search = new Search(pool, rulebook, new Arranger(rulebook, meter, {}), meter);
    const anchor = pool.tickets.indexOf(ticket);
    // The match's wait may be this ticket's or another's.
    const waits =
      rulebook.changesAt.length > 0 ? [pool.waitedBy([anchor]), waitedBy(tickets, now, rulebook.queue.waitOf)] : [0];
    return [...new Set(waits)].some((waited) =>
      Object.values(rulebook.shapes.at(waited)).some((shape) => {
        const goal = shape && { shape, waited, now, meter };
        return goal && search.hasEnoughFor(anchor, goal.shape) && search.around(anchor, goal);
      }),
    );
  });
}
