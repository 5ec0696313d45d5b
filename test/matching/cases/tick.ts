// What must be true of one tick over a small pool.
import { brokenRule, detailsOf } from "../../../functions/matching/guard.ts";
import { gap, sum } from "../checker/arithmetic.ts";
import { faultInDetails } from "../checker/details.ts";
import { waitOf } from "../checker/schedules.ts";
import { askedOf, sizesIn, teamsOf, tierOf } from "../checker/sizes.ts";
import { faultIn, matchesIn } from "../checker.ts";
import { shown } from "./table.ts";

const waitFor = (teams, { queue, hurried }) => (hurried ? Infinity : waitOf(teams.flat(), queue));
export const tierIn = (teams, table) => tierOf(sizesIn(teams), table.queue, waitFor(teams, table));

/** What is wrong with the matches themselves. It needs no brute force, so it suits a pool of any size. */
export function faultInMatches(table, { lineups, matches }) {
  const { queue, rulebook } = table;
  if (new Set(matches.flat(2)).size < matches.flat(2).length) return "A ticket is matched twice";
  for (const [index, teams] of matches.entries()) {
    const broken = faultIn(teams, queue, table) ?? brokenRule(lineups[index], rulebook)?.name;
    if (broken) return `A match breaks ${broken}: ${shown(teams)}`;
    const detail = faultInDetails(teams, queue, detailsOf(lineups[index], rulebook));
    if (detail) return `A match has the wrong ${detail}: ${shown(teams)}`;
  }
}

/** Uneven teams are a last resort, so any even match beats them, and they beat none. */
function betterThan(teams, left, table) {
  const [oldest, ...rest] = teams.flat().sort((a, b) => a.order - b.order);
  const isUneven = (each) => tierIn(each, table) === "uneven";
  const isBetter = (other) =>
    isUneven(other) === isUneven(teams) ? sum(sizesIn(other)) > sum(sizesIn(teams)) : isUneven(teams);
  return matchesIn([...rest, ...left], table.queue, { required: [oldest], hurried: table.hurried }).find(isBetter);
}

const sizesOfCopies = (teams, entry, queue) => sizesIn(teams).filter((_, team) => teamsOf(queue)[team].entry === entry);

/** Copies that must all be in use have players spread evenly. Others are filled one by one. */
function isDealtAsAsked(teams, table) {
  return table.queue.teams.every((entry) => {
    const { size, count, minCount } = askedOf(entry, table.queue, waitFor(teams, table));
    const sizes = sizesOfCopies(teams, entry, table.queue).slice(0, count);
    return minCount < count ? sizes.filter((each) => each > 0 && each < size).length <= 1 : gap(sizes) <= 1;
  });
}

/** Another split of the same tickets, with as many on each kind of team, that is dealt as asked where this is not. */
function neaterThan(teams, table) {
  const { queue, hurried } = table;
  if (!queue.teams || isDealtAsAsked(teams, table)) return undefined;
  const totalsIn = (each) => queue.teams.map((entry) => sum(sizesOfCopies(each, entry, queue))).join();
  const others = matchesIn([], queue, { required: teams.flat(), hurried });
  return others.find((other) => totalsIn(other) === totalsIn(teams) && isDealtAsAsked(other, table));
}

export function faultInTick(table, seen = () => {}) {
  const { queue } = table;
  const { lineups, matches, left } = table.tick();
  const fault = faultInMatches(table, { lineups, matches });
  if (fault) return fault;
  const missed = matchesIn(left, queue, table).next().value;
  if (missed) return `A match was left unmade: ${shown(missed)}`;
  for (const teams of matches) {
    seen(tierIn(teams, table));
    if (tierIn(teams, table) === "full") continue;
    const better = betterThan(teams, left, table);
    if (better) return `A short match could be better: ${shown(teams)} could be ${shown(better)}`;
    const neater = neaterThan(teams, table);
    if (neater) return `Copies are dealt amiss: ${shown(teams)} could be ${shown(neater)}`;
  }
  if (matches.length > 0) for (const name of [table.shape, ...(queue.rules ?? []).map(({ type }) => type)]) seen(name);
}

export function faultInCrowd(table, seen = () => {}) {
  const outcome = table.tick();
  if (outcome.matches.length > 0) seen(table.shape);
  return faultInMatches(table, outcome);
}
