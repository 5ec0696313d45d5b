import { parseArgs } from "node:util";
import { z } from "zod";
import { MusterError, quote } from "../model/errors.ts";
import { id, numeric } from "../model/fields.ts";
import { numberOf } from "../model/json.ts";
import type { Shares } from "../model/random.ts";
import { validate } from "../model/validate.ts";
import type { TrafficOptions } from "../simulator/generated.ts";

/** Every ticket's outcome is kept, so that percentiles are exact. This many take about 1.6 GB. */
const MOST_TICKETS = 3_000_000;
const UNIT_SECONDS: Record<string, number> = { s: 1, m: 60, min: 60, h: 3600, d: 86_400 };

const text = { type: "string" } as const;
const flag = { type: "boolean" } as const;
const TRAFFIC_FLAGS = {
  rate: text,
  duration: text,
  skill: text,
  "skill-deviation": text,
  regions: text,
  parties: text,
  roles: text,
  property: { type: "string", multiple: true } as const,
  patience: text,
  query: text,
  seed: text,
};
const FLAGS = {
  config: text,
  compare: text,
  mode: text,
  report: text,
  "no-report": flag,
  json: flag,
  "save-traffic": text,
  "rule-costs": text,
  "no-rule-costs": flag,
};

export interface Options {
  file?: string;
  config?: string;
  compare?: string;
  mode?: string;
  report?: string;
  saveTraffic?: string;
  json: boolean;
  /** False for none. Without `stretchMs`, as much is replayed as takes little time. */
  ruleCosts: { stretchMs?: number } | false;
  traffic: TrafficOptions;
}

function refuse(message: string): never {
  throw new MusterError("invalid_request", message);
}

function secondsOf(name: string, given: string): number {
  const [, number, unit = "s"] = /^(.*?) ?(s|m|min|h|d)?$/.exec(given.trim()) ?? [];
  const seconds = numberOf(number) * (UNIT_SECONDS[unit] ?? 1);
  if (seconds > 0 && seconds <= 366 * 86_400) return seconds;
  return refuse(`${name}: expected a time of up to a year, such as 90s, 10m or 1h, but it is ${quote(given)}.`);
}

/** "eu=3,us=1", where a weight that is left out is 1. */
function sharesOf<T>(name: string, given: string, schema: z.ZodType<T>): Shares<T> {
  const shares: Shares<T> = [];
  for (const entry of given.split(",")) {
    const [, key = "", weightText = "1"] = /^\s*(.*?)\s*(?:=\s*([^=]*?)%?\s*)?$/s.exec(entry) ?? [];
    const [value, weight] = [validate(schema, key, `${name}: ${quote(entry)}`), numberOf(weightText)];
    if (!(weight >= 0)) refuse(`${name}: the weight in ${quote(entry)} must be a number, 0 or more.`);
    if (shares.some(([other]) => other === value)) refuse(`${name} lists ${quote(key)} twice.`);
    if (weight > 0) shares.push([value, weight]);
  }
  return shares.length > 0 ? shares : refuse(`${name}: at least one weight must be more than 0.`);
}

/** Each is such as "side:monster=1,hunter=9". */
function propertiesOf(given: string[]): TrafficOptions["properties"] {
  const properties = new Map<string, Shares<string>>();
  for (const each of given) {
    const [, name, values] = /^([^:=]*):(.*)$/s.exec(each) ?? [];
    if (name === undefined || values === undefined)
      refuse(`--property: expected a name and its values, such as side:monster=1,hunter=9, but it is ${quote(each)}.`);
    const key = validate(id, name.trim(), `--property: ${quote(each)}`);
    if (properties.has(key)) refuse(`--property names ${quote(key)} twice.`);
    properties.set(key, sharesOf(`--property ${key}`, values, id));
  }
  return [...properties];
}

const parsed = (args: string[]) => parseArgs({ args, allowPositionals: true, options: { ...FLAGS, ...TRAFFIC_FLAGS } });

function trafficOptionsOf(values: ReturnType<typeof parsed>["values"]): TrafficOptions {
  const { skill, regions, parties, roles, patience, query } = values;
  const rate = validate(numeric(z.number().positive()), values.rate ?? 2, "--rate");
  const duration = secondsOf("--duration", values.duration ?? "1h");
  const limit = values.compare === undefined ? MOST_TICKETS : MOST_TICKETS / 2;
  if (rate * duration > limit)
    refuse(`--rate and --duration make about ${Math.round(rate * duration)} tickets, and the limit is ${limit}.`);
  return {
    rate,
    duration,
    skill: skill === undefined ? undefined : validate(numeric(z.number().min(-1e9).max(1e9)), skill, "--skill"),
    skillDeviation: validate(
      numeric(z.number().min(0).max(1e9)),
      values["skill-deviation"] ?? 300,
      "--skill-deviation",
    ),
    regions: regions === undefined ? undefined : sharesOf("--regions", regions, id),
    parties: parties === undefined ? undefined : sharesOf("--parties", parties, numeric(z.int().min(1))),
    roles: roles === undefined ? undefined : sharesOf("--roles", roles, id),
    properties: propertiesOf(values.property ?? []),
    patience: patience === undefined ? undefined : secondsOf("--patience", patience),
    query,
    seed: validate(numeric(z.uint32()), values.seed ?? 1, "--seed"),
  };
}

export function optionsOf(args: string[]): Options {
  const { values, positionals } = parsed(args);
  const [file] = positionals;
  if (positionals.length > 1) refuse("Name one traffic file at most. Configurations go after --config and --compare.");
  const unused = Object.keys(TRAFFIC_FLAGS).find((name) => file !== undefined && name in values);
  if (unused) refuse(`--${unused} shapes generated traffic, so it cannot go with a recorded file.`);
  if (values["no-report"] && values.report !== undefined) refuse("--report contradicts --no-report.");
  const { "rule-costs": stretch, "no-rule-costs": noCosts } = values;
  if (noCosts && stretch !== undefined) refuse("--rule-costs contradicts --no-rule-costs.");
  const ruleCosts = !noCosts && {
    stretchMs: stretch === undefined ? undefined : 1000 * secondsOf("--rule-costs", stretch),
  };
  const { config, compare, mode, json = false, "save-traffic": saveTraffic } = values;
  const report = values["no-report"] ? undefined : (values.report ?? "muster-report.html");
  return { file, config, compare, mode, report, saveTraffic, json, ruleCosts, traffic: trafficOptionsOf(values) };
}
