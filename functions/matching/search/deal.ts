// Deals whole tickets to teams, by trying one team after another for each.
import type { Candidate } from "../candidate.ts";
import type { Measure } from "../lineup.ts";
import type { Layout } from "../shapes.ts";
import type { Team } from "../team-list.ts";
import { COST, type Meter } from "./budget.ts";

export type Teams = Candidate[][];

/** Enough to try every split of 6 against 6. Larger matches take the best found. */
const MOST_PLACEMENTS = 3000;
/** Up to this many tickets, that is enough for any teams. */
export const TICKETS_ALWAYS_DEALT = 10;
/** With more tickets than this, so few splits could be tried that the first is kept, and improved by swaps. */
export const MOST_TICKETS_COMPARED = 20;
/** A split is "about as fair" as another if its gap is wider by at most this share of the range of its players. */
const ABOUT_AS_FAIR = 0.15;

export interface Deal {
  teams: readonly Team[];
  layout: Layout;
  /** What the teams' means should be close in. Without it, tickets are dealt in turn and the first split is kept. */
  balanceBy?: Measure;
  /** Fills one team after another, which finds room for awkward parties where dealing in turn does not. */
  packs?: boolean;
  fits?(tickets: Candidate[], team: Team): boolean;
  accepts?(teams: Teams): boolean;
}

/** How much wider a gap between these tickets' teams may be, for the sake of a better match-up. */
export function leewayFor(tickets: readonly Candidate[], measure: Measure): number {
  let lowest = Infinity;
  let highest = -Infinity;
  for (const ticket of tickets) {
    lowest = Math.min(lowest, measure(ticket) / ticket.size);
    highest = Math.max(highest, measure(ticket) / ticket.size);
  }
  // Never nothing, so that the match-up decides between equal players.
  return ABOUT_AS_FAIR * (highest - lowest) + 1e-9;
}

export function deal(group: readonly Candidate[], how: Deal, meter: Meter): Teams | undefined {
  const { layout, balanceBy, fits, accepts } = how;
  const { least, most, isLoose } = layout;
  const packs = how.packs || isLoose;
  const tickets = group.toSorted(
    (a, b) => b.size - a.size || (balanceBy ? balanceBy(b) - balanceBy(a) : 0) || a.order - b.order,
  );
  const values = tickets.map((ticket) => balanceBy?.(ticket) ?? 0);
  const keepsFirst = !balanceBy || isLoose || tickets.length > MOST_TICKETS_COMPARED;
  const leeway = keepsFirst || tickets[0]!.size === 1 ? 0 : leewayFor(tickets, balanceBy);
  const teams: Teams = most.map(() => []);
  const loads = most.map(() => 0);
  const totals = most.map(() => 0);
  /** The players that teams still lack. In a loose layout an empty team lacks none, since it may stay empty. */
  let lacking = isLoose ? 0 : least.reduce((sum, players) => sum + players);
  let playersLeft = tickets.reduce((sum, { size }) => sum + size, 0);
  let placements = 0;
  let best: Teams | undefined;
  let bestCost = Infinity;

  /** The gap between the teams' means, and a little more where one has a larger party than another. */
  function costOfSplit(): number {
    let [lowest, highest, smallestParty, largestParty] = [Infinity, -Infinity, Infinity, 0];
    for (let team = 0; team < teams.length; team++) {
      if (loads[team] === 0) continue;
      lowest = Math.min(lowest, totals[team]! / loads[team]!);
      highest = Math.max(highest, totals[team]! / loads[team]!);
      smallestParty = Math.min(smallestParty, teams[team]![0]!.size);
      largestParty = Math.max(largestParty, teams[team]![0]!.size);
    }
    return highest - lowest + leeway * (largestParty - smallestParty);
  }

  const lackOf = (team: number, load: number): number => (isLoose && load === 0 ? 0 : Math.max(0, least[team]! - load));
  const areAlike = (a: number, b: number): boolean =>
    how.teams[a]!.kind === how.teams[b]!.kind && most[a] === most[b] && least[a] === least[b];

  function place(index: number): void {
    if (index === tickets.length) {
      const cost = keepsFirst ? 0 : costOfSplit();
      if ((cost < bestCost || !best) && (accepts?.(teams) ?? true))
        [best, bestCost] = [teams.map((team) => team.slice()), cost];
      return;
    }
    const ticket = tickets[index]!;
    let emptyTried = -1;
    playersLeft -= ticket.size;
    for (let turn = 0; turn < teams.length && bestCost > 0 && placements < MOST_PLACEMENTS; turn++) {
      const team = packs ? turn : (index + turn) % teams.length;
      const load = loads[team]!;
      const mended = lackOf(team, load) - lackOf(team, load + ticket.size);
      if (load + ticket.size > most[team]! || lacking - mended > playersLeft) continue;
      if (load === 0) {
        // Two empty teams that are alike would only give the same splits again.
        if (emptyTried >= 0 && areAlike(team, emptyTried)) continue;
        emptyTried = team;
      }
      placements++;
      teams[team]!.push(ticket);
      if (fits?.(teams[team]!, how.teams[team]!) ?? true) {
        const total = totals[team]!;
        loads[team] = load + ticket.size;
        totals[team] = total + values[index]!;
        lacking -= mended;
        place(index + 1);
        lacking += mended;
        totals[team] = total;
        loads[team] = load;
      }
      teams[team]!.pop();
    }
    playersLeft += ticket.size;
  }

  place(0);
  meter.steps += COST.placement * (placements + tickets.length) * (fits ? 4 : 1);
  return best;
}
