// A large party faces another, and not a team of strangers.
import type { Candidate } from "../candidate.ts";
import { gapBetween } from "../lineup.ts";
import { bySize, type CountedPool, ruleType, type Tracker } from "../rule.ts";
import { Schedule, scheduled } from "../schedule.ts";
import { count } from "../setting-types.ts";
import { requireTeams, teamLimit } from "./parts/team-limit.ts";

const largestParty = (team: readonly Candidate[]): number =>
  team.reduce((largest, { size }) => Math.max(largest, size), 0);

/** Each team needs a party near the largest in size. This keeps room for those, while the pool has any. */
function rivalsTracker({ sizes, freeBySize }: CountedPool, limit: Schedule): Tracker {
  const seated = new Int32Array(freeBySize.length);
  const largestSoFar = [0];
  let max = 0;
  let teams = 0;
  let open = 0;

  function hasRoomForRivals(largest: number): boolean {
    let missing = teams;
    let room = open;
    for (let size = Math.max(1, largest - max); size <= largest; size++) missing -= seated[size]!;
    // The smallest that would do take least room.
    for (let size = Math.max(1, largest - max); missing > 0 && size <= room; size++) {
      const taken = Math.min(missing, freeBySize[size]!);
      missing -= taken;
      room -= taken * size;
    }
    return missing <= 0 && room >= 0;
  }

  function pop(row: number): void {
    seated[sizes[row]!]!--;
    open += sizes[row]!;
    largestSoFar.pop();
  }

  return {
    start({ shape, waited }) {
      max = limit.at(waited);
      teams = shape.needs.filter(Boolean).length;
      open = shape.most;
    },
    push(row) {
      const largest = Math.max(largestSoFar.at(-1)!, sizes[row]!);
      seated[sizes[row]!]!++;
      open -= sizes[row]!;
      largestSoFar.push(largest);
      if (largest <= max + 1 || hasRoomForRivals(largest)) return true;
      pop(row);
      return false;
    },
    pop,
  };
}

export const partyGap = ruleType(
  "partyGap",
  "The teams' largest parties differ by at most `max`.",
  { max: scheduled(count(0, 200)) },
  ({ max }, setup) => {
    requireTeams(setup);
    return {
      ...teamLimit(max, (teams) => gapBetween(teams, largestParty)),
      because: "a large party would have no other to face",
      classOf: bySize,
      tracker: (pool) => rivalsTracker(pool, new Schedule(max, Infinity)),
    };
  },
);
