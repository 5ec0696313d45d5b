import type { MusterError } from "../basics/errors.ts";
import type { Candidate } from "../matching/candidate.ts";
import type { Lineup } from "../matching/lineup.ts";
import type { Rulebook } from "../matching/rulebook.ts";
import { type Ending, type Entry, factsOf, type MatchFacts, type Outcome, outcomeOf } from "./outcome.ts";

const LONGEST_KEPT = 10;
const REFUSALS_KEPT = 10;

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
  readonly matches: MatchFacts[] = [];

  matched(lineup: Lineup, rulebook: Rulebook, entryOf: (ticket: Candidate) => Entry): void {
    const match = factsOf(lineup, rulebook);
    for (const [index, tickets] of lineup.teams.entries()) {
      const ending: Ending = { status: "matched", at: lineup.now, match, team: rulebook.teams[index]?.kind.name };
      for (const ticket of tickets) this.ended(entryOf(ticket), ending);
    }
    // The outcomes have the roles now, and a map for each match would take more memory than they do.
    match.roles = undefined;
    this.matches.push(match);
  }

  refused(entry: Entry, { code, message }: MusterError): void {
    // One fault is one row, whoever it names, and there are only so many rows.
    const cause = code === "invalid_request" && this.refusals.size < REFUSALS_KEPT ? message : code;
    const key = this.refusals.has(message) ? message : cause;
    const refusal = this.refusals.get(key) ?? { code, tickets: 0, message, line: entry.arrival.line ?? null };
    refusal.tickets++;
    this.refusals.set(key, refusal);
    this.ended(entry, { status: "refused", at: entry.candidate.queuedAt });
  }

  ended(entry: Entry, ending: Ending): void {
    const outcome = outcomeOf(entry, ending);
    this.outcomes.push(outcome);
    if (ending.status === "refused" || outcome.waitedMs <= (this.longest[LONGEST_KEPT - 1]?.outcome.waitedMs ?? -1))
      return;
    this.longest.push({ entry, outcome });
    this.longest.sort((a, b) => b.outcome.waitedMs - a.outcome.waitedMs).splice(LONGEST_KEPT);
  }
}
