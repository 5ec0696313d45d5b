import { gap, sum } from "./arithmetic.ts";
import { limitAt } from "./schedules.ts";

export const sizesIn = (teams) => teams.map((team) => sum(team.map(({ players }) => players.length)));

const greatest = (limit) => (typeof limit === "object" ? Math.max(...Object.values(limit)) : limit);
const known = new WeakMap();

/** Each team of a match, with the entry of `teams` that it is a copy of, and the most that it ever holds. */
export function teamsOf(queue) {
  if (known.has(queue)) return known.get(queue);
  const entries = queue.teams ?? [
    { size: queue.teamSize ?? queue.maxPlayers, count: queue.teamCount, roles: queue.roles },
  ];
  const teams = entries.flatMap((entry) =>
    Array.from({ length: greatest(entry.count ?? 1) }, (_, copy) => ({ entry, copy, room: greatest(entry.size) })),
  );
  known.set(queue, teams);
  return teams;
}

const valuesOf = (limit) => (typeof limit === "object" ? Object.values(limit).map((value) => value ?? 0) : [limit]);
const smallest = (...limits) => Math.min(...limits.filter((limit) => limit !== undefined).flatMap(valuesOf));

/** How many must join an empty team of a running match together. Anyone may join one that the match needs. */
export const fewestToOpen = ({ entry: { size, minSize, count = 1, minCount } }) =>
  smallest(count, minCount) < greatest(count) ? smallest(size, minSize) : 1;

const mayBeShort = ({ partialAfterSeconds }, waited) => waited >= (partialAfterSeconds || Infinity);

/** What an entry of `teams` asks for after some wait. */
export function askedOf(entry, queue, waited) {
  const least = (limit, most) => {
    const value = typeof limit === "number" && !mayBeShort(queue, waited) ? undefined : limitAt(limit, waited);
    return value === null ? 0 : Math.min(value ?? most, most);
  };
  const [size, count] = [limitAt(entry.size, waited), limitAt(entry.count ?? 1, waited)];
  return { size, count, minSize: least(entry.minSize, size), minCount: least(entry.minCount, count) };
}

function fitsEntry(entry, sizes, queue, waited) {
  const { size, count, minSize, minCount } = askedOf(entry, queue, waited);
  const inUse = sizes.filter((players, team) => players > 0 && teamsOf(queue)[team].entry === entry);
  if (inUse.some((players) => players < minSize || players > size)) return false;
  return inUse.length <= count && (minSize === 0 || inUse.length >= minCount);
}

/** "full", "short", or the shorthand's last resort, "uneven". Undefined if teams of these sizes are no match. */
export function tierOf(sizes, queue, waited) {
  const teams = teamsOf(queue);
  if (sizes.length !== teams.length || sum(sizes) === 0) return undefined;
  if (sizes.some((size, team) => size > teams[team].room)) return undefined;
  const isFull = sizes.every((size, team) => size === teams[team].room);
  if (queue.teams) {
    if (!queue.teams.every((entry) => fitsEntry(entry, sizes, queue, waited))) return undefined;
    return isFull ? "full" : "short";
  }
  if (isFull) return "full";
  if (!mayBeShort(queue, waited) || sum(sizes) < queue.minPlayers) return undefined;
  if (gap(sizes) <= 1) return "short";
  const inUse = sizes.filter((size) => size > 0);
  return queue.minPlayers === 1 || (inUse.length >= 2 && gap(inUse) <= 1) ? "uneven" : undefined;
}
