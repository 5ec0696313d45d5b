import type { Candidate } from "../candidate.ts";
import type { Rules } from "../rulebook.ts";
import { assignRoles } from "../rules/roles.ts";

/** A match's tickets, team by team. */
export type Lineup = Candidate[][];

/** Enough to try every split of 6 against 6. Larger matches take the best found, and improve it by swaps. */
const MOST_PLACEMENTS = 3000;
/** With more tickets than this, so few splits could be tried that swaps alone do better. */
const MOST_TICKETS_SEARCHED = 20;

export const playerCount = (tickets: Candidate[]): number => tickets.reduce((sum, { size }) => sum + size, 0);

export function rolesFor(tickets: Candidate[], places: number[]): number[] | undefined {
  const masks: number[] = [];
  for (const { roleMasks } of tickets) if (roleMasks) for (const mask of roleMasks) masks.push(mask);
  return assignRoles(masks, places);
}

export function teamGap(lineup: Lineup): number {
  let lowest = Infinity;
  let highest = -Infinity;
  for (const team of lineup) {
    let skill = 0;
    let players = 0;
    for (const ticket of team) {
      skill += ticket.skill * ticket.size;
      players += ticket.size;
    }
    if (players === 0) continue;
    lowest = Math.min(lowest, skill / players);
    highest = Math.max(highest, skill / players);
  }
  return Math.max(0, highest - lowest);
}

/** Whether parties of these sizes, largest first, fit whole into the teams. */
export function canPack(sizes: number[], { teamCount, teamSize }: Rules): boolean {
  const loads: number[] = new Array(teamCount).fill(0);
  let placements = MOST_PLACEMENTS;
  function place(index: number): boolean {
    if (index === sizes.length) return true;
    const size = sizes[index]!;
    for (let team = 0; team < teamCount && placements > 0; team++) {
      const load = loads[team]!;
      if (load + size > teamSize || loads.indexOf(load) < team) continue;
      placements--;
      loads[team] = load + size;
      if (place(index + 1)) return true;
      loads[team] = load;
    }
    return false;
  }
  return place(0);
}

/** Swaps parties of one size between teams for as long as that draws the teams' means together. */
function improveBySwaps(lineup: Lineup, { rolePlaces }: Rules): void {
  const counts = lineup.map(playerCount);
  const means = lineup.map((team, index) =>
    team.reduce((sum, { skill, size }) => sum + (skill * size) / counts[index]!, 0),
  );
  const swapBetween = (t: number, u: number): boolean => {
    const [left, right] = [lineup[t]!, lineup[u]!];
    for (let i = 0; i < left.length; i++) {
      for (let j = 0; j < right.length; j++) {
        const a = left[i]!;
        const b = right[j]!;
        const moved = (b.skill - a.skill) * a.size;
        const meanT = means[t]! + moved / counts[t]!;
        const meanU = means[u]! - moved / counts[u]!;
        if (a.size !== b.size || Math.abs(meanT - meanU) >= Math.abs(means[t]! - means[u]!) - 1e-9) continue;
        if (a.roleMasks && !(rolesFor(left.with(i, b), rolePlaces) && rolesFor(right.with(j, a), rolePlaces))) continue;
        [left[i], right[j], means[t], means[u]] = [b, a, meanT, meanU];
        return true;
      }
    }
    return false;
  };
  for (let round = 0, swapped = true; swapped && round < 20; round++) {
    swapped = false;
    for (let t = 0; t < lineup.length; t++) for (let u = 0; u < t; u++) swapped = swapBetween(t, u) || swapped;
  }
}

/** Deals whole tickets to teams that differ by one player at most: in turn, or in every way to find the fairest. */
function deal(group: Candidate[], rules: Rules, balanced: boolean): Lineup | undefined {
  const { teamCount, rolePlaces } = rules;
  const tickets = group.toSorted((a, b) => b.size - a.size || (balanced ? b.skill - a.skill : 0) || a.order - b.order);
  const players = playerCount(group);
  const teams: Lineup = [];
  const room: number[] = [];
  for (let team = 0; team < teamCount; team++) {
    teams.push([]);
    room.push(Math.floor(players / teamCount) + (team < players % teamCount ? 1 : 0));
  }
  let best: Lineup | undefined;
  let bestGap = Infinity;
  let placements = MOST_PLACEMENTS;

  function place(index: number): void {
    const ticket = tickets[index];
    if (!ticket) {
      const gap = balanced ? teamGap(teams) : 0;
      if (gap < bestGap || !best) [best, bestGap] = [teams.map((team) => team.slice()), gap];
      if (tickets.length > MOST_TICKETS_SEARCHED) placements = 0;
      return;
    }
    let roomOfEmptyTried = -1;
    for (let turn = 0; turn < teamCount && bestGap > 0 && placements > 0; turn++) {
      const at = (index + turn) % teamCount;
      const team = teams[at]!;
      if (room[at]! < ticket.size) continue;
      if (team.length === 0) {
        if (room[at] === roomOfEmptyTried) continue;
        roomOfEmptyTried = room[at]!;
      }
      placements--;
      team.push(ticket);
      room[at]! -= ticket.size;
      if (!ticket.roleMasks || rolesFor(team, rolePlaces)) place(index + 1);
      room[at]! += ticket.size;
      team.pop();
    }
  }

  place(0);
  if (best && balanced && placements <= 0) improveBySwaps(best, rules);
  return best;
}

/** Teams for a group, within `maxTeamGap`. Where dealing in turn would break that limit, they are balanced instead. */
export function arrange(group: Candidate[], rules: Rules): Lineup | undefined {
  if (rules.teamCount === 1) return [group];
  const { teamAssignment, maxTeamGap } = rules.queue;
  const lineup = deal(group, rules, teamAssignment === "balanced");
  if (!lineup || maxTeamGap === undefined || teamGap(lineup) <= maxTeamGap) return lineup;
  const fairest = teamAssignment === "balanced" ? undefined : deal(group, rules, true);
  return fairest && teamGap(fairest) <= maxTeamGap ? fairest : undefined;
}
