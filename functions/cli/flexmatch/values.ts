// A measurement in CEL. Its nested lists are kept as loops around one item, so that they need not all be built.
import { quote } from "../../basics/errors.ts";
import type { Measurement, Scope } from "./measurement.ts";
import { mayBeEmpty } from "./teams.ts";

interface Loop {
  variable: string;
  over: string;
}

export interface Value {
  /** One for each level of list, outermost first. A level that has been flattened is several loops. */
  levels: Loop[][];
  item: string;
  type: "number" | "string" | "player";
}

const RESERVED = /^(in|true|false|null)$/;
const member = (owner: string, key: string): string =>
  /^[A-Za-z_]\w*$/.test(key) && !RESERVED.test(key) ? `${owner}.${key}` : `${owner}[${JSON.stringify(key)}]`;

/** The innermost list. */
export function lastList({ levels, item }: Value): string {
  const listOf = (inner: string, { variable, over }: Loop, index: number): string => {
    if (index > 0) return `${over}.map(${variable}, ${inner}).flatten()`;
    return inner === variable ? over : `${over}.map(${variable}, ${inner})`;
  };
  return (levels.at(-1) ?? []).toReversed().reduce(listOf, item);
}

/** The value with each innermost list turned into one item. */
export const collapsed = (value: Value, item: (list: string) => string, type = value.type): Value => ({
  levels: value.levels.slice(0, -1),
  item: item(lastList(value)),
  type,
});

/** That `condition` holds of every item. */
export const forAll = ({ levels, item }: Value, condition: (item: string) => string): string =>
  levels.flat().reduceRight((inner, { variable, over }) => `${over}.all(${variable}, ${inner})`, condition(item));

/** Whether the innermost lists are those of a `string_list` attribute. */
export const endsInLists = ({ levels }: Value): boolean => levels.at(-1)?.[0]?.variable === "item";

function pathOf({ teams, isPerTeam, of }: Measurement, scope: Scope): Value {
  const names = teams.length === scope.teams.length ? "teams" : JSON.stringify(teams.map(({ name }) => name));
  if (of === "teams" && isPerTeam) return { levels: [[{ variable: "t", over: names }]], item: "t", type: "player" };
  const levels = isPerTeam
    ? [[{ variable: "t", over: names }], [{ variable: "p", over: "teams[t]" }]]
    : [teams.map(({ name }) => ({ variable: "p", over: scope.teams.length > 1 ? member("teams", name) : "players" }))];
  if (typeof of === "string")
    return of === "ids" ? { levels, item: "p.id", type: "string" } : { levels, item: "p", type: "player" };
  const item = member("p.properties", of.name);
  if (of.type === "string_number_map") return scope.refuse(`${quote(of.name)} is a map, which only a sort can read`);
  if (of.type === "string_list")
    return { levels: [...levels, [{ variable: "item", over: item }]], item: "item", type: "string" };
  return { levels, item, type: of.type };
}

function flattened(value: Value): Value {
  const [first = [], second, ...rest] = value.levels;
  if (!second) return value;
  const isEveryone = first[0]?.over === "teams" && second[0]?.over === "teams[t]";
  return { ...value, levels: [isEveryone ? [{ variable: "p", over: "players" }] : [...first, ...second], ...rest] };
}

function intersected(value: Value, { refuse }: Scope): Value {
  if (value.type !== "string" || value.levels.length < 2) refuse("an intersection needs lists of strings");
  const { levels, item } = collapsed(
    collapsed(value, (list) => list),
    (lists) => `${lists}.intersection()`,
  );
  return { levels: [...levels, [{ variable: "common", over: item }]], item: "common", type: "string" };
}

/** For a figure such as the mean, which a team of nobody lacks. It is taken over the lists at `level`. */
function withoutEmptyTeams(value: Value, level: number, { teams }: Measurement, needs: string[], scope: Scope): Value {
  const [[outer] = [], inner = []] = [value.levels[0], value.levels.at(level)];
  const isOfEachTeam = inner[0]?.over === "teams[t]";
  const mayBeNobody = teams.length < scope.teams.length && teams.every(mayBeEmpty);
  if (!inner.some(({ variable }) => variable === "p") || !(isOfEachTeam ? teams.some(mayBeEmpty) : mayBeNobody))
    return value;
  scope.warn("FlexMatch does not say what an empty team measures; here such a team is left out");
  if (mayBeNobody) needs.push(teams.map(({ name }) => `size(${member("teams", name)})`).join(" + "));
  const inUse = { variable: "t", over: `${outer?.over}.filter(t, size(teams[t]) > 0)` };
  return isOfEachTeam ? { ...value, levels: value.levels.with(0, [inUse]) } : value;
}

/** Adds to `needs` each count of players that must not be 0 for the value to exist. */
export function measured(measurement: Measurement, needs: string[], scope: Scope): Value {
  return measurement.functions.reduce(
    (value, name) => {
      if (value.levels.length === 0) scope.refuse(`${name} needs a list, and is given one value`);
      if (name === "flatten") return flattened(value);
      if (name === "set_intersection")
        return intersected(withoutEmptyTeams(value, -2, measurement, needs, scope), scope);
      if (name === "count") return collapsed(value, (list) => `size(${list})`, "number");
      if (value.type !== "number") scope.refuse(`${name} needs numbers`);
      if (name === "stddev")
        scope.warn("FlexMatch does not say which stddev it means; this is that of a whole population");
      const whole = name === "sum" ? value : withoutEmptyTeams(value, -1, measurement, needs, scope);
      return collapsed(whole, (list) => `${list}.${name === "avg" ? "mean" : name}()`);
    },
    pathOf(measurement, scope),
  );
}
