// No two have the same value, such as the same hero. A player who has none clashes with nobody.
import { isPrivate } from "../properties.ts";
import { ruleType } from "../rule.ts";
import { propertyName } from "../setting-types.ts";
import { accumulated, per, type Sum, trackerOf } from "./parts/accumulated.ts";
import { giveSample, textOf } from "./parts/values.ts";

export const different = ruleType(
  "different",
  "No two have the same value.",
  { property: propertyName, per },
  ({ property, per }, setup) => {
    const valuesIn = setup.derive(({ members }) => members.flatMap((member) => textOf(member, property) ?? []));
    const atMost = (times: number): Sum<readonly string[]> => ({
      empty: [],
      add(taken, ticket) {
        const all = taken.concat(valuesIn(ticket));
        const isTooCommon = (value: string): boolean => all.filter((each) => each === value).length > times;
        return valuesIn(ticket).some(isTooCommon) ? undefined : all;
      },
    });
    return {
      ...accumulated(atMost(1), per),
      ...(per === "team" && { tracker: (pool) => trackerOf(atMost(setup.teams.length), pool) }),
      because: `too many of you have the same ${property}`,
      isDiscreet: isPrivate(setup.queue.properties, property),
      classOf: (ticket) => JSON.stringify(valuesIn(ticket)),
      sample({ members }, random) {
        const first = random.below(3 * setup.shapes.full.most);
        for (const [index, { properties }] of members.entries()) giveSample(properties, property, first + index, setup);
      },
    };
  },
);
