import { MusterError, quote } from "../basics/errors.ts";
import { candidateFor, type Matchable } from "./candidate.ts";
import { problemWithNotation } from "./number-notation.ts";
import { problemWithProperties } from "./properties.ts";
import type { Rulebook } from "./rulebook.ts";

/** Refuses, at the door, a ticket that no match of this queue could ever hold. */
export function requireMatchable(
  ticket: Matchable,
  rulebook: Rulebook,
  candidate = candidateFor(ticket, rulebook, false),
): void {
  const { queue, rules, numbers } = rulebook;
  let problem = problemWithProperties(ticket.members, queue.properties) ?? problemWithNotation(candidate, numbers);
  for (const rule of rules) problem ??= rule.refusal?.(candidate);
  if (problem) throw new MusterError("invalid_request", `${problem} in ${quote(queue.gameMode)}.`);
}
