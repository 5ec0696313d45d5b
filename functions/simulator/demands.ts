// What generated tickets must carry to be accepted. Compared configurations get the same tickets, so every queue counts.
import type { Rules } from "../matching/rulebook.ts";
import { MusterError, quote } from "../model/errors.ts";
import { canonicalJson } from "../model/json.ts";
import type { Shares } from "../model/random.ts";

const USUAL_PARTIES: Shares<number> = [70, 18, 6, 3, 3].map((weight, index) => [index + 1, weight]);
const USUAL_REGIONS = ["eu", "us", "asia"];

export interface Demands {
  parties: Shares<number>;
  regions: Shares<string>;
  /** Each `partitionBy` property but `region`, with its allowed values. */
  partitions: [key: string, values: string[]][];
  agreeOn: string[];
  /** A role's name for each place in a team. */
  places: string[];
  maxLatencyMs: number | undefined;
}

function refuse(message: string): never {
  throw new MusterError("invalid_request", message);
}

function partitionsOf(queues: Rules[]): Map<string, string[]> {
  const partitions = new Map<string, string[]>();
  for (const [key, allowed] of queues.flatMap(({ queue }) => Object.entries(queue.partitionBy))) {
    const shared = allowed.filter((value) => partitions.get(key)?.includes(value) ?? true);
    if (shared.length === 0)
      refuse(`The configurations share no value of partitionBy.${key}, so no ticket suits both.`);
    partitions.set(key, shared);
  }
  return partitions;
}

function partiesFor(queues: Rules[], asked: Shares<number> | undefined): Shares<number> {
  for (const { queue, teamSize } of queues) {
    const [size] = asked?.find(([each]) => each > teamSize) ?? [];
    const place = queue.teamCount ? "team" : "match";
    if (size) refuse(`--parties: ${size} players do not fit a ${place} of ${teamSize} in ${quote(queue.gameMode)}.`);
  }
  // Without teams, friends who fill most of a match would hardly queue for it.
  const largest = Math.min(...queues.map(({ teamCount, teamSize }) => (teamCount > 1 ? teamSize : teamSize / 2)));
  return asked ?? USUAL_PARTIES.filter(([size]) => size <= Math.max(1, largest));
}

/** None where the queues' roles differ: a player who lists no role plays any. */
function placesOf(queues: Rules[]): string[] {
  const [first = {}, ...others] = queues.flatMap(({ queue }) => (queue.roles ? [queue.roles] : []));
  if (others.some((roles) => canonicalJson(roles) !== canonicalJson(first))) return [];
  return Object.entries(first).flatMap(([role, count]) => new Array<string>(count).fill(role));
}

export function demandsOf(
  queues: Rules[],
  asked: { parties?: Shares<number>; regions?: Shares<string>; query?: string },
): Demands {
  const partitions = partitionsOf(queues);
  const agreeOn = [...new Set(queues.flatMap(({ queue }) => queue.agreeOn))];
  const limits = queues.flatMap(({ queue }) => queue.maxLatencyMs ?? []);
  const allowed = partitions.get("region");
  const [stranger] = asked.regions?.find(([region]) => allowed && !allowed.includes(region)) ?? [];
  if (stranger) refuse(`--regions: ${quote(stranger)} is not one of the queue's ${allowed?.map(quote).join(", ")}.`);
  const needsRegions = limits.length > 0 || agreeOn.includes("region") || asked.query?.includes("{region}");
  return {
    parties: partiesFor(queues, asked.parties),
    regions: asked.regions ?? (allowed ?? (needsRegions ? USUAL_REGIONS : [])).map((region) => [region, 1]),
    partitions: [...partitions].filter(([key]) => key !== "region"),
    agreeOn: agreeOn.filter((key) => key !== "region" && !partitions.has(key)),
    places: placesOf(queues),
    maxLatencyMs: limits.length > 0 ? Math.min(...limits) : undefined,
  };
}
