import { spawnSync } from "node:child_process";
import { CLI, pathOf, scratch } from "./measure.ts";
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

/** Ways to match one pool, each in a fresh process, and to judge what they made. */
export function contestOn(queue, pool) {
  const config = scratch("queues.json", JSON.stringify({ queues: [queue] }));
  const file = scratch("pool.jsonl", asJsonLines(pool));
  return {
    muster: (ticks = 1) => timed([CLI, "match", file, "--config", config, "--ticks", ticks]),
    baseline: () => timed([pathOf("baseline.ts"), file]),
    quality({ matches, ticks }) {
      const { faults, ...figures } = judge(queue, pool, matches, ticks.length - 1);
      if (faults.length > 0) throw new Error(`A match broke a rule: ${faults[0]}`);
      return figures;
    },
  };
}

export const contest = (mode, count) =>
  contestOn(
    WORKLOAD_QUEUES.find(({ gameMode }) => gameMode === mode),
    workload(mode, count),
  );

/** Five runs of each, by turns, so that a noisy minute slows both. */
export function fiveOfEach(first, second) {
  const pairs = Array.from({ length: 5 }, () => [first(), second()]);
  return [pairs.map(([run]) => run), pairs.map(([, run]) => run)];
}

export const best = (runs) => Math.min(...runs.map(({ ticks }) => ticks[0]));
