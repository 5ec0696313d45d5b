import { numberOf } from "../../../basics/json.ts";
import { type Candidate, type Player, playerValue } from "../../candidate.ts";
import { declarationOf, isPrivate } from "../../properties.ts";
import type { Rule, Setup } from "../../rule.ts";

interface NumericProperty {
  /** NaN for a player who has no number. */
  of(player: Player): number;
  /** What any rule on it has. `scale` is about how far apart made-up players' values should be. */
  parts(scale: number): Pick<Rule, "refusal" | "sample" | "isDiscreet">;
}

/** A property that a rule reads as a number. */
export function numericProperty(property: string, { queue, numbers, refuse }: Setup): NumericProperty {
  const declared = declarationOf(queue.properties, property);
  if ((declared?.type ?? "number") !== "number")
    refuse(`it needs a number, and properties.${property} is a ${declared?.type}`);
  numbers.add(property);
  const fallback = property === "skill" ? queue.defaultSkill : Number.NaN;
  const of = (player: Player): number => {
    const number = numberOf(playerValue(player, property));
    return Number.isNaN(number) ? fallback : number;
  };
  const lacksIt = ({ members }: Candidate): boolean => members.some((member) => Number.isNaN(of(member)));
  return {
    of,
    parts: (scale) => ({
      isDiscreet: isPrivate(queue.properties, property),
      refusal: (ticket) => (lacksIt(ticket) ? `properties.${property} must be a number` : undefined),
      sample({ properties }, random) {
        const width = Number.isFinite(scale) && scale > 0 ? scale : 1;
        const middle = numberOf(declared?.default) || 4 * width;
        properties[property] ??= Number((middle + 1.5 * width * random.normal()).toPrecision(3));
      },
    }),
  };
}
