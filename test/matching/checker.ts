// A brute-force reading of the rules, which shares no code with the engine.
//
// A queue is its settings, with the defaults filled in. A ticket is
//   { players, properties, terms, age, latencies?, party?, opponents?, held? }
// where `players` are ids, `properties` are the leader's, `age` is in seconds, `party` has what other members gave as
// { id, properties, latencies }, `opponents` are { players, secondsAgo }, and `held` maps seated players to their roles.
import { hasRegion } from "./checker/regions.ts";
import { excessOf } from "./checker/rule-types.ts";
import { waitOf } from "./checker/schedules.ts";
import { keepsChoices, placeFaults, skillGapExcess, ticketFaults } from "./checker/settings.ts";
import { fewestToOpen, sizesIn, teamsOf, tierOf } from "./checker/sizes.ts";

export { termsIn } from "./checker/terms.ts";

/** The name of each rule that these teams of tickets break. `hurried` is for a match formed on request. */
export function* faultsIn(teams, queue, { hurried } = {}) {
  const tickets = teams.flat();
  const waited = waitOf(tickets, queue);
  if (!tierOf(sizesIn(teams), queue, hurried ? Infinity : waited)) yield "size";
  yield* placeFaults(teams, queue);
  yield* ticketFaults(tickets, tickets, queue);
  if (skillGapExcess(teams, queue) > 0) yield "maxTeamGap";
  if (!hasRegion(tickets, queue, waited)) yield "latency";
  for (const rule of queue.rules ?? []) if (excessOf(rule, teams, queue, waited) > 0) yield rule.type;
}

export const faultIn = (teams, queue, options) => faultsIn(teams, queue, options).next().value;

/**
 * The rule that is broken by adding `newcomers`, who are among `teams`, to a running match. The match may be short, and
 * a limit that leavers have broken may stay so, if it gets no worse.
 */
export function faultInBackfill(teams, newcomers, queue, match) {
  const tickets = teams.flat();
  const before = teams.map((team) => team.filter((ticket) => !newcomers.includes(ticket)));
  const waited = waitOf([{ age: match.waited }, ...newcomers], queue);
  const isWorse = (excessIn) => excessIn(teams) === Infinity || excessIn(teams) > Math.max(0, excessIn(before)) + 1e-9;
  const room = teamsOf(queue).map(({ room }) => room);
  if (sizesIn(teams).some((size, team) => size > room[team])) return "size";
  const isOpenedShort = (size, team) =>
    size > 0 && before[team].length === 0 && size < fewestToOpen(teamsOf(queue)[team]);
  if (sizesIn(teams).some(isOpenedShort)) return "size";
  if (isWorse((each) => skillGapExcess(each, queue))) return "maxTeamGap";
  if (!hasRegion(tickets, queue, waited, match.region)) return "latency";
  if (!keepsChoices(newcomers, queue, waited, match.choices)) return "choices";
  const [fault] = [...placeFaults(teams, queue), ...ticketFaults(newcomers, tickets, queue)];
  return fault ?? queue.rules?.find((rule) => isWorse((each) => excessOf(rule, each, queue, waited, newcomers)))?.type;
}

/** Every way to deal some of these tickets, and all of `required`, to teams that have room. Copies are used in order. */
export function* lineupsOf(tickets, queue, required = []) {
  const places = teamsOf(queue);
  const teams = places.map(() => []);
  const open = places.map(({ room }) => room);
  const all = [...required, ...tickets];
  function* from(first) {
    if (first >= required.length) yield teams.map((team) => [...team]);
    for (const ticket of first < required.length ? [all[first]] : all.slice(first)) {
      const { length } = ticket.players;
      for (const [team, { copy }] of places.entries()) {
        if (open[team] < length || (copy > 0 && teams[team - 1].length === 0)) continue;
        teams[team].push(ticket);
        open[team] -= length;
        yield* from(all.indexOf(ticket) + 1);
        open[team] += length;
        teams[team].pop();
      }
    }
  }
  yield* from(0);
}

/** Every legal match of some of these tickets, and all of `required`. */
export const matchesIn = (tickets, queue, { required, hurried } = {}) =>
  lineupsOf(tickets, queue, required).filter((teams) => !faultIn(teams, queue, { hurried }));
