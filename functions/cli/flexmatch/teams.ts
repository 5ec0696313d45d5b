// A rule set's teams: one by one as its rules name them, and as a queue lists them.
import { isDeepStrictEqual } from "node:util";
import { quote } from "../../basics/errors.ts";
import type { Scheduled } from "../../matching/schedule.ts";
import type { TeamSetting } from "../../matching/team-list.ts";
import { LIMITS } from "../../model/limits.ts";
import type { Document, Place } from "./document.ts";
import { type FlexTeam, teamSchema } from "./rule-set.ts";
import { type Expansion, limitOf, mapStages, type Stage, scheduleOf, stagesOf } from "./stages.ts";

/** One copy of a team. */
export interface Team {
  name: string;
  /** The name of the entry that it is a copy of. */
  kind: string;
  stages: Stage<FlexTeam>[];
  /** The terms of a query that its players must satisfy. */
  accepts: string[];
}

type Named = Pick<Team, "name" | "kind">;

/** A name may be a copy's, or stand for all the copies. */
export function teamsNamed<Each extends Named>(names: string[], teams: Each[], place: Place): Each[] {
  const named = (name: string): Each[] => teams.filter((team) => [team.name, team.kind, "*"].includes(name));
  for (const name of names) if (named(name).length === 0) place.refuse(`there is no team ${quote(name)}`);
  return [...new Set(names.flatMap(named))];
}

export const mayBeEmpty = ({ stages }: Team): boolean => stages.some(({ value }) => value.minPlayers === 0);

export function teamsIn({ ruleSet, at }: Document, expansions: Expansion[]): Team[] {
  const players = ruleSet.teams.reduce((sum, { maxPlayers, quantity }) => sum + maxPlayers * quantity, 0);
  if (players > LIMITS.matchPlayers)
    at("teams").refuse(`they hold ${players} players, and the limit is ${LIMITS.matchPlayers}`);
  const copies = ruleSet.teams.flatMap((team, index) =>
    Array.from({ length: team.quantity }, (_, copy) => ({
      name: team.quantity > 1 ? `${team.name}_${copy + 1}` : team.name,
      kind: team.name,
      team,
      place: at("teams", index),
    })),
  );
  const targets = expansions.map(({ of, names, place }) => (of === "teams" ? teamsNamed(names, copies, place) : []));
  return copies.map((copy) => {
    const { name, kind, team, place } = copy;
    if (copies.find((other) => other.name === name) !== copy) place.refuse(`another team is named ${quote(name)}`);
    const own = expansions.filter((_, index) => targets[index]?.includes(copy));
    const stages = stagesOf(team, own, teamSchema);
    const crossed = stages.find(({ value }) => value.minPlayers > value.maxPlayers);
    if (crossed) place.refuse(`minPlayers is more than maxPlayers${crossed.at > 0 ? ` at ${crossed.at} s` : ""}`);
    return { name, kind, stages, accepts: [] };
  });
}

/** FlexMatch settles for the minimum at once, which takes a schedule: a plain `minSize` would wait. */
function settingsOf({ stages, accepts }: Team): Omit<TeamSetting, "name"> {
  const isAlwaysFull = stages.every(({ value }) => value.minPlayers === value.maxPlayers);
  return {
    size: limitOf(mapStages(stages, ({ maxPlayers }) => maxPlayers)) as Scheduled,
    minSize: isAlwaysFull ? undefined : scheduleOf(mapStages(stages, ({ minPlayers }) => minPlayers)),
    accepts: accepts.join(" ") || undefined,
  };
}

/** Copies stay one entry, unless a rule or an expansion tells them apart. */
export function teamSettingsOf(teams: Team[]): TeamSetting[] {
  return [...Map.groupBy(teams, ({ kind }) => kind)].flatMap(([name, copies]) => {
    const [first, ...others] = copies.map(settingsOf);
    return first && others.length > 0 && others.every((other) => isDeepStrictEqual(other, first))
      ? [{ name, count: copies.length, ...first }]
      : copies.map((copy) => ({ name: copy.name, ...settingsOf(copy) }));
  });
}
