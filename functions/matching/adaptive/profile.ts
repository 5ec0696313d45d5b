// What the adaptive strategy knows of a ticket, and what a match of such tickets costs its players.
import type { Member } from "../../model/ticket.ts";
import { checksumOf } from "../checksums.ts";
import type { Worth } from "./worth.ts";

/** A region, by a short checksum of its name, and how much farther it is than the ticket's nearest. */
export type Detour = [region: number, extraMs: number];

/** It names nobody, and is small enough to store by the hundred. */
export interface Profile {
  skill: number;
  size: number;
  /** Nearest first. Empty for a ticket without latencies, which any region suits. */
  detours: readonly Detour[];
}

const MOST_REGIONS = 6;
const REGION_CHECKSUMS = 2 ** 16;
/** A region that a ticket does not list is taken to be this much farther than its farthest. */
const UNLISTED_MS = 100;
const NONE: readonly Detour[] = [];

export const checksumOfRegion = (name: string): number => checksumOf(name) % REGION_CHECKSUMS;

/** Each is the mean over the party's players, for the regions that all of those with latencies measured. */
export function detoursOf(latencies: Member["latencies"][]): readonly Detour[] {
  const measured = latencies.filter((each) => each && Object.keys(each).length > 0) as Record<string, number>[];
  if (measured.length === 0) return NONE;
  const means = Object.keys(measured[0]!)
    .filter((region) => measured.every((each) => Object.hasOwn(each, region)))
    .map((region) => ({ region, ms: measured.reduce((sum, each) => sum + each[region]!, 0) / latencies.length }))
    .sort((a, b) => a.ms - b.ms)
    .slice(0, MOST_REGIONS);
  return means.map(({ region, ms }) => [checksumOfRegion(region), Math.round(ms - means[0]!.ms)]);
}

export function extraMsTo(region: number, { detours }: Profile): number {
  for (const detour of detours) if (detour[0] === region) return detour[1];
  return detours.length === 0 ? 0 : detours.at(-1)![1] + UNLISTED_MS;
}

/** The ping that these players would have in their best region, beyond what each would have in their own, in all. */
function totalExtraMs(profiles: readonly Profile[]): number {
  let least = Infinity;
  for (const [region] of profiles.find(({ detours }) => detours.length > 0)?.detours ?? NONE) {
    let total = 0;
    for (const profile of profiles) total += profile.size * extraMsTo(region, profile);
    least = Math.min(least, total);
  }
  return least === Infinity ? 0 : least;
}

/** The seconds that it costs each of two players to meet. */
export function distanceBetween(a: Profile, b: Profile, worth: Worth): number {
  let extraMs = a.detours.length > 0 && b.detours.length > 0 ? Infinity : 0;
  for (let index = 0; index < a.detours.length && a.detours[index]![1] < extraMs; index++)
    extraMs = Math.min(extraMs, a.detours[index]![1] + extraMsTo(a.detours[index]![0], b));
  return Math.abs(a.skill - b.skill) / worth.skill + extraMs / 2 / worth.latencyMs;
}

/** The seconds that a match's spread of skill, gap between teams and extra ping cost all its players together. */
export function costOf(profiles: readonly Profile[], teamGap: number, worth: Worth): number {
  let lowest = Infinity;
  let highest = -Infinity;
  let players = 0;
  for (const { skill, size } of profiles) {
    lowest = Math.min(lowest, skill);
    highest = Math.max(highest, skill);
    players += size;
  }
  return (players * (highest - lowest + teamGap)) / worth.skill + totalExtraMs(profiles) / worth.latencyMs;
}

export type StoredProfile = [skill: number, size: number, ...detours: Detour[]];

export const storedProfile = ({ skill, size, detours }: Profile): StoredProfile => [skill, size, ...detours];

export const restoredProfile = ([skill, size, ...detours]: StoredProfile): Profile => ({ skill, size, detours });
