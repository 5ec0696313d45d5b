// The changes that `until=status` waits for: those of a match's status, server or host.
import { hostOf, type MatchRecord } from "../../model/match.ts";

/** The same for as long as none of those changes. */
export const stageOf = (match: MatchRecord): string =>
  JSON.stringify([
    match.status,
    hostOf(match),
    match.server && [match.server.address, match.server.accessCode, match.server.placeId],
  ]);

/** Call it on a match that is about to be saved. */
export function noteMilestone(match: MatchRecord): void {
  const stage = stageOf(match);
  if (match.milestone?.stage !== stage) match.milestone = { stage, version: match.version };
}

/** The version at which the last of them came. */
export const milestoneVersion = (match: MatchRecord): number => match.milestone?.version ?? match.version;
