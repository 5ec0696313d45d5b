// Players who have just been opponents are not matched again. They may still queue as a party.

import type { Candidate } from "../candidate.ts";
import { checksumsOf } from "../checksums.ts";
import { everyPair, type Moment } from "../lineup.ts";
import { ruleType } from "../rule.ts";
import { avoidanceTracker } from "./parts/avoidance.ts";

export const REMATCH_MS = 10 * 60_000;

const opponentsOf = ({ opponents = [] }: Candidate, now: number): string[] =>
  opponents.flatMap(({ players, until }) => (now < until ? players : []));

const haveMet = (a: Candidate, b: Candidate, now: number): boolean =>
  a.opponents !== undefined && opponentsOf(a, now).some((player) => b.players.includes(player));

const pair = (a: Candidate, b: Candidate, { now }: Moment): boolean => !haveMet(a, b, now) && !haveMet(b, a, now);

export const noRematch = ruleType(
  "noRematch",
  "No two were opponents in either's last match, within ten minutes.",
  {},
  (_, { derive }) => {
    const avoidedBy = derive((ticket) => checksumsOf(opponentsOf(ticket, -Infinity)));
    return {
      check: (lineup) => everyPair(lineup, pair),
      because: "some of you have just played against each other",
      needsOpponents: true,
      isExact: true,
      pair,
      tracker: (pool) => avoidanceTracker(pool, avoidedBy, pair),
    };
  },
);
