import type { CountedPool, Shortage, Tracker } from "../../rule.ts";
import type { Shape } from "../../shapes.ts";
import { canFill, FINGERPRINTS } from "./packing.ts";

/** A short match may leave places open, which comes to filling them with lone players. */
const ONLY_LONE_PLAYERS = [0, Infinity];
const SPARE_FINGERPRINTS = 512;

/** What `canFill` has said, by the fingerprint of the question. Each tick asks much the same as the last. */
export type Answers = Map<Shape, Map<number, boolean>>;
const MOST_ANSWERS = 20_000;

/** A count of nought for each size of party up to the pool's largest. */
const noParties = ({ freeBySize }: CountedPool): number[] =>
  new Array<number>(freeBySize.findLastIndex((count) => count > 0) + 1).fill(0);

/** If most tickets are of sizes that cannot fill a match alone, such as trios in teams of four, the rest are short. */
function shortageIn(pool: CountedPool, room: number[]): Shortage | undefined {
  const { sizes, freeBySize } = pool;
  const [none, surplus] = [noParties(pool), noParties(pool)];
  const present = [...surplus.keys()].filter((size) => freeBySize[size]! > 0);
  for (const size of present.sort((a, b) => freeBySize[b]! - freeBySize[a]!)) {
    if (!canFill(room, none, surplus.with(size, freeBySize[size]!))) surplus[size] = freeBySize[size]!;
  }
  const others = sizes.length - surplus.reduce((sum, count) => sum + count);
  if (others >= sizes.length / 2) return undefined;
  return {
    supply: others,
    provides: (row) => (surplus[sizes[row]!] ? 0 : 1),
    neededFor: ({ isFull }) => (isFull ? 1 : 0),
    isRationed: false,
  };
}

/** Admits a party only if the group then still fits its teams, and the pool has the parties to complete them. */
export function packingTracker(pool: CountedPool, fullRoom: number[], answersByShape: Answers): Tracker {
  const { sizes, freeBySize } = pool;
  const largestTeam = Math.max(...fullRoom);
  const seated = noParties(pool);
  let answers = new Map<number, boolean>();
  let shape: Shape;
  let teamsNeeded = 0;
  let tickets = 0;
  let players = 0;

  function fits(spare: ArrayLike<number>, open: number): boolean {
    const isEndless = spare === ONLY_LONE_PLAYERS;
    let question = isEndless ? 0 : seated[1]! * FINGERPRINTS[1]! + 0.5;
    for (let size = 1; size < seated.length; size++) {
      if (size > 1) question += seated[size]! * FINGERPRINTS[size]!;
      if (!isEndless) question += Math.min(spare[size]!, open) * FINGERPRINTS[SPARE_FINGERPRINTS + size]!;
    }
    const answer = answers.get(question) ?? canFill(shape.room.filter(Boolean), seated, spare);
    answers.set(question, answer);
    return answer;
  }

  /** A quick yes, where duos would fill the places that lone players cannot. */
  function fitsWithDuos(open: number): boolean {
    const duos = Math.ceil((open - freeBySize[1]!) / 2);
    if (duos > freeBySize[2]! || 2 * duos > open) return false;
    seated[2]! += duos;
    const answer = fits(ONLY_LONE_PLAYERS, open);
    seated[2]! -= duos;
    return answer;
  }

  const freeTickets = (): number => seated.reduce((sum, _, size) => sum + freeBySize[size]!, 0);

  function canComplete(newcomer: number): boolean {
    const open = shape.most - players;
    // Each team that is needed takes a ticket of its own.
    if (open < 0 || (!shape.isFull && tickets < teamsNeeded && teamsNeeded - tickets > Math.min(open, freeTickets())))
      return false;
    if (shape.isFull && freeBySize[1]! < open) return fitsWithDuos(open) || fits(freeBySize, open);
    // Lone players fit wherever there is room, and one team holds any parties.
    return newcomer === 1 || shape.room.length === 1 || fits(ONLY_LONE_PLAYERS, open);
  }

  function count(size: number, change: number): void {
    seated[size]! += change;
    tickets += change;
    players += change * size;
  }

  return {
    start(goal) {
      if (shape === goal.shape) return;
      shape = goal.shape;
      teamsNeeded = shape.needs.filter(Boolean).length;
      answers = answersByShape.get(shape) ?? new Map();
      if (answers.size > MOST_ANSWERS) answers.clear();
      answersByShape.set(shape, answers);
    },
    push(row) {
      const size = sizes[row]!;
      if (size > largestTeam) return false;
      count(size, 1);
      if (canComplete(size)) return true;
      count(size, -1);
      return false;
    },
    pop: (row) => count(sizes[row]!, -1),
    shortage: () => shortageIn(pool, fullRoom),
  };
}
