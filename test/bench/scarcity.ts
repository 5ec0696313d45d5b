import { execFileSync } from "node:child_process";
import { best, contest, contestOn } from "./contest.ts";
import { CLI, round, scratch } from "./measure.ts";
import { SCARCE, scarcePool, steadyTraffic } from "./scarce-pools.ts";
import { asJsonLines } from "./workloads.ts";

const percent = (matches, possible) => `${round((100 * matches) / possible, 1)}% of ${possible} possible matches`;

export async function run() {
  const { baseline } = contest("squads", 100_000);
  for (const mode of Object.keys(SCARCE)) {
    for (const [count, ticks] of [
      [10_000, 1],
      [100_000, 3],
    ]) {
      const { queue, pool, possible } = scarcePool(mode, count);
      const { muster, quality } = contestOn(queue, pool);
      const ours = muster(ticks);
      quality(ours);
      const longest = Math.max(...ours.ticks);
      const ratio =
        ticks > 1 ? `, ${round(longest / best([baseline(), baseline()]), 1)} times the baseline on squads` : "";
      console.log(
        `${mode} ${count}, ${ticks} ticks: ${percent(ours.matches.length, possible)}; longest ${longest} ms${ratio}`,
      );
    }
  }
  for (const mode of ["healers", "trios", "stacks"]) {
    const { queue, lines, possible } = steadyTraffic(mode, 100, 600);
    const [traffic, config] = [
      scratch("traffic.jsonl", asJsonLines(lines)),
      scratch("queues.json", JSON.stringify({ queues: [queue] })),
    ];
    const args = [CLI, "simulate", traffic, "--config", config, "--json", "--no-report", "--no-rule-costs"];
    const { overall } = JSON.parse(execFileSync(process.execPath, args, { stdio: "pipe" })).runs[0];
    console.log(`${mode}, 100 tickets a second for ten minutes: ${percent(overall.matches, possible)}`);
  }
}
