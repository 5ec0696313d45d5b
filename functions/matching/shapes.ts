// The sizes that a match may have, and that its teams should have, after some wait.
import { sum } from "../basics/arithmetic.ts";
import { merged, stageOf } from "./schedule.ts";
import { kindsOf, type Sizes, type Team, type TeamSettings } from "./team-list.ts";

/** How many players to deal to each team. */
export interface Layout {
  least: number[];
  most: number[];
  /** The teams that may have nobody, in spite of `least`. Where this is given, teams are filled one by one. */
  mayBeEmpty?: boolean[];
}

/** One way in which a match may be sized. */
export interface Shape {
  fewest: number;
  most: number;
  /** Whether every place that the queue ever has is taken. */
  isFull: boolean;
  /** For each team, the players that it cannot do without, and those that it has room for. */
  needs: number[];
  room: number[];
  allows(sizes: number[]): boolean;
  /** The layouts for so many players, best first. */
  layouts(players: number): Layout[];
}

/** The shapes that a tick tries, in this order. `uneven` is the shorthand's last resort, for awkward parties. */
export type Tier = "full" | "short" | "uneven";
type Shapes = Partial<Record<Tier, Shape>>;

const exactly = (sizes: number[]): Layout => ({ least: sizes, most: sizes });
const areEven = (sizes: number[]): boolean => Math.max(...sizes) - Math.min(...sizes) <= 1;

function fullShape(room: number[]): Shape {
  const players = sum(room);
  const layouts = [exactly(room)];
  const allows = (sizes: number[]): boolean => sizes.every((size, team) => size === room[team]);
  return { fewest: players, most: players, isFull: true, needs: room, room, allows, layouts: () => layouts };
}

/** Layouts that stray ever further from `target`, one player at a time. */
function straying(target: number[], needs: number[], room: number[]): Layout[] {
  const widest = Math.max(...target.map((size, team) => Math.max(size - needs[team]!, room[team]! - size)));
  return Array.from({ length: widest + 1 }, (_, slack) => ({
    least: target.map((size, team) => Math.max(needs[team]!, size - slack)),
    most: target.map((size, team) => Math.min(room[team]!, size + slack)),
  }));
}

function shorthandShapes({ minPlayers, maxPlayers }: Sizes, room: number[]): Shapes {
  const spreadOver = (inUse: number, players: number): number[] =>
    room.map((_, team) => (team < inUse ? Math.floor((players + inUse - 1 - team) / inUse) : 0));
  const fits = (sizes: number[]): boolean => sum(sizes) >= minPlayers && sizes.every((size) => size <= room[0]!);
  const base = { fewest: minPlayers, most: maxPlayers, isFull: false, room };
  const none = room.map(() => 0);
  const short: Shape = {
    ...base,
    needs: room.map(() => Math.floor(minPlayers / room.length)),
    allows: (sizes) => fits(sizes) && areEven(sizes),
    layouts: (players) => [exactly(spreadOver(room.length, players))],
  };
  const uneven: Shape = {
    ...base,
    needs: none,
    allows(sizes) {
      const inUse = sizes.filter((size) => size > 0);
      return fits(sizes) && (minPlayers === 1 || (inUse.length >= 2 && areEven(inUse)));
    },
    layouts(players) {
      if (minPlayers === 1) return straying(spreadOver(room.length, players), none, room);
      const counts = room.map((_, team) => room.length - team).filter((inUse) => inUse >= 2 && inUse <= players);
      return counts
        .map((inUse) => spreadOver(inUse, players))
        .filter(fits)
        .map(exactly);
    },
  };
  return room.length > 1 ? { short, uneven } : { short };
}

/** The short shape of a queue with `teams`. */
function listedShape(teams: Team[], waited: number): Shape {
  const limits = kindsOf(teams).flatMap((kind) => {
    const size = kind.size.at(waited);
    const count = kind.count.at(waited);
    const minSize = Math.min(size, kind.minSize.at(waited));
    const minCount = Math.min(count, kind.minCount.at(waited));
    const copies = teams.flatMap((team, index) => (team.kind === kind ? [index] : []));
    const oneByOne = minCount < count;
    return copies.map((_, copy) => ({
      copies,
      minSize,
      minCount,
      oneByOne,
      room: copy < count ? size : 0,
      needs: copy < minCount ? minSize : 0,
    }));
  });
  const needs = limits.map((each) => each.needs);
  const room = limits.map((each) => each.room);

  /** Each further player goes to the team with most room, of those that are spread evenly or are next to be filled. */
  function targetFor(players: number): number[] {
    const target = [...needs];
    const isOpen = (team: number): boolean => {
      const { oneByOne, copies } = limits[team]!;
      return target[team]! < room[team]! && (!oneByOne || team === copies.find((copy) => target[copy]! < room[copy]!));
    };
    for (let left = players - sum(needs); left > 0; left--) {
      const open = [...room.keys()].filter(isOpen);
      target[open.reduce((best, team) => (room[team]! - target[team]! > room[best]! - target[best]! ? team : best))]!++;
    }
    return target;
  }

  const allows = (sizes: number[]): boolean =>
    sum(sizes) > 0 &&
    limits.every(({ copies, minSize, minCount }, team) => {
      if (sizes[team]! > room[team]! || (sizes[team]! > 0 && sizes[team]! < minSize)) return false;
      return team !== copies[0] || copies.filter((copy) => sizes[copy]! >= minSize).length >= minCount;
    });

  function layoutsFor(players: number): Layout[] {
    const target = targetFor(players);
    if (!limits.some(({ oneByOne }) => oneByOne)) return straying(target, needs, room);
    const loose: Layout = {
      least: limits.map(({ minSize }) => minSize),
      most: room,
      mayBeEmpty: needs.map((need) => need === 0),
    };
    return allows(target) ? [exactly(target), loose] : [loose];
  }

  const known: Layout[][] = [];
  const layouts = (players: number): Layout[] => {
    known[players] ??= layoutsFor(players);
    return known[players];
  };
  return { fewest: Math.max(1, sum(needs)), most: sum(room), isFull: false, needs, room, allows, layouts };
}

export class ShapeSchedule {
  /** The seconds of waiting at which the shapes change. Infinity stands for a short match that is asked for. */
  readonly changesAt: number[];
  readonly full: Shape;
  readonly #stages: Shapes[];

  constructor(queue: TeamSettings & Sizes, teams: Team[]) {
    const room = teams.map(({ size }) => size);
    const full = fullShape(room);
    this.full = full;
    if (queue.teams) {
      const schedules = kindsOf(teams).flatMap(({ size, minSize, count, minCount }) => [
        size,
        minSize,
        count,
        minCount,
      ]);
      this.changesAt = merged(schedules.map(({ changesAt }) => changesAt));
      this.#stages = [0, ...this.changesAt].map((waited) => {
        const short = listedShape(teams, waited);
        return {
          full: short.most === full.most ? full : undefined,
          short: short.fewest < full.most ? short : undefined,
        };
      });
    } else {
      this.changesAt = queue.minPlayers < queue.maxPlayers ? [queue.partialAfterSeconds || Infinity] : [];
      this.#stages = [{ full }, { full, ...shorthandShapes(queue, room) }];
    }
  }

  at(waited: number): Shapes {
    return this.#stages[stageOf(this.changesAt, waited)]!;
  }

  /** Whether any wait, or being asked, allows a shape of this tier. */
  has(tier: Tier): boolean {
    return [0, ...this.changesAt].some((waited) => this.at(waited)[tier]);
  }
}
