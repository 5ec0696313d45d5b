// Whether parties fit whole into teams, judging by counts alone. `counts[3]` is always a number of trios.

/** A question that takes more steps than this is answered yes, and left to the search to find out. */
const MOST_STEPS = 10_000;

/** A large arbitrary number for each thing counted, so that a sum of them names a set of counts. */
export const FINGERPRINTS = Array.from({ length: 1024 }, (_, index) =>
  Math.floor((Math.sqrt(index + 0.1) % 1) * 2 ** 42),
);
const TEAM_FINGERPRINTS = 256;

/** Whether some of these parties have exactly so many players. Each bit of `sums` is a number that they can make. */
function addUpTo(players: number, counts: readonly number[]): boolean {
  let sums = 1n;
  for (let size = 1; size < counts.length; size++)
    for (let left = Math.min(counts[size]!, Math.floor(players / size)); left > 0; left--) sums |= sums << BigInt(size);
  return ((sums >> BigInt(players)) & 1n) === 1n;
}

/**
 * Whether teams of these sizes can be filled exactly, by all the parties counted in `seated` and any of those in
 * `spare`. Three trios do not fit two teams of five, and one trio fits a team of four only if a lone player is spare.
 * `seated` has a count for each size up to the largest that there is.
 */
export function canFill(teamSizes: readonly number[], seated: readonly number[], spare: ArrayLike<number>): boolean {
  const largestTeam = Math.max(...teamSizes);
  const must = seated.slice();
  const may = must.map((_, size) => spare[size] ?? 0);
  const emptyTeams = new Array<number>(largestTeam + 1).fill(0);
  for (const size of teamSizes) emptyTeams[size]!++;
  /** The places that the parties in `must` leave for those in `may`. */
  let slack = must.reduce(
    (left, count, size) => left - size * count,
    teamSizes.reduce((sum, size) => sum + size, 0),
  );
  let state = 0;
  let steps = 0;
  const deadEnds = new Set<number>();

  /** Puts a party in the team that has `room`, and fills the rest of it with parties of up to `nextAtMost`. */
  function put(size: number, room: number, nextAtMost: number): boolean {
    const source = must[size]! > 0 ? must : may;
    const used = source === may ? size : 0;
    if (source[size] === 0 || used > slack) return false;
    if (++steps > MOST_STEPS) return true;
    source[size]!--;
    slack -= used;
    state += FINGERPRINTS[size]!;
    const filled = size === room ? fillNextTeam() : fillTeam(room - size, nextAtMost);
    source[size]!++;
    slack += used;
    state -= FINGERPRINTS[size]!;
    return filled;
  }

  function fillTeam(room: number, atMost: number): boolean {
    for (let size = Math.min(room, atMost, must.length - 1); size > 0; size--) if (put(size, room, size)) return true;
    return false;
  }

  /** The largest party that must be seated has to go somewhere, so each team begins with it. */
  function fillNextTeam(): boolean {
    const party = must.findLastIndex((count) => count > 0);
    if (party < 0 && slack === 0) return true;
    if (deadEnds.has(state)) return false;
    for (let room = largestTeam; room >= Math.max(1, party); room--) {
      if (emptyTeams[room] === 0) continue;
      emptyTeams[room]!--;
      state += FINGERPRINTS[TEAM_FINGERPRINTS + room]!;
      const filled = party < 0 ? fillTeam(room, room) : put(party, room, room);
      emptyTeams[room]!++;
      state -= FINGERPRINTS[TEAM_FINGERPRINTS + room]!;
      if (filled) return true;
      if (party < 0) break;
    }
    deadEnds.add(state);
    return false;
  }

  return slack >= 0 && (teamSizes.length === 1 ? addUpTo(slack, may) : fillNextTeam());
}
