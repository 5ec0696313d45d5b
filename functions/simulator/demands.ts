// What generated tickets must carry to be accepted. Compared configurations get the same tickets, so every queue counts.

import { quote, refuse } from "../basics/errors.ts";
import type { Shares } from "../basics/random.ts";
import type { Rulebook } from "../matching/rulebook.ts";
import { regionsFor, USUAL_REGIONS } from "../matching/sample.ts";
import { type Draw, propertyDraw, rolesDraw } from "./asked-properties.ts";

const USUAL_PARTIES: Shares<number> = [70, 18, 6, 3, 3].map((weight, index) => [index + 1, weight]);

export interface Demands {
  parties: Shares<number>;
  regions: Shares<string>;
  /** Each `partitionBy` property but `region`, with its allowed values. */
  partitions: [key: string, values: string[]][];
  properties: [key: string, draw: Draw][];
  roles: Draw | undefined;
}

/** What the command's flags ask for. */
export interface Asked {
  parties?: Shares<number>;
  regions?: Shares<string>;
  roles?: Shares<string>;
  properties?: [key: string, values: Shares<string>][];
  query?: string;
}

function partitionsOf(queues: Rulebook[]): Map<string, string[]> {
  const partitions = new Map<string, string[]>();
  for (const [key, allowed] of queues.flatMap(({ queue }) => Object.entries(queue.partitionBy))) {
    const shared = allowed.filter((value) => partitions.get(key)?.includes(value) ?? true);
    if (shared.length === 0) refuse(`The queues share no value of partitionBy.${key}, so no ticket suits them all.`);
    partitions.set(key, shared);
  }
  return partitions;
}

function partiesFor(queues: Rulebook[], asked: Shares<number> | undefined): Shares<number> {
  const largestTeam = ({ teams }: Rulebook): number => Math.max(...teams.map(({ size }) => size));
  for (const rulebook of queues) {
    const { queue } = rulebook;
    const teamSize = largestTeam(rulebook);
    const [size] = asked?.find(([each]) => each > teamSize) ?? [];
    const place = queue.teamCount ? "team" : "match";
    if (size) refuse(`--parties: ${size} players do not fit a ${place} of ${teamSize} in ${quote(queue.gameMode)}.`);
  }
  // Without teams, friends who fill most of a match would hardly queue for it.
  const largest = Math.min(...queues.map((rulebook) => largestTeam(rulebook) / (rulebook.teams.length > 1 ? 1 : 2)));
  return asked ?? USUAL_PARTIES.filter(([size]) => size <= Math.max(1, largest));
}

export function demandsOf(queues: Rulebook[], asked: Asked): Demands {
  const partitions = partitionsOf(queues);
  const allowed = partitions.get("region") ?? queues.find(({ queue }) => queue.regions)?.queue.regions;
  const [stranger] = asked.regions?.find(([region]) => allowed && !allowed.includes(region)) ?? [];
  if (stranger) refuse(`--regions: ${quote(stranger)} is not one of the queue's ${allowed?.map(quote).join(", ")}.`);
  const needed =
    queues.map(regionsFor).find(({ length }) => length > 0) ?? (asked.query?.includes("{region}") ? USUAL_REGIONS : []);
  return {
    parties: partiesFor(queues, asked.parties),
    regions: asked.regions ?? (allowed ?? needed).map((region) => [region, 1]),
    partitions: [...partitions].filter(([key]) => key !== "region"),
    properties: (asked.properties ?? []).map(([key, shares]) => [key, propertyDraw(key, shares, queues)]),
    roles: asked.roles && rolesDraw(asked.roles, queues),
  };
}
