// The door refuses a ticket that no match could ever hold, and no other.
import { playersOf } from "../checker/players.ts";
import { hasRegion } from "../checker/regions.ts";
import { excessOf, numbersIn } from "../checker/rule-types.ts";
import { teamsOf } from "../checker/sizes.ts";
import { matchesIn } from "../checker.ts";
import { shown, ticketOf } from "./table.ts";

/** One for each stage of the schedules that cases have, and one for limits that widen tick by tick. */
const WAITS = [0, 5, 10, 15, 60];

const lasting = ({ rules = [] }) => rules.filter(({ untilSeconds }) => untilSeconds === undefined);

const lacksNumber = (ticket, queue) =>
  lasting(queue).some(
    ({ type, property }) =>
      (type === "spread" || type === "teamGap") &&
      numbersIn(playersOf([ticket], queue), property, queue).some(Number.isNaN),
  );

/** What a ticket breaks by itself, however long it waits and whoever joins it. */
function brokenForGood(ticket, queue) {
  if (teamsOf(queue).every(({ room }) => ticket.players.length > room)) return "size";
  const isBroken = (rule, waited) =>
    rule.type === "latency"
      ? !hasRegion([ticket], { ...queue, rules: [rule], maxLatencyMs: undefined }, waited)
      : excessOf(rule, [[ticket]], queue, waited) === Infinity;
  return lasting(queue).find((rule) => rule.type !== "expression" && WAITS.every((waited) => isBroken(rule, waited)))
    ?.type;
}

/** Lone players who ask for nothing, and are like the ticket's leader but for what a match needs some variety in. */
const partnersFor = ({ properties }) =>
  ["red", "blue", "blue", "red", "blue"].map((side, index) => ({
    id: `partner${index}`,
    properties: { ...properties, side, hero: `hero${index}`, roles: undefined, blocked: undefined },
  }));

export function faultAtDoor(table, seen = () => {}) {
  const { queue, tickets, pool } = table;
  for (const ticket of tickets) {
    const reason = lacksNumber(ticket, queue) ? "number" : brokenForGood(ticket, queue);
    if (reason && pool.includes(ticket)) return `The door lets in a ticket that breaks ${reason}: ${ticket.id}`;
    if (reason) seen(reason);
    if (reason || pool.includes(ticket)) continue;
    seen("another reason");
    for (const age of WAITS) {
      for (const others of [partnersFor(ticket), pool]) {
        const [own, ...rest] = [ticket, ...others].map((each) => ticketOf({ ...each, age, query: "" }));
        const match = matchesIn(rest, queue, { required: [own] }).next().value;
        if (match)
          return `The door refuses one who could play: ${shown(match)} at ${age} s (${table.refusalOf(ticket)})`;
      }
    }
  }
}
