// What a queue asks for outside its `rules`: queries, skill, `agreeOn`, and each team's `accepts` and `roles`.
import { gap, inAll, listOf, mean } from "./arithmetic.ts";
import { partyOf, playersOf } from "./players.ts";
import { listsToShare } from "./rule-types.ts";
import { hasLapsed, limitAt } from "./schedules.ts";
import { teamsOf } from "./sizes.ts";
import { holds, satisfies } from "./terms.ts";

function objectionOf(a, b, queue) {
  const apart = Math.abs(partyOf(a, queue).skill - partyOf(b, queue).skill);
  if (apart > (queue.maxMMRDelta ?? Infinity)) return "maxMMRDelta";
  const hasWindow = queue.strategy === "skill" && !a.terms.some(({ key, sign }) => key === "skill" && sign !== "-");
  if (hasWindow && apart > queue.skillWindow.start + queue.skillWindow.step * Math.floor(a.age)) return "skillWindow";
  return a.terms.every((term) => holds(term, partyOf(b, queue), a.age, queue.expansion)) ? undefined : "query";
}

export const agreedLists = (tickets, key, queue) =>
  tickets.map((ticket) => listOf(partyOf(ticket, queue).properties[key]));

/** What is wrong between `some` of a match's tickets and all of them. */
export function* ticketFaults(some, tickets, queue) {
  for (const a of some) {
    for (const b of tickets) {
      const objection = a !== b && (objectionOf(a, b, queue) ?? objectionOf(b, a, queue));
      if (objection) yield objection;
    }
  }
  if (queue.agreeOn.some((key) => inAll(agreedLists(tickets, key, queue)).length === 0)) yield "agreeOn";
}

export function skillGapExcess(teams, queue) {
  if (queue.maxTeamGap === undefined) return 0;
  const skillsIn = (team) => playersOf(team, queue).map(({ ticket }) => partyOf(ticket, queue).skill);
  return gap(teams.filter((team) => team.length > 0).map((team) => mean(skillsIn(team)))) - queue.maxTeamGap;
}

/** Every way to give these players one of the `open` places each. */
export function* castings([player, ...rest], open) {
  if (!player) return yield [];
  for (const role of player.roles.length > 0 ? player.roles : Object.keys(open)) {
    if (!(open[role] > 0)) continue;
    for (const others of castings(rest, { ...open, [role]: open[role] - 1 })) yield [role, ...others];
  }
}

export function* placeFaults(teams, queue) {
  for (const [team, { entry }] of teamsOf(queue).entries()) {
    const players = entry.accepts || entry.roles ? playersOf(teams[team], queue) : [];
    if (!players.every((player) => satisfies(player, entry.accepts))) yield "accepts";
    if (entry.roles && castings(players, entry.roles).next().done) yield "roles";
  }
}

/** Whether those who join a running match list what it has chosen. */
export function keepsChoices(newcomers, queue, waited, choices) {
  const agreed = queue.agreeOn.map((key) => [key, agreedLists(newcomers, key, queue)]);
  const shared = (queue.rules ?? [])
    .filter((rule) => rule.type === "shared" && !hasLapsed(rule, waited) && limitAt(rule.min ?? 1, waited) > 0)
    .filter(({ property }) => choices[property] !== queue.properties?.[property]?.any)
    .map(({ property }) => [property, listsToShare(playersOf(newcomers, queue), property, queue)]);
  return [...agreed, ...shared].every(
    ([key, lists]) => !(key in choices) || lists.every((list) => list.includes(choices[key])),
  );
}
