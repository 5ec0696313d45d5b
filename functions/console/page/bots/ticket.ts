import type { Properties, TicketRequest } from "../../../client/index.ts";
import type { ShownSettings } from "../api/queue-settings.ts";
import { between, oneOf } from "./random.ts";
import type { Bot } from "./recruit.ts";

/** What a bot lists for an `agreeOn` key. All list the first, so that any of them can agree. */
const CHOICES = ["any", "harbor", "canyon"] as const;
const REGIONS = ["eu", "us"];
const PICKY_SHARE = 0.4;
const PICKY_RANGE = 100;

/** One role, drawn in proportion to a team's places, and sometimes a second. */
function rolesFrom(places: Record<string, number>): string[] {
  const seats = Object.entries(places).flatMap(([role, count]) => Array<string>(count).fill(role));
  return [...new Set([oneOf(seats), oneOf(seats)])];
}

const latenciesAround = (mostMs: number): Record<string, number> =>
  Object.fromEntries(REGIONS.map((region) => [region, Math.round(between(0.2, 1.1) * mostMs)]));

/** A ticket with all that this queue demands. */
export function ticketFor({ mode, skillOffset }: Bot, settings: ShownSettings): TicketRequest {
  const { defaultSkill, agreeOn, partitionBy, roles, ratings, maxLatencyMs } = settings;
  const skill = defaultSkill + skillOffset;
  const properties: Properties = { skill };
  if (roles) properties.roles = rolesFrom(roles);
  for (const key of agreeOn) properties[key] = [...new Set([oneOf(CHOICES), CHOICES[0]])];
  // Few bots spread over many pools would never meet.
  for (const [index, [key, values]] of Object.entries(partitionBy).entries())
    properties[key] = oneOf(values.slice(0, index === 0 ? 2 : 1));
  // Picky bots wait, which gives the charts and explanations something to show. A rating would replace their skill.
  const picky = !ratings && Math.random() < PICKY_SHARE;
  return {
    mode,
    properties,
    query: picky ? `skill:>=${skill - PICKY_RANGE} skill:<=${skill + PICKY_RANGE}` : undefined,
    latencies: maxLatencyMs === undefined ? undefined : latenciesAround(maxLatencyMs),
  };
}
