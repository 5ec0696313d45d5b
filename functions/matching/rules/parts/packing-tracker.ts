import type { CountedPool, Goal, Shortage, Tracker } from "../../rule.ts";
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
  const none = noParties(pool);
  const surplus = noParties(pool);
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
export class PackingTracker implements Tracker {
  readonly #pool: CountedPool;
  readonly #fullRoom: number[];
  readonly #largestTeam: number;
  readonly #answersByShape: Answers;
  /** The group's parties, counted by size. */
  readonly #seated: number[];
  #answers = new Map<number, boolean>();
  #shape!: Shape;
  #teamsNeeded = 0;
  #tickets = 0;
  #players = 0;

  constructor(pool: CountedPool, fullRoom: number[], answersByShape: Answers) {
    this.#pool = pool;
    this.#fullRoom = fullRoom;
    this.#largestTeam = Math.max(...fullRoom);
    this.#answersByShape = answersByShape;
    this.#seated = noParties(pool);
  }

  start({ shape }: Goal): void {
    if (shape === this.#shape) return;
    this.#shape = shape;
    this.#teamsNeeded = shape.needs.filter(Boolean).length;
    this.#answers = this.#answersByShape.get(shape) ?? new Map();
    if (this.#answers.size > MOST_ANSWERS) this.#answers.clear();
    this.#answersByShape.set(shape, this.#answers);
  }

  push(row: number): boolean {
    const size = this.#pool.sizes[row]!;
    if (size > this.#largestTeam) return false;
    this.#count(size, 1);
    if (this.#canComplete(size)) return true;
    this.#count(size, -1);
    return false;
  }

  pop(row: number): void {
    this.#count(this.#pool.sizes[row]!, -1);
  }

  shortage(): Shortage | undefined {
    return shortageIn(this.#pool, this.#fullRoom);
  }

  #count(size: number, change: number): void {
    this.#seated[size]! += change;
    this.#tickets += change;
    this.#players += change * size;
  }

  #canComplete(newcomer: number): boolean {
    const { most, isFull, room } = this.#shape;
    const { freeBySize } = this.#pool;
    const open = most - this.#players;
    if (open < 0 || (!isFull && this.#lacksTickets(open))) return false;
    if (isFull && freeBySize[1]! < open) return this.#fitsWithDuos(open) || this.#fits(freeBySize, open);
    // Lone players fit wherever there is room, and one team holds any parties.
    return newcomer === 1 || room.length === 1 || this.#fits(ONLY_LONE_PLAYERS, open);
  }

  /** Each team that is needed takes a ticket of its own. */
  #lacksTickets(open: number): boolean {
    const missing = this.#teamsNeeded - this.#tickets;
    if (missing <= 0) return false;
    const free = this.#seated.reduce((sum, _, size) => sum + this.#pool.freeBySize[size]!, 0);
    return missing > Math.min(open, free);
  }

  /** A quick yes, where duos would fill the places that lone players cannot. */
  #fitsWithDuos(open: number): boolean {
    const { freeBySize } = this.#pool;
    const duos = Math.ceil((open - freeBySize[1]!) / 2);
    if (duos > freeBySize[2]! || 2 * duos > open) return false;
    this.#seated[2]! += duos;
    const answer = this.#fits(ONLY_LONE_PLAYERS, open);
    this.#seated[2]! -= duos;
    return answer;
  }

  #fits(spare: ArrayLike<number>, open: number): boolean {
    const seated = this.#seated;
    const isEndless = spare === ONLY_LONE_PLAYERS;
    let question = isEndless ? 0 : seated[1]! * FINGERPRINTS[1]! + 0.5;
    for (let size = 1; size < seated.length; size++) {
      if (size > 1) question += seated[size]! * FINGERPRINTS[size]!;
      if (!isEndless) question += Math.min(spare[size]!, open) * FINGERPRINTS[SPARE_FINGERPRINTS + size]!;
    }
    const known = this.#answers.get(question);
    if (known !== undefined) return known;
    const answer = canFill(this.#shape.room.filter(Boolean), seated, spare);
    this.#answers.set(question, answer);
    return answer;
  }
}
