// A match has as many players as its queue asks for by now, in whole parties.
import type { KeptTeam, MatchRules } from "../../model/match.ts";
import { playerCount } from "../candidate.ts";
import {
  bySize,
  type CountedPool,
  type Rule,
  ruleFromSettings,
  type Setup,
  type Shortage,
  type Tracker,
} from "../rule.ts";
import type { Shape } from "../shapes.ts";
import { leastOf, type Team } from "../team-list.ts";
import { canFill, FINGERPRINTS } from "./parts/packing.ts";

export const SIZES = "sizes";

/** A short match may leave places open, which comes to filling them with lone players. */
const ONLY_LONE_PLAYERS = [0, Infinity];
const SPARE_FINGERPRINTS = 512;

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
    matches: others,
    provides: (row) => (surplus[sizes[row]!] ? 0 : 1),
    neededFor: ({ isFull }) => (isFull ? 1 : 0),
    isRationed: false,
  };
}

/** Admits a party only if the group then still fits its teams, and the pool has the parties to complete them. */
function packingTracker(pool: CountedPool, fullRoom: number[]): Tracker {
  const { sizes, freeBySize } = pool;
  const largestTeam = Math.max(...fullRoom);
  const seated = noParties(pool);
  const answersByShape = new Map<Shape, Map<number, boolean>>();
  let answers = new Map<number, boolean>();
  let shape: Shape;
  let players = 0;

  function canComplete(newcomer: number): boolean {
    const open = shape.most - players;
    const hasFillers = !shape.isFull || freeBySize[1]! >= open;
    // Lone players fit wherever there is room, and one team holds any parties.
    if (open < 0 || (hasFillers && (newcomer === 1 || shape.room.length === 1))) return open >= 0;
    const spare = hasFillers ? ONLY_LONE_PLAYERS : freeBySize;
    let question = hasFillers ? 0 : seated[1]! * FINGERPRINTS[1]! + 0.5;
    for (let size = 1; size < seated.length; size++) {
      if (size > 1) question += seated[size]! * FINGERPRINTS[size]!;
      if (!hasFillers) question += Math.min(freeBySize[size]!, open) * FINGERPRINTS[SPARE_FINGERPRINTS + size]!;
    }
    if (!answers.has(question)) answers.set(question, canFill(shape.room.filter(Boolean), seated, spare));
    return answers.get(question)!;
  }

  function count(size: number, change: number): void {
    seated[size]! += change;
    players += change * size;
  }

  return {
    start(goal) {
      if (shape === goal.shape) return;
      shape = goal.shape;
      answers = answersByShape.get(shape) ?? new Map();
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

function sizesRule({ teams, hasTeams, shapes }: Setup): Rule {
  const room = teams.map(({ size }) => size);
  const largest = Math.max(...room);
  return {
    name: SIZES,
    cause: "no_team_fit",
    because: `their parties and yours do not fit whole into ${hasTeams ? "teams" : "a match"} of ${[...new Set(room)].join(" and ")}`,
    changesAt: shapes.changesAt,
    canBeMended: true,
    check({ teams: dealt, waited, hurried, running }) {
      const sizes = dealt.map(playerCount);
      if (sizes.length !== room.length) return false;
      if (running) return sizes.every((size, team) => size <= room[team]!);
      return Object.values(shapes.at(hurried ? Infinity : waited)).some((shape) => shape?.allows(sizes));
    },
    refusal: ({ size }) =>
      size > largest ? `party: ${size} players do not fit a ${hasTeams ? "team" : "match"} of ${largest}` : undefined,
    // Otherwise a match's wait, and so its shape, may turn out other than its search took it to be.
    isExact: shapes.changesAt.length === 0,
    classOf: bySize,
    tracker: (pool) => (pool.freeBySize[1] === pool.tickets.length ? undefined : packingTracker(pool, room)),
  };
}

export const sizes = ruleFromSettings({}, (_, setup) => {
  const late = setup.shapes.changesAt.find((at) => at > setup.queue.timeoutSeconds && at < Infinity);
  if (late) setup.warn(`a match may be smaller after ${late} s, which is past timeoutSeconds and so never comes`);
  return [sizesRule(setup)];
});

/** The teams as a match keeps them, so that a later change to the queue does not change the match. */
export const keptTeams = (teams: readonly Team[]): KeptTeam[] =>
  teams.map(({ name, size, kind }) => ({ name, size, kind: kind.name, ...leastOf(kind) }));

/**
 * Whether a match that has not begun can go on with teams of these `sizes`, once some of those it `had` have gone.
 * It must be as large as the smallest that its queue ever forms, and nobody may be left without an opponent.
 */
export function canGoOn(sizes: number[], had: number[], { minPlayers, teams }: MatchRules): boolean {
  const inUse = (counts: number[]): number => counts.filter((count) => count > 0).length;
  if (sizes.reduce((sum, size) => sum + size, 0) < minPlayers) return false;
  if (!teams) return minPlayers === 1 || inUse(sizes) >= Math.min(2, inUse(had));
  const copiesLargeEnough = ({ kind, minSize }: KeptTeam): number =>
    teams.filter((other, team) => other.kind === kind && sizes[team]! >= minSize).length;
  return teams.every(
    (own, team) => (sizes[team] === 0 || sizes[team]! >= own.minSize) && copiesLargeEnough(own) >= own.minCount,
  );
}
