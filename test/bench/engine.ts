import { best, contest, fiveOfEach } from "./contest.ts";
import { round } from "./measure.ts";

const described = ({ matchedPercent, spread, teamGap }) =>
  `${round(matchedPercent, 2)}% matched, spread ${round(spread, 2)}${teamGap ? `, team gap ${round(teamGap, 2)}` : ""}`;

export async function run() {
  for (const mode of ["duel", "squads", "royale", "picky"]) {
    const small = contest(mode, 10_000);
    const [ours, theirs] = fiveOfEach(small.muster, small.baseline);
    console.log(
      `${mode} 10,000: ${best(ours)} ms, ${described(small.quality(ours[0]))}; baseline ${best(theirs)} ms, ${described(small.quality(theirs[0]))}`,
    );
    if (mode === "picky") continue;
    const { muster, baseline } = contest(mode, 100_000);
    const [large, yardstick] = fiveOfEach(muster, baseline).map(best);
    console.log(
      `${mode} 100,000: ${large} ms; baseline ${yardstick} ms; ratio ${round(large / yardstick, 2)}; ${round(large / best(ours), 1)} times the time of 10,000`,
    );
  }

  const ruled = contest("ruled", 100_000);
  const [withRules, plain] = fiveOfEach(ruled.muster, contest("squads", 100_000).muster);
  console.log(
    `ruled 100,000: ${best(withRules)} ms, ${described(ruled.quality(withRules[0]))}; squads ${best(plain)} ms; ratio ${round(best(withRules) / best(plain), 2)}`,
  );

  const { muster, baseline, quality } = contest("picky", 100_000);
  const yardstick = baseline();
  let ours;
  for (let ticks = 1; ticks <= 20 && !(ours?.matches.length * 4 >= 26_000); ticks++) ours = muster(ticks);
  const [total, longest, theirs] = [
    ours.ticks.reduce((sum, ms) => sum + ms),
    Math.max(...ours.ticks),
    yardstick.ticks[0],
  ];
  console.log(
    `picky 100,000: ${ours.ticks.length} ticks, ${described(quality(ours))}; baseline ${theirs} ms, ${described(quality(yardstick))}`,
  );
  console.log(
    `  ${round(total)} ms in all (1/${round(theirs / total, 1)} of the baseline), longest tick ${longest} ms (1/${round(theirs / longest, 1)})`,
  );
}
