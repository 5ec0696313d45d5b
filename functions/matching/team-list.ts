// A queue's teams as a list, whether its settings spell them out or use the shorthand.
import { z } from "zod";
import { quote } from "../basics/errors.ts";
import { isRecord } from "../basics/json.ts";
import { id, numberMap, queryText, tidied } from "../model/fields.ts";
import { LIMITS } from "../model/limits.ts";
import { Schedule, type Scheduled, scheduled } from "./schedule.ts";
import { count, playerCount, type Refuse, seconds } from "./setting-types.ts";

/** A player's choice of teams, and of roles, is kept as the bits of one number. */
export const MOST_KINDS = 30;
const MOST_ROLES = 16;

export const rolesSetting = numberMap(1, MOST_ROLES);
const minimum = scheduled(count(0, LIMITS.matchPlayers), { fromZero: false });

export const teamSchema = z.strictObject({
  name: id.describe("Copies are named `squad_1`, `squad_2` and so on."),
  size: scheduled(playerCount).describe("Its players when it is full."),
  minSize: minimum.optional().meta({ description: "Its fewest players. It may be 0.", shownDefault: "`size`" }),
  count: scheduled(playerCount).optional().meta({ description: "Copies of this team.", shownDefault: "1" }),
  minCount: minimum.optional().meta({ description: "How many copies must be in use.", shownDefault: "`count`" }),
  accepts: queryText.optional().meta({
    description: "A [query](queries.md) that each of its players must satisfy.",
    shownDefault: "anyone",
  }),
  roles: rolesSetting.optional().describe("Its places for each [role](competitive.md#roles)."),
});

export const teamSettings = {
  maxPlayers: playerCount.optional().meta({
    description: "A full match; 200 at most.",
    shownDefault: "4, or what the teams hold",
  }),
  minPlayers: playerCount
    .optional()
    .meta({ description: "The smallest match. It may be 1.", shownDefault: "`maxPlayers`" }),
  partialAfterSeconds: seconds
    .default(10)
    .describe("The wait after which a [short match](#sizes) will do. 0 means never."),
  teamCount: playerCount.optional().describe("With `teamSize`, short for so many equal `teams`."),
  teamSize: playerCount.optional().describe("The players of each of those teams."),
  roles: rolesSetting.optional().describe("Each of those teams' places for each [role](competitive.md#roles)."),
  teams: z
    .array(tidied(teamSchema))
    .min(1)
    .max(MOST_KINDS)
    .optional()
    .describe("[Named teams](rules.md#teams), of any sizes."),
  teamAssignment: z.enum(["round-robin", "balanced"]).optional().meta({
    description: "How tickets are [dealt to teams](#sizes): `round-robin` or `balanced`.",
    shownDefault: "`balanced` with `skill` or `adaptive`",
  }),
};

export type TeamSettings = z.output<z.ZodObject<typeof teamSettings>>;
export type TeamSetting = z.output<typeof teamSchema>;
export type Sizes = Pick<TeamSettings, "teamCount" | "teamSize"> & { maxPlayers: number; minPlayers: number };

/** An entry of `teams`, which stands for all of its copies. */
export interface TeamKind {
  name: string;
  size: Schedule;
  minSize: Schedule;
  count: Schedule;
  minCount: Schedule;
  accepts: string | undefined;
  roles: Record<string, number> | undefined;
}

export interface Team {
  name: string;
  /** The most players that it ever holds. */
  size: number;
  kind: TeamKind;
}

const greatest = (schedule: Schedule): number => schedule.greatestBy(Infinity);

/** Before a minimum applies it is Infinity, which stands for "as many as there is room for". */
function minimumFrom(setting: Scheduled | undefined, partialAfterSeconds: number): Schedule {
  const steps = typeof setting === "number" ? { [partialAfterSeconds || Infinity]: setting } : setting;
  return new Schedule(steps ?? Infinity, 0, Infinity);
}

function kindOf(team: TeamSetting, partialAfterSeconds: number): TeamKind {
  return {
    name: team.name,
    size: new Schedule(team.size, Number.NaN),
    minSize: minimumFrom(team.minSize, partialAfterSeconds),
    count: new Schedule(team.count ?? 1, Number.NaN),
    minCount: minimumFrom(team.minCount, partialAfterSeconds),
    accepts: team.accepts,
    roles: team.roles,
  };
}

/** A queue without teams has one team of everyone. */
export function teamsOf(queue: TeamSettings & Sizes): Team[] {
  const { teamCount, teamSize, maxPlayers, roles, partialAfterSeconds } = queue;
  const settings = queue.teams ?? [{ name: "team", size: teamSize ?? maxPlayers, count: teamCount, roles }];
  return settings.flatMap((setting) => {
    const kind = kindOf(setting, partialAfterSeconds);
    const length = greatest(kind.count);
    const nameOf = (copy: number): string => (length > 1 ? `${kind.name}_${copy + 1}` : kind.name);
    return Array.from({ length }, (_, copy) => ({ name: nameOf(copy), size: greatest(kind.size), kind }));
  });
}

export const kindsOf = (teams: readonly Team[]): TeamKind[] => [...new Set(teams.map(({ kind }) => kind))];

/** The least that a kind of team ever asks for. */
export const leastOf = ({ size, minSize, count, minCount }: TeamKind): { minSize: number; minCount: number } => ({
  minSize: Math.min(...size.values, ...minSize.values),
  minCount: Math.min(...count.values, ...minCount.values),
});

/** Whether a match may ever go without this team, as a royale may without its last squads. */
export const isOptional = ({ kind }: Team): boolean => leastOf(kind).minCount < kind.count.greatestBy(Infinity);

function shorthandSizes(settings: TeamSettings, refuse: Refuse): Sizes {
  let { maxPlayers, teamCount, teamSize } = settings;
  if (teamCount !== undefined || teamSize !== undefined) {
    teamCount ??= (maxPlayers ?? Number.NaN) / (teamSize ?? 1);
    teamSize ??= (maxPlayers ?? Number.NaN) / teamCount;
    if (!Number.isInteger(teamCount) || !Number.isInteger(teamSize))
      refuse("set both teamCount and teamSize, or one of them and a maxPlayers that it divides");
    const places = teamCount * teamSize;
    if ((maxPlayers ?? places) !== places) refuse(`maxPlayers is ${maxPlayers}, but teamCount × teamSize is ${places}`);
    if (places > LIMITS.matchPlayers) refuse(`teamCount × teamSize must be ${LIMITS.matchPlayers} at most`);
    maxPlayers = places;
  }
  maxPlayers ??= 4;
  const minPlayers = settings.minPlayers ?? maxPlayers;
  if (minPlayers > maxPlayers) refuse(`minPlayers (${minPlayers}) is more than maxPlayers (${maxPlayers})`);
  return { maxPlayers, minPlayers, teamCount, teamSize };
}

function checkTeam(team: TeamSetting, place: string, refuse: Refuse): void {
  for (const [most, least] of [
    ["size", "minSize"],
    ["count", "minCount"],
  ] as const) {
    const limit = greatest(new Schedule(team[most] ?? 1, Number.NaN));
    if (Number.isNaN(limit)) refuse(`${place}.${most} cannot be lifted with null`);
    const asked = Math.max(
      ...Object.values(isRecord(team[least]) ? team[least] : { 0: team[least] }).map((each) => each ?? 0),
    );
    if (asked > limit) refuse(`${place}.${least} (${asked}) is more than its ${most} (${limit})`);
  }
}

/** The sizes that follow from a queue's settings. Beside `teams`, the shorthand may only repeat them. */
export function sizesOf(settings: TeamSettings, refuse: Refuse): Sizes {
  if (!settings.teams) return shorthandSizes(settings, refuse);
  for (const [index, team] of settings.teams.entries()) checkTeam(team, `teams[${index}]`, refuse);
  if (settings.roles) refuse("roles cannot go beside teams; give each team its own roles");
  const teams = teamsOf({ ...settings, maxPlayers: 0, minPlayers: 0 });
  const twice = teams.find(({ name }, index) => teams.findIndex((other) => other.name === name) < index);
  if (twice) refuse(`teams: two are named ${quote(twice.name)}`);
  const fewest = kindsOf(teams)
    .map(leastOf)
    .reduce((sum, { minSize, minCount }) => sum + minSize * minCount, 0);
  const sizes = {
    maxPlayers: teams.reduce((sum, { size }) => sum + size, 0),
    minPlayers: Math.max(1, fewest),
    teamCount: teams.length,
    teamSize: teams.every(({ size }) => size === teams[0]!.size) ? teams[0]!.size : undefined,
  };
  if (sizes.maxPlayers > LIMITS.matchPlayers)
    refuse(`teams hold ${sizes.maxPlayers} players, and the limit is ${LIMITS.matchPlayers}`);
  for (const name of Object.keys(sizes) as (keyof Sizes)[]) {
    if ((settings[name] ?? sizes[name]) !== sizes[name])
      refuse(`${name} is ${settings[name]}, but by teams it is ${sizes[name] ?? "not one number"}; leave it out`);
  }
  return sizes;
}
