// What each rule costs in waiting: the same tickets are played again without it.
import type { Rulebook } from "../matching/rulebook.ts";
import { QUERIES } from "../matching/rules/queries.ts";
import { SIZES } from "../matching/rules/sizes.ts";
import { type Configuration, rulesIn } from "./configuration.ts";
import type { Outcome } from "./outcome.ts";
import { simulate } from "./simulator.ts";
import { rounded, valuesOf } from "./statistics.ts";
import type { Traffic } from "./traffic.ts";

/** All the replays together take this share of the traffic's tickets, or if it is more, this many. */
const REPLAYED_SHARE = 0.1;
const REPLAYED_ANYWAY = 30_000;
/** These give a match its size and region, or are the players' own wishes. */
const NEVER_DROPPED = [SIZES, QUERIES, "latencies"];

interface Waiting {
  /** Over every ticket that queued, matched or not: to leave out those who timed out would flatter a strict rule. */
  mean_wait_seconds: number;
  matched: number;
}

export interface RuleCosts {
  /** The opening stretch that was played again; null for all of the traffic. */
  replayed_seconds: number | null;
  rules: { mode: string; rule: string; tickets: number; with: Waiting; without: Waiting; cost_seconds: number }[];
}

const droppable = ({ rules }: Rulebook): string[] =>
  [...new Set(rules.map(({ name }) => name))].filter((name) => !NEVER_DROPPED.includes(name));

/** As things stood at `untilMs`. A whole run and one that stopped there are the same up to that moment. */
function waitingIn(outcomes: Outcome[], mode: string, untilMs: number): Waiting & { tickets: number } {
  let tickets = 0;
  let matched = 0;
  let totalMs = 0;
  for (const { mode: own, modes, status, queuedAt, waitedMs } of outcomes) {
    if ((own !== mode && !modes?.includes(mode)) || status === "refused" || queuedAt >= untilMs) continue;
    tickets++;
    totalMs += Math.min(waitedMs, untilMs - queuedAt);
    if (status === "matched" && queuedAt + waitedMs < untilMs) matched++;
  }
  return { tickets, mean_wait_seconds: rounded(totalMs / 1000 / tickets), matched };
}

/** The moment by which as many tickets have come as each of so many replays can afford. */
function affordableMs(outcomes: Outcome[], replays: number): number {
  const tickets = Math.floor(Math.max(REPLAYED_ANYWAY, REPLAYED_SHARE * outcomes.length) / replays);
  const lastArrival = valuesOf(outcomes, ({ queuedAt }) => queuedAt)[tickets] ?? Infinity;
  return Math.max(1000, Math.floor(lastArrival / 1000) * 1000);
}

/** `outcomes` are those of the whole run. Null if the queues have no rule to do without. */
export function ruleCostsOf(
  configuration: Configuration,
  traffic: Traffic,
  outcomes: Outcome[],
  { stretchMs, onRule }: { stretchMs?: number; onRule?(rule: string): void } = {},
): RuleCosts | null {
  const drops = traffic.modes.flatMap((mode) =>
    droppable(rulesIn(configuration, mode)).map((rule) => ({ mode, rule })),
  );
  if (drops.length === 0) return null;
  const wantedMs = stretchMs ?? affordableMs(outcomes, drops.length);
  const untilMs = wantedMs < traffic.durationMs ? wantedMs : Infinity;
  const rules = drops.flatMap((dropped) => {
    const { tickets, ...kept } = waitingIn(outcomes, dropped.mode, untilMs);
    if (tickets === 0) return [];
    onRule?.(dropped.rule);
    const replayed = simulate(configuration, traffic, { dropped, untilMs }).outcomes;
    const { tickets: _, ...without } = waitingIn(replayed, dropped.mode, untilMs);
    const cost_seconds = rounded(kept.mean_wait_seconds - without.mean_wait_seconds);
    return { ...dropped, tickets, with: kept, without, cost_seconds };
  });
  rules.sort((a, b) => b.cost_seconds - a.cost_seconds);
  return { replayed_seconds: untilMs < Infinity ? untilMs / 1000 : null, rules };
}
