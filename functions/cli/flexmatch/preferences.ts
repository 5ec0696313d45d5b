// What a rule set says of the order in which tickets are tried, and of how teams are dealt. None of it refuses anybody.
import type { Preference } from "../../matching/basics.ts";
import type { Declaration } from "../../matching/properties.ts";
import { quote } from "../../model/errors.ts";
import type { Document } from "./document.ts";
import { attributeNamed, type Scope } from "./measurement.ts";
import type { Team } from "./teams.ts";

const MOST_PREFERENCES = 8;

export interface Preferences {
  prefer: Preference[];
  /** What each sorted attribute of a party comes to, where that is not the mean. */
  parties: Map<string, Declaration["party"]>;
  isBalanced: boolean;
}

export function preferencesIn({ ruleSet, at }: Document, teams: Team[]): Preferences {
  const { algorithm, playerAttributes: attributes } = ruleSet;
  const scopeAt = (...path: (string | number)[]): Scope => ({ ...at(...path), teams, attributes });
  const prefer: Preference[] = [];
  const parties: Preferences["parties"] = new Map();

  function add(way: "close" | "high" | "low", name: string, aggregation: string | undefined, scope: Scope): void {
    const { type } = attributeNamed(name, scope);
    if (type !== "number")
      return scope.warn(`the sort by ${quote(name)} is not kept, since only numbers can be preferred`);
    if (prefer.length === MOST_PREFERENCES)
      return scope.warn(
        `the sort by ${quote(name)} is not kept, since a queue has ${MOST_PREFERENCES} preferences at most`,
      );
    prefer.push({ [way]: name } as Preference);
    const party = aggregation === "min" || aggregation === "max" ? aggregation : undefined;
    if (!parties.has(name)) parties.set(name, party);
    else if (parties.get(name) !== party)
      scope.warn(`partyAggregation is not kept, since an earlier sort has another for ${quote(name)}`);
  }

  for (const [index, rule] of ruleSet.rules.entries()) {
    if (!("sortAttribute" in rule)) continue;
    const [scope, ascends] = [scopeAt("rules", index), rule.sortDirection === "ascending"];
    if (rule.type === "absoluteSort") add(ascends ? "low" : "high", rule.sortAttribute, rule.partyAggregation, scope);
    else if (ascends) add("close", rule.sortAttribute, rule.partyAggregation, scope);
    else
      scope.warn(
        `the sort by ${quote(attributeNamed(rule.sortAttribute, scope).name)} is not kept, since the farthest cannot be preferred`,
      );
  }

  const {
    strategy,
    batchingPreference,
    sortByAttributes = [],
    balancedAttribute,
    backfillPriority = "normal",
  } = algorithm;
  const [sorting, balancing] = [scopeAt("algorithm", "sortByAttributes"), scopeAt("algorithm", "balancedAttribute")];
  if (batchingPreference === "sorted" && sortByAttributes.length === 0) sorting.refuse('it is needed with "sorted"');
  if (batchingPreference === "sorted")
    for (const name of sortByAttributes) add("close", name, parties.get(name), sorting);
  else if (sortByAttributes.length > 0) sorting.warn('it is not kept, since batchingPreference is not "sorted"');
  if (batchingPreference === "fastestRegion")
    at("algorithm", "batchingPreference").warn(
      "fastestRegion is not kept: players meet in any region that the rules allow, and play in the best of those",
    );
  if (backfillPriority !== "normal" && backfillPriority !== "high")
    at("algorithm", "backfillPriority").warn("low is not kept: running matches are filled before new ones are made");

  if (strategy !== "balanced") {
    if (balancedAttribute) balancing.warn('it is not kept, since strategy is not "balanced"');
    return { prefer, parties, isBalanced: false };
  }
  const { name, type } = attributeNamed(
    balancedAttribute ?? balancing.refuse('it is needed with "balanced"'),
    balancing,
  );
  if (type !== "number") balancing.refuse(`${quote(name)} must be a number`);
  if (name !== "skill" && teams.length > 1)
    balancing.warn(
      `teams are balanced by the property "skill", so send each player's ${quote(name)} under that name too`,
    );
  return { prefer, parties, isBalanced: teams.length > 1 };
}
