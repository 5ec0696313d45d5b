// FlexMatch's property expressions, such as avg(teams[*].players.attributes[skill]).
import { quote } from "../../basics/errors.ts";
import type { Place } from "./document.ts";
import type { Attribute } from "./rule-set.ts";
import { type Team, teamsNamed } from "./teams.ts";

export interface Scope extends Place {
  teams: Team[];
  attributes: Attribute[];
}

export interface Measurement {
  /** The functions, innermost first. */
  functions: string[];
  teams: Team[];
  /** Whether it starts from a list for each team, and not from the one list of one team. */
  isPerTeam: boolean;
  of: "teams" | "players" | "ids" | Attribute;
}

const FUNCTIONS = ["min", "max", "avg", "median", "sum", "count", "stddev", "flatten", "set_intersection"];
const CALL = /^(\w+)\s*\((.*)\)$/s;
const PATH = /^teams?\[([^\]]+)\](\.players(\[player[iI]d\]|\.attributes\[([^\]]+)\])?)?$/;

/** Whether a `referenceValue` is meant as an expression. One with a slip in it must not pass for plain text. */
export const isMeasurement = (value: unknown): value is string =>
  typeof value === "string" && /\bteams?\s*\[/.test(value);

export function attributeNamed(name: string, { attributes, refuse }: Scope): Attribute {
  return (
    attributes.find((each) => each.name === name) ?? refuse(`there is no attribute ${quote(name)} in playerAttributes`)
  );
}

export function parseMeasurement(text: string, scope: Scope): Measurement {
  const functions: string[] = [];
  let inner = text.trim();
  for (let call = CALL.exec(inner); call; call = CALL.exec(inner)) {
    const [, name = "", argument = ""] = call;
    if (!FUNCTIONS.includes(name))
      scope.refuse(`there is no function ${quote(name)}; there are ${FUNCTIONS.join(", ")}`);
    functions.unshift(name);
    inner = argument.trim();
  }
  const [, list = "", players, ids, attribute] =
    PATH.exec(inner) ?? scope.refuse(`${quote(inner)} is not a path such as teams[*].players.attributes[skill]`);
  const names = list.split(",").map((name) => name.trim());
  const teams = teamsNamed(names, scope.teams, scope);
  const of = attribute ? attributeNamed(attribute.trim(), scope) : ids ? "ids" : players ? "players" : "teams";
  return { functions, teams, isPerTeam: teams.length > 1 || names.includes("*"), of };
}
