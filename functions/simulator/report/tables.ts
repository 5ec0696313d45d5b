// Results as rows of text, for both the terminal and the report.
import type { Result } from "../results.ts";
import type { Figures } from "../statistics.ts";

export interface Table {
  title: string;
  head: string[];
  /** In a comparison, `run` says whose row it is. */
  rows: { cells: string[]; run?: number }[];
  /** How many leading columns hold words. The rest hold numbers. */
  wordColumns: number;
}

export const RUN_LETTERS = ["A", "B"];
const ENDINGS = { matched: "Matched", expired: "Timed out", left: "Gave up", refused: "Refused" };

const fixed = (value: number, digits: number): string =>
  value.toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits });
const count = (value: number): string => fixed(value, 0);
const seconds = (value?: number): string => (value === undefined ? "-" : `${fixed(value, 1)} s`);
const points = (value?: number): string => (value === undefined ? "-" : fixed(value, value < 1 && value > 0 ? 2 : 1));

/** Never rounds a few to none, or most to all. */
function share(part: number, whole: number): string {
  if (whole === 0) return "-";
  if (part === 0 || part === whole) return part === 0 ? "0%" : "100%";
  const percent = (100 * part) / whole;
  return percent < 0.1 ? "<0.1%" : percent > 99.9 ? ">99.9%" : `${fixed(percent, 1)}%`;
}

type Measure<Of> = [name: string, show: (figures: Of) => string];

/** Without the measures that have nothing to say, such as the team gap of a mode with no teams. */
function measuresOf(runs: Result[]): Measure<Figures>[] {
  const some = (field: keyof Figures): boolean => runs.some(({ overall }) => overall[field]);
  const measures: (Measure<Figures> | false)[] = [
    ["Tickets", ({ tickets }) => count(tickets)],
    ...(["matched", "expired", "left", "refused"] as const).map(
      (status): Measure<Figures> | false =>
        (status === "matched" || status === "expired" || some(status)) && [
          ENDINGS[status],
          (figures) => share(figures[status], figures.tickets),
        ],
    ),
    ...(["p50", "p90", "p99"] as const).map(
      (rank): Measure<Figures> => [`Wait ${rank}`, ({ wait_seconds }) => seconds(wait_seconds?.[rank])],
    ),
    some("skill_spread") && ["Skill spread", ({ skill_spread }) => points(skill_spread?.mean)],
    some("team_gap") && ["Team gap", ({ team_gap }) => points(team_gap?.mean)],
  ];
  return measures.filter((measure) => measure !== false);
}

/** A row for each measure, and a column for each run. */
export function overallTable(runs: Result[]): Table {
  const measures: Measure<Result["overall"]>[] = [...measuresOf(runs), ["Matches", ({ matches }) => count(matches)]];
  if (runs.some(({ overall }) => overall.partial_matches > 0))
    measures.push(["Partial matches", ({ partial_matches, matches }) => share(partial_matches, matches)]);
  return {
    title: "Overall",
    head: ["", ...runs.map((_, run) => (runs.length > 1 ? String(RUN_LETTERS[run]) : ""))],
    rows: measures.map(([name, show]) => ({ cells: [name, ...runs.map(({ overall }) => show(overall))] })),
    wordColumns: 1,
  };
}

function bandName({ from, to }: Result["by_skill"][number]): string {
  if (from === null) return to === null ? "all" : `under ${to}`;
  return to === null ? `${from} and up` : `${from} to ${to}`;
}

export function breakdownTables(runs: Result[]): Table[] {
  const measures = measuresOf(runs);
  const table = (title: string, column: string, least: number, groups: [string, Figures][][]): Table[] => {
    const rows = (groups[0] ?? []).flatMap((_, index) =>
      groups.map((each, run) => {
        const [name, figures] = each[index] as [string, Figures];
        const cells = [run === 0 ? name : "", ...measures.map(([, show]) => show(figures))];
        return { cells, run: runs.length > 1 ? run : undefined };
      }),
    );
    const head = [column, ...measures.map(([name]) => name)];
    return rows.length >= least * runs.length ? [{ title, head, rows, wordColumns: 1 }] : [];
  };
  return [
    table(
      "By mode",
      "Mode",
      2,
      runs.map((run) => run.by_mode.map((group) => [group.mode, group])),
    ),
    table(
      "By skill band",
      "Skill",
      1,
      runs.map((run) => run.by_skill.map((group) => [bandName(group), group])),
    ),
    table(
      "By party size",
      "Players",
      1,
      runs.map((run) => run.by_party_size.map((group) => [`${group.size}`, group])),
    ),
    table(
      "By region",
      "Region",
      1,
      runs.map((run) => run.by_region.map((group) => [group.region, group])),
    ),
  ].flat();
}

function listing(runs: Result[], table: Omit<Table, "rows">, rowsOf: (result: Result) => string[][]): Table[] {
  const rows = runs.flatMap((result, run) =>
    rowsOf(result).map((cells) => ({ cells, run: runs.length > 1 ? run : undefined })),
  );
  return rows.length > 0 ? [{ ...table, rows }] : [];
}

export const refusalTables = (runs: Result[]): Table[] =>
  listing(runs, { title: "Refused tickets", head: ["Why", "Tickets", "First line"], wordColumns: 1 }, ({ refusals }) =>
    refusals.map(({ message, tickets, line }) => [message, count(tickets), String(line ?? "-")]),
  );

export const longestWaitTables = (runs: Result[]): Table[] =>
  listing(
    runs,
    { title: "Longest waits", head: ["Players", "Properties", "Query", "Ending", "Arrived", "Waited"], wordColumns: 4 },
    ({ longest_waits }) =>
      longest_waits.map(({ players, properties, query, status, at, waited_seconds }) => [
        players.join(", "),
        Object.entries(properties)
          .map(([key, value]) => `${key}: ${typeof value === "number" ? Number(value.toFixed(2)) : value}`)
          .join("; "),
        query || "*",
        ENDINGS[status],
        seconds(at),
        seconds(waited_seconds),
      ]),
  );
