import { waitedMs } from "../candidate.ts";
import type { SortedPool } from "../index/sorted-pool.ts";
import type { Rulebook } from "../rulebook.ts";
import { stageOf } from "../schedule.ts";
import type { Arranger } from "./arranger.ts";
import type { Meter } from "./budget.ts";
import type { Follower } from "./group.ts";
import { Seating } from "./seating.ts";

/** Where a match goes by its newest ticket's wait, a search keeps to tickets that have reached the limits it is using. */
function longEnoughWaits({ tickets, now }: SortedPool, { changesAt }: Rulebook): Follower {
  const stageFor = (ticket: (typeof tickets)[number]): number => stageOf(changesAt, waitedMs(ticket, now) / 1000);
  let wanted = 0;
  return {
    classOf: stageFor,
    tracker: {
      start({ waited }) {
        wanted = stageOf(changesAt, waited);
      },
      push: (row) => stageFor(tickets[row]!) >= wanted,
      pop() {},
    },
  };
}

/** All that follows a group as it grows in this pool: the rules' own trackers, and last the test of each team. */
export function followersOf(pool: SortedPool, rulebook: Rulebook, arranger: Arranger, meter: Meter) {
  const { rules, queue, teams, changesAt } = rulebook;
  const followers = rules.flatMap(({ tracker: trackerFor, classOf }): Follower[] => {
    const tracker = trackerFor?.(pool);
    return tracker ? [{ tracker, classOf }] : [];
  });
  if (queue.waitOf === "newest" && changesAt.length > 0) followers.unshift(longEnoughWaits(pool, rulebook));
  const testsTeams = rules.some(({ fitsTeam }) => fitsTeam);
  const seating = testsTeams ? new Seating(pool, teams, (goal) => arranger.teamTest(goal), meter) : undefined;
  if (seating) followers.push({ tracker: seating });
  return { followers, seating };
}
