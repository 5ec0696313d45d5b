// What a whole match must have in common, which no test of pairs can promise: a region, and each shared choice.
import { type Candidate, choicesOf, regionsOpenTo } from "../candidate.ts";
import type { Rules } from "../rulebook.ts";

/** The regions still open, then the values still open for each `agreeOn` key. Undefined means any. */
export type Options = (readonly string[] | undefined)[];

export const needsAgreement = ({ queue }: Rules): boolean =>
  queue.agreeOn.length > 0 || queue.maxLatencyMs !== undefined;

export function optionsOf(candidate: Candidate, rules: Rules): Options {
  return [regionsOpenTo(candidate, rules), ...rules.queue.agreeOn.map((key) => choicesOf(candidate, key))];
}

function shared(open: readonly string[], own: readonly string[]): string[] {
  const lookup = own.length > 8 ? new Set(own) : undefined;
  return open.filter((value) => lookup?.has(value) ?? own.includes(value));
}

/** The options open to both, or undefined if some choice has none left. */
export function narrowed(open: Options, own: Options): Options | undefined {
  const both = own.map((values, index) => {
    const others = open[index];
    return values && others ? shared(others, values) : (values ?? others);
  });
  return both.some((values) => values?.length === 0) ? undefined : both;
}

export function commonOptions(group: Candidate[], rules: Rules): Options | undefined {
  return group.reduce<Options | undefined>(
    (open, candidate) => open && narrowed(open, optionsOf(candidate, rules)),
    [],
  );
}

export interface Agreement {
  region: string | undefined;
  choices: Record<string, string>;
}

/** The region whose worst latency is lowest, and for each choice the first ticket's favourite that all list. */
export function agreementOf(group: Candidate[], rules: Rules): Agreement | undefined {
  const options = commonOptions(group, rules);
  if (!options) return undefined;
  const measured = group.flatMap(({ latencies }) => (latencies ? [latencies] : []));
  const worst = (region: string): number =>
    Math.max(...measured.map((each) => (Object.hasOwn(each, region) ? each[region]! : Infinity)));
  // With no limit set, one ticket alone cannot name the region, which might be one where there are no servers.
  const named = options[0] ?? (measured.length === group.length ? Object.keys(measured[0] ?? {}) : []);
  const regions = named.filter((region) => worst(region) < Infinity);
  return {
    region: regions.sort((a, b) => worst(a) - worst(b))[0],
    choices: Object.fromEntries(rules.queue.agreeOn.map((key, index) => [key, options[index + 1]![0]!])),
  };
}
