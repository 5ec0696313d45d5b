import { type Candidate, playerCount } from "../matching/candidate.ts";
import { type Lineup, teamGap } from "../matching/lineup.ts";
import type { Rulebook } from "../matching/rulebook.ts";
import type { MusterError } from "../model/errors.ts";
import type { Arrival } from "./traffic.ts";

const LONGEST_KEPT = 10;
const REFUSALS_KEPT = 10;

/** A ticket in the simulated queue. */
export interface Entry {
  arrival: Arrival;
  candidate: Candidate;
  leavesAt: number;
}

/** How one ticket ended. Times are in milliseconds. */
export interface Outcome {
  status: "matched" | "expired" | "left" | "refused";
  mode: string;
  region: string | undefined;
  skill: number | undefined;
  size: number;
  queuedAt: number;
  waitedMs: number;
  /** Of its match. */
  skillSpread: number | undefined;
  teamGap: number | undefined;
}

export interface Refusal {
  code: string;
  tickets: number;
  /** Of the first such ticket. */
  message: string;
  line: number | null;
}

/** All that happened in one run. */
export class Ledger {
  readonly outcomes: Outcome[] = [];
  readonly longest: { entry: Entry; outcome: Outcome }[] = [];
  readonly refusals = new Map<string, Refusal>();
  matches = 0;
  partialMatches = 0;

  matched(lineup: Lineup, entries: Entry[], { teams, queue }: Rulebook, now: number): void {
    const tickets = entries.map(({ candidate }) => candidate);
    const skills = tickets.map(({ skill }) => skill);
    const rated = tickets.some(({ hasSkill }) => hasSkill);
    const spread = rated ? Math.max(...skills) - Math.min(...skills) : undefined;
    const gap = rated && teams.length > 1 ? teamGap(lineup.teams) : undefined;
    for (const entry of entries) this.ended(entry, "matched", now, spread, gap);
    this.matches++;
    if (playerCount(tickets) < queue.maxPlayers) this.partialMatches++;
  }

  refused(entry: Entry, { code, message }: MusterError): void {
    // One fault is one row, whoever it names, and there are only so many rows.
    const cause = code === "invalid_request" && this.refusals.size < REFUSALS_KEPT ? message : code;
    const key = this.refusals.has(message) ? message : cause;
    const refusal = this.refusals.get(key) ?? { code, tickets: 0, message, line: entry.arrival.line ?? null };
    refusal.tickets++;
    this.refusals.set(key, refusal);
    this.ended(entry, "refused", entry.candidate.queuedAt);
  }

  ended(entry: Entry, status: Outcome["status"], at: number, skillSpread?: number, teamGap?: number): void {
    const { mode, properties, hasSkill, skill, size, queuedAt } = entry.candidate;
    const outcome: Outcome = {
      status,
      mode,
      region: properties.region === undefined ? undefined : String(properties.region),
      skill: hasSkill ? skill : undefined,
      size,
      queuedAt,
      waitedMs: at - queuedAt,
      skillSpread,
      teamGap,
    };
    this.outcomes.push(outcome);
    if (status === "refused" || outcome.waitedMs <= (this.longest[LONGEST_KEPT - 1]?.outcome.waitedMs ?? -1)) return;
    this.longest.push({ entry, outcome });
    this.longest.sort((a, b) => b.outcome.waitedMs - a.outcome.waitedMs).splice(LONGEST_KEPT);
  }
}
