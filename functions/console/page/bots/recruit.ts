import type { QueueStatus } from "../../../client/index.ts";
import { between } from "./random.ts";

const ARRIVAL_MS = 15_000;

export interface Bot {
  id: string;
  mode: string;
  /** How far it is from its queue's `defaultSkill`. */
  skillOffset: number;
  bornAt: number;
  queuesAt: number;
}

/** Bots for each queue in turn, in whole matches, so that every queue that gets any can form one. */
export function recruit(queues: QueueStatus[], wanted: number): Bot[] {
  const modes: string[] = [];
  while (queues.some(({ min_players }) => min_players <= wanted - modes.length)) {
    for (const { mode, min_players, max_players } of queues) {
      const room = wanted - modes.length;
      if (min_players <= room) modes.push(...Array<string>(Math.min(max_players, room)).fill(mode));
    }
  }
  const batch = Math.random().toString(36).slice(2, 6);
  const now = Date.now();
  return modes.map((mode, index) => ({
    id: `bot-${batch}-${index + 1}`,
    mode,
    skillOffset: Math.round(between(-250, 250) + between(-250, 250)),
    bornAt: now,
    queuesAt: now + between(0, ARRIVAL_MS),
  }));
}
