import { z } from "zod";
import { type AllocatorSetting, allocatorSetting } from "../model/allocator-settings.ts";
import { MusterError, quote } from "../model/errors.ts";
import { flag, id, numberMap, numeric, tidied } from "../model/fields.ts";
import { isRecord } from "../model/json.ts";
import { LIMITS } from "../model/limits.ts";
import type { Strategy } from "../model/plugins.ts";
import { validate } from "../model/validate.ts";

const MOST_POOLS = 1000;
const MOST_ROLES = 16;

const amount = numeric(z.number().min(0));
const count = (least: number, most = 10_000_000) => numeric(z.int().min(least).max(most));
const playerCount = count(1, LIMITS.matchPlayers);
const seconds = numeric(z.number().min(0).max(86_400));
const timeout = numeric(z.number().positive().max(86_400));

const expansionRule = tidied(
  z.strictObject({
    step: amount.optional(),
    max: amount.optional(),
    afterSeconds: seconds.optional(),
    dropAfterSeconds: seconds.optional(),
  }),
);

export const queueSchema = z.strictObject({
  gameMode: id,
  maxPlayers: playerCount.optional(),
  minPlayers: playerCount.optional(),
  partialAfterSeconds: seconds.default(10),
  teamCount: playerCount.optional(),
  teamSize: playerCount.optional(),
  teamAssignment: z.enum(["round-robin", "balanced"]).optional(),
  strategy: z.string().optional(),
  useMMR: flag.optional(),
  skillWindow: tidied(z.strictObject({ start: amount.default(200), step: amount.default(10) })).prefault({}),
  defaultSkill: numeric(z.number()).default(1000),
  maxMMRDelta: amount.optional(),
  maxTeamGap: amount.optional(),
  expansion: tidied(z.record(z.string(), expansionRule)).default({}),
  maxLatencyMs: amount.optional(),
  agreeOn: z.array(id).max(8).default([]),
  roles: numberMap(1, MOST_ROLES).optional(),
  ratings: flag.default(false),
  timeoutSeconds: timeout.default(60),
  maxQueue: count(1).default(10_000),
  maxWaiting: count(0).default(100_000),
  partitionBy: tidied(z.record(id, z.array(id).min(1))).default({}),
  trustParties: flag.default(false),
  readyCheckSeconds: seconds.default(0),
  autoStart: flag.default(true),
  allocator: allocatorSetting.optional(),
  placeId: id.optional(),
  maxRetries: count(0, 100).default(3),
  retryDelaySeconds: seconds.default(2),
  joinTimeoutSeconds: timeout.default(60),
  reservationTimeoutSeconds: timeout.default(300),
  maxMatchSeconds: numeric(
    z
      .number()
      .positive()
      .max(365 * 86_400),
  ).default(7200),
});

type Parsed = z.output<typeof queueSchema>;

/** A queue as a studio writes it: a `gameMode`, and whatever differs from the defaults. */
export type QueueConfig = Partial<Omit<Parsed, "skillWindow" | "allocator">> & {
  gameMode: string;
  skillWindow?: Partial<Parsed["skillWindow"]>;
  allocator?: AllocatorSetting;
};

export type QueueDefaults = Omit<QueueConfig, "gameMode">;

/** A queue with every default filled in. */
export type Queue = Omit<Parsed, "useMMR"> &
  Required<Pick<Parsed, "maxPlayers" | "minPlayers" | "teamAssignment" | "strategy">>;

type Refuse = (problem: string) => never;

function sizesOf(parsed: Parsed, refuse: Refuse): Pick<Queue, "maxPlayers" | "minPlayers" | "teamCount" | "teamSize"> {
  let { maxPlayers, teamCount, teamSize } = parsed;
  if (teamCount !== undefined || teamSize !== undefined) {
    teamCount ??= (maxPlayers ?? Number.NaN) / (teamSize ?? 1);
    teamSize ??= (maxPlayers ?? Number.NaN) / teamCount;
    if (!Number.isInteger(teamCount) || !Number.isInteger(teamSize)) {
      refuse("set both teamCount and teamSize, or one of them and a maxPlayers that it divides");
    }
    const places = teamCount * teamSize;
    if ((maxPlayers ?? places) !== places) refuse(`maxPlayers is ${maxPlayers}, but teamCount × teamSize is ${places}`);
    if (places > LIMITS.matchPlayers) refuse(`teamCount × teamSize must be ${LIMITS.matchPlayers} at most`);
    maxPlayers = places;
  }
  maxPlayers ??= 4;
  const minPlayers = parsed.minPlayers ?? maxPlayers;
  if (minPlayers > maxPlayers) refuse(`minPlayers (${minPlayers}) is more than maxPlayers (${maxPlayers})`);
  return { maxPlayers, minPlayers, teamCount, teamSize };
}

function checkRules(queue: Queue, refuse: Refuse): void {
  if (queue.roles) {
    const counts = Object.values(queue.roles);
    const places = queue.teamSize ?? queue.maxPlayers;
    if (!counts.every(Number.isInteger) || counts.reduce((sum, each) => sum + each, 0) !== places) {
      refuse(`roles must be whole numbers that add up to the ${places} places of a team`);
    }
  }
  const pools = Object.values(queue.partitionBy).reduce((product, values) => product * values.length, 1);
  if (pools > MOST_POOLS) refuse(`partitionBy makes ${pools} pools, and the limit is ${MOST_POOLS}`);
  if (queue.readyCheckSeconds > queue.reservationTimeoutSeconds) {
    refuse("readyCheckSeconds is longer than reservationTimeoutSeconds, which would cancel the match first");
  }
}

/** Fills in the defaults, and refuses a misspelt or contradictory setting by name. */
export function resolveQueue(config: unknown, defaults: QueueDefaults, strategies: Record<string, Strategy>): Queue {
  const own = validate(tidied(z.record(z.string(), z.unknown())), config, "A queue");
  const subject = typeof own.gameMode === "string" ? `Queue ${quote(own.gameMode)}` : "A queue";
  const refuse: Refuse = (problem) => {
    throw new MusterError("invalid_request", `${subject}: ${problem}.`);
  };
  const inherited: Record<string, unknown> = isRecord(defaults) ? { ...defaults } : {};
  // A queue's own choice wins over a default that says the same thing another way.
  if ("teamCount" in own && "teamSize" in own) inherited.maxPlayers = undefined;
  if ("useMMR" in own) inherited.strategy = undefined;
  if ("strategy" in own) inherited.useMMR = undefined;

  const { useMMR, ...parsed } = validate(tidied(queueSchema), { ...inherited, ...own }, subject);
  const strategy = parsed.strategy ?? (useMMR ? "skill" : "fill");
  const known = ["fill", "skill", ...Object.keys(strategies)];
  if (!known.includes(strategy)) refuse(`strategy ${quote(strategy)} is not one of ${known.join(", ")}`);
  if (useMMR !== undefined && useMMR !== (strategy === "skill"))
    refuse(`useMMR contradicts strategy ${quote(strategy)}`);
  const teamAssignment = parsed.teamAssignment ?? (strategy === "skill" ? "balanced" : "round-robin");
  const queue = { ...parsed, ...sizesOf(parsed, refuse), strategy, teamAssignment };
  if ("maxTeamGap" in own && queue.teamCount === undefined) refuse("maxTeamGap needs teamCount and teamSize");
  checkRules(queue, refuse);
  return queue;
}
