import type { Strategy } from "../model/plugins.ts";
import type { Relaxation } from "./query/terms.ts";
import type { Queue } from "./queue-settings.ts";

/** A queue's settings in the form that the engine tests. */
export interface Rules {
  queue: Queue;
  tickIntervalMs: number;
  bySkill: boolean;
  custom: Strategy | undefined;
  /** A mode without teams is one team of everyone. */
  teamCount: number;
  teamSize: number;
  roleNames: string[];
  /** A team's places for each role. */
  rolePlaces: number[];
  relaxations: Map<string, Relaxation>;
}

const DEFAULT_RELAXATION: Relaxation = { step: undefined, max: Infinity, afterLevel: 0, dropAtLevel: Infinity };

export const relaxationOf = (rules: Rules, key: string): Relaxation => rules.relaxations.get(key) ?? DEFAULT_RELAXATION;

export function rulesFor(queue: Queue, tickIntervalMs: number, strategies: Record<string, Strategy> = {}): Rules {
  const level = (seconds: number): number => Math.ceil((seconds * 1000) / tickIntervalMs);
  const relaxations = new Map<string, Relaxation>();
  for (const [key, { step, max = Infinity, afterSeconds = 0, dropAfterSeconds = Infinity }] of Object.entries(
    queue.expansion,
  )) {
    relaxations.set(key, { step, max, afterLevel: level(afterSeconds), dropAtLevel: level(dropAfterSeconds) });
  }
  return {
    queue,
    tickIntervalMs,
    bySkill: queue.strategy === "skill",
    custom: Object.hasOwn(strategies, queue.strategy) ? strategies[queue.strategy] : undefined,
    teamCount: queue.teamCount ?? 1,
    teamSize: queue.teamSize ?? queue.maxPlayers,
    roleNames: Object.keys(queue.roles ?? {}),
    rolePlaces: Object.values(queue.roles ?? {}),
    relaxations,
  };
}
