// What `--json` prints. The tables of the terminal and the report are drawn from it.
import type { Properties } from "../model/fields.ts";
import type { Ledger, Outcome, Refusal } from "./ledger.ts";
import { bandEdges, bandOf, type Figures, figuresOf, groupsOf, rounded, valuesOf } from "./statistics.ts";

const SKILL_BANDS = 8;

export interface Result {
  config: string;
  overall: Figures & { matches: number; partial_matches: number };
  /** From `from` up to but not including `to`, where null is no limit. Tickets without a skill are in no band. */
  by_skill: ({ from: number | null; to: number | null } & Figures)[];
  by_party_size: ({ size: number } & Figures)[];
  by_region: ({ region: string } & Figures)[];
  by_mode: ({ mode: string } & Figures)[];
  refusals: Refusal[];
  longest_waits: {
    players: string[];
    mode: string;
    properties: Properties;
    query: string;
    at: number;
    waited_seconds: number;
    status: Outcome["status"];
  }[];
}

export interface Results {
  traffic: { description: string; modes: string[]; duration_seconds: number };
  runs: Result[];
}

function breakdown<Key extends string | number, Label>(
  outcomes: Outcome[],
  keyOf: (outcome: Outcome) => Key | undefined,
  labelOf: (key: Key) => Label,
): (Label & Figures)[] {
  return [...groupsOf(outcomes, keyOf)]
    .filter((group): group is [Key, Outcome[]] => group[0] !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, group]) => ({ ...labelOf(key), ...figuresOf(group) }));
}

/** The groups depend on the traffic alone, so those of two runs line up. */
export function resultOf(config: string, { outcomes, matches, partialMatches, refusals, longest }: Ledger): Result {
  const edges = bandEdges(
    valuesOf(outcomes, ({ skill }) => skill),
    SKILL_BANDS,
  );
  return {
    config,
    overall: { ...figuresOf(outcomes), matches, partial_matches: partialMatches },
    by_skill: breakdown(
      outcomes,
      ({ skill }) => (skill === undefined ? undefined : bandOf(edges, skill)),
      (band) => ({ from: edges[band - 1] ?? null, to: edges[band] ?? null }),
    ),
    by_party_size: breakdown(
      outcomes,
      ({ size }) => size,
      (size) => ({ size }),
    ),
    by_region: breakdown(
      outcomes,
      ({ region }) => region,
      (region) => ({ region }),
    ),
    by_mode: breakdown(
      outcomes,
      ({ mode }) => mode,
      (mode) => ({ mode }),
    ),
    refusals: [...refusals.values()],
    longest_waits: longest.map(({ entry: { candidate, arrival }, outcome }) => ({
      players: [...candidate.players],
      mode: candidate.mode,
      properties: candidate.properties,
      query: arrival.ticket.query,
      at: rounded(outcome.queuedAt / 1000),
      waited_seconds: rounded(outcome.waitedMs / 1000),
      status: outcome.status,
    })),
  };
}
