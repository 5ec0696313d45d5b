import { playerCount } from "../candidate.ts";
import type { Measure } from "../lineup.ts";
import type { Deal, Teams } from "./deal.ts";

const MOST_ROUNDS = 20;
/** Rounding must not pass for an improvement. */
const LEAST_GAIN = 1e-9;

/** Swaps parties of one size between teams for as long as that draws the teams' means together. */
export function improvedBySwaps(
  dealt: Teams,
  measure: Measure,
  { teams: list, fits }: Pick<Deal, "teams" | "fits">,
): Teams {
  const teams = dealt.map((team) => team.slice());
  const values = teams.map((team) => team.map(measure));
  const sizes = teams.map((team) => team.map(({ size }) => size));
  const loads = teams.map(playerCount);
  const means = values.map((own, team) => own.reduce((sum, value) => sum + value, 0) / loads[team]!);

  function swapBetween(left: number, right: number): boolean {
    const gap = means[left]! - means[right]!;
    const weight = 1 / loads[left]! + 1 / loads[right]!;
    for (let i = 0; i < teams[left]!.length; i++) {
      for (let j = 0; j < teams[right]!.length; j++) {
        const moved = values[right]![j]! - values[left]![i]!;
        if (sizes[left]![i] !== sizes[right]![j] || !(Math.abs(gap + moved * weight) < Math.abs(gap) - LEAST_GAIN))
          continue;
        const [a, b] = [teams[left]![i]!, teams[right]![j]!];
        if (fits && !(fits(teams[left]!.with(i, b), list[left]!) && fits(teams[right]!.with(j, a), list[right]!)))
          continue;
        [teams[left]![i], teams[right]![j]] = [b, a];
        [values[left]![i], values[right]![j]] = [values[right]![j]!, values[left]![i]!];
        means[left]! += moved / loads[left]!;
        means[right]! -= moved / loads[right]!;
        return true;
      }
    }
    return false;
  }

  for (let round = 0, swapped = true; swapped && round < MOST_ROUNDS; round++) {
    swapped = false;
    for (let left = 0; left < teams.length; left++)
      for (let right = 0; right < left; right++) swapped = swapBetween(left, right) || swapped;
  }
  return teams;
}
