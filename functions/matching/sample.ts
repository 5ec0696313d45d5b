// Made-up tickets that a queue will accept, for the simulator and the console's bots.
import type { PropertyValue } from "../model/fields.ts";
import type { Random } from "../model/random.ts";
import type { Declaration } from "./properties.ts";
import type { SampleTicket } from "./rule.ts";
import type { Rulebook } from "./rulebook.ts";

export const USUAL_REGIONS = ["eu", "us", "asia"];

const OF_TYPE: Record<NonNullable<Declaration["type"]>, PropertyValue> = {
  number: 1,
  string: "a",
  boolean: true,
  list: ["a"],
};

/** The regions that a queue's made-up tickets come from; none if it has no use for them. */
export function regionsFor({ queue, rules }: Rulebook): string[] {
  return (
    queue.partitionBy.region ?? queue.regions ?? (rules.some(({ needsRegions }) => needsRegions) ? USUAL_REGIONS : [])
  );
}

/** Adds whatever the queue's rules and required properties need, and keeps what the ticket has. */
export function completeSample(ticket: SampleTicket, { queue, rules }: Rulebook, random: Random): void {
  for (const rule of rules) rule.sample?.(ticket, random);
  for (const [key, { required, type = "string" }] of Object.entries(queue.properties ?? {}))
    if (required) ticket.properties[key] ??= OF_TYPE[type];
}
