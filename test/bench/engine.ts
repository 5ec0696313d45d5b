import { spawnSync } from "node:child_process";
import { CLI, pathOf, round, scratch } from "./measure.ts";
import { judge } from "./referee.ts";
import { asJsonLines, WORKLOAD_QUEUES, workload } from "./workloads.ts";

function timed(args) {
  const { stdout, stderr, status } = spawnSync(process.execPath, args, { encoding: "utf8", maxBuffer: 2 ** 30 });
  if (status !== 0) throw new Error(stderr);
  const matches = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .map(({ teams, players }) => teams ?? [players]);
  return { matches, ticks: [...stderr.matchAll(/tick_ms=(\S+)/g)].map(([, ms]) => Number(ms)) };
}

function quality(pool, { matches }) {
  const { faults, matchedPercent, spread, teamGap } = judge(pool, matches);
  if (faults.length > 0) throw new Error(`A match broke a rule: ${faults[0]}`);
  return `${round(matchedPercent, 2)}% matched, spread ${round(spread, 2)}${teamGap ? `, team gap ${round(teamGap, 2)}` : ""}`;
}

const best = (runs) => Math.min(...runs.map(({ ticks }) => ticks[0]));

export async function run() {
  const config = scratch("queues.json", JSON.stringify({ queues: WORKLOAD_QUEUES }));
  const contest = (mode, count) => {
    const pool = workload(mode, count);
    const file = scratch("pool.jsonl", asJsonLines(pool));
    return {
      pool,
      muster: (ticks = 1) => timed([CLI, "match", file, "--config", config, "--ticks", ticks]),
      baseline: () => timed([pathOf("baseline.ts"), file]),
    };
  };
  const fiveOfEach = ({ muster, baseline }) => {
    const pairs = Array.from({ length: 5 }, () => [muster(), baseline()]);
    return [pairs.map(([ours]) => ours), pairs.map(([, theirs]) => theirs)];
  };

  for (const mode of ["duel", "squads", "royale", "picky"]) {
    const small = contest(mode, 10_000);
    const [ours, theirs] = fiveOfEach(small);
    console.log(
      `${mode} 10,000: ${best(ours)} ms, ${quality(small.pool, ours[0])}; baseline ${best(theirs)} ms, ${quality(small.pool, theirs[0])}`,
    );
    if (mode === "picky") continue;
    const [large, yardstick] = fiveOfEach(contest(mode, 100_000)).map(best);
    console.log(
      `${mode} 100,000: ${large} ms; baseline ${yardstick} ms; ratio ${round(large / yardstick, 2)}; ${round(large / best(ours), 1)} times the time of 10,000`,
    );
  }

  const { pool, muster, baseline } = contest("picky", 100_000);
  const yardstick = baseline();
  let ours;
  for (let ticks = 1; ticks <= 20 && !(ours?.matches.length * 4 >= 26_000); ticks++) ours = muster(ticks);
  const [total, longest, theirs] = [
    ours.ticks.reduce((sum, ms) => sum + ms),
    Math.max(...ours.ticks),
    yardstick.ticks[0],
  ];
  console.log(
    `picky 100,000: ${ours.ticks.length} ticks, ${quality(pool, ours)}; baseline ${theirs} ms, ${quality(pool, yardstick)}`,
  );
  console.log(
    `  ${round(total)} ms in all (1/${round(theirs / total, 1)} of the baseline), longest tick ${longest} ms (1/${round(theirs / longest, 1)})`,
  );
}
