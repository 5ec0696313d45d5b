import { parseQuery } from "../matching/query/parse.ts";
import type { SampleTicket } from "../matching/rule.ts";
import type { Rulebook } from "../matching/rulebook.ts";
import { completeSample } from "../matching/sample.ts";
import { MusterError, messageOf, quote } from "../model/errors.ts";
import type { Properties } from "../model/fields.ts";
import { Random, type Shares } from "../model/random.ts";
import type { Members } from "../model/ticket.ts";
import { type Demands, demandsOf } from "./demands.ts";
import { type Arrival, spanOf, type Traffic } from "./traffic.ts";

/** Friends are nearer in skill than strangers: their deviation is this much of everyone's. */
const FRIEND_DEVIATION = 0.3;
/** Of the logarithm of patience. Nine in ten then wait between 0.44 and 2.3 times the median. */
const PATIENCE_DEVIATION = 0.5;

export interface TrafficOptions {
  rate: number;
  /** In seconds, as is `patience`. */
  duration: number;
  skill?: number;
  skillDeviation: number;
  regions?: Shares<string>;
  parties?: Shares<number>;
  patience?: number;
  query?: string;
  seed: number;
}

interface Plan extends Omit<TrafficOptions, "parties" | "regions">, Demands {
  mode: string;
  skill: number;
  queues: Rulebook[];
}

function membersFor(plan: Plan, random: Random, order: number): Members {
  const skill = plan.skill + plan.skillDeviation * random.normal();
  const members = [];
  for (let index = 0, size = random.weighted(plan.parties); index < size; index++) {
    const offset = index === 0 ? 0 : FRIEND_DEVIATION * plan.skillDeviation * random.normal();
    const properties: Properties = { skill: Math.round(skill + offset) };
    members.push({ id: index === 0 ? `p${order}` : `p${order}-${index + 1}`, properties });
  }
  return members as Members;
}

/** Fills in `{region}`, `{skill}`, `{skill-N}` and `{skill+N}`. */
const queryFrom = (template: string, region: string, skill: number): string =>
  template.replace(/\{(?:region|skill([-+]\d+(?:\.\d+)?)?)\}/g, (placeholder, offset = 0) =>
    placeholder === "{region}" ? JSON.stringify(region) : String(skill + Number(offset)),
  );

function* arrivalsOf(plan: Plan): Generator<Arrival> {
  const random = new Random(plan.seed);
  for (let order = 1, at = 0; ; order++) {
    at += (1000 * random.exponential()) / plan.rate;
    if (at >= plan.duration * 1000) return;
    const members = membersFor(plan, random, order);
    const [leader] = members;
    const skill = Math.round(members.reduce((sum, each) => sum + Number(each.properties.skill), 0) / members.length);
    const region = plan.regions.length > 0 ? random.weighted(plan.regions) : "";
    if (region) leader.properties.region = region;
    for (const [key, values] of plan.partitions) leader.properties[key] = random.oneOf(values);
    const sample: SampleTicket = {
      members,
      properties: leader.properties,
      home: region,
      regions: plan.regions.map(([name]) => name),
    };
    for (const rulebook of plan.queues) completeSample(sample, rulebook, random);
    const query = plan.query ? queryFrom(plan.query, region, skill) : "";
    // Drawn even when unused, so that --patience changes nothing else about the traffic.
    const stamina = Math.exp(PATIENCE_DEVIATION * random.normal());
    yield {
      ticket: {
        id: `${order}`,
        mode: plan.mode,
        members,
        query,
        metadata: {},
        latencies: sample.latencies,
        queuedAt: Math.ceil(at),
        order,
      },
      patienceMs: plan.patience && Math.round(1000 * plan.patience * stamina),
    };
  }
}

function percentages(shares: Shares<string | number>): string {
  const total = shares.reduce((sum, [, weight]) => sum + weight, 0);
  return shares.map(([value, weight]) => `${value} (${Math.round((100 * weight) / total)}%)`).join(", ");
}

/** Poisson arrivals that every one of `queues`, each the same mode in its own configuration, will accept. */
export function generatedTraffic(options: TrafficOptions, queues: [Rulebook, ...Rulebook[]]): Traffic {
  const { gameMode, defaultSkill } = queues[0].queue;
  const plan = {
    ...options,
    ...demandsOf(queues, options),
    queues,
    mode: gameMode,
    skill: options.skill ?? defaultSkill,
  };
  const sample = queryFrom(plan.query ?? "", "eu", plan.skill);
  try {
    parseQuery(sample);
  } catch (error) {
    throw new MusterError("invalid_query", `--query, filled in as ${quote(sample)}: ${messageOf(error)}`);
  }
  const facts = [
    `${plan.rate} ${plan.rate === 1 ? "ticket" : "tickets"} a second for ${spanOf(plan.duration * 1000)}`,
    `skill ${plan.skill} ± ${plan.skillDeviation}`,
    plan.parties.some(([size]) => size > 1) && `parties of ${percentages(plan.parties)}`,
    plan.regions.length > 0 && `regions ${percentages(plan.regions)}`,
    plan.patience && `median patience ${spanOf(plan.patience * 1000)}`,
    plan.query && `query ${plan.query}`,
    `seed ${plan.seed}`,
  ];
  return {
    description: facts.filter(Boolean).join("; "),
    modes: [gameMode],
    durationMs: plan.duration * 1000,
    arrivals: () => arrivalsOf(plan),
  };
}
