import type { Rules } from "../matching/rulebook.ts";
import { MusterError } from "../model/errors.ts";
import { createContext } from "../runtime/context.ts";
import { unknownMode } from "../runtime/queue-registry.ts";
import type { MusterConfig } from "../runtime/settings.ts";

/** The part of a configuration that a simulation runs. */
export interface Configuration {
  name: string;
  tickIntervalMs: number;
  queues: Map<string, Rules>;
  hasBeforeTicket: boolean;
}

const named = (name: string, error: MusterError): MusterError =>
  new MusterError(error.code, `${name}: ${error.message}`);

export function configurationOf(name: string, config: MusterConfig): Configuration {
  try {
    const { settings, queues } = createContext({ ...config, firestore: undefined });
    const rules = settings.queues.map((queue) => queues.rulesOf(queue));
    if (rules.length === 0) throw new MusterError("invalid_request", "There are no queues to simulate.");
    return {
      name,
      tickIntervalMs: settings.tickIntervalMs,
      queues: new Map(rules.map((each) => [each.queue.gameMode, each])),
      hasBeforeTicket: settings.beforeTicket !== undefined,
    };
  } catch (error) {
    throw error instanceof MusterError ? named(name, error) : error;
  }
}

export function rulesIn({ name, queues }: Configuration, mode: string): Rules {
  const rules = queues.get(mode);
  if (!rules) throw named(name, unknownMode(mode, [...queues.keys()]));
  return rules;
}

/** The first queue that matches by skill, which has the most to tune; failing that, the first. */
export function defaultMode({ queues }: Configuration): string {
  const all = [...queues.values()];
  return ((all.find(({ bySkill }) => bySkill) ?? all[0]) as Rules).queue.gameMode;
}
