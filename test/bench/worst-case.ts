import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { createMatchmakingService } from "../../functions/library.ts";
import { heapBytes, round } from "./measure.ts";

const COUNT = 100_000;
const HOSTILE = {
  "nobody suits anybody": (n) => ({
    properties: { skill: n % 2000, name: `n${n}` },
    query: `+skill:>=0 +name:friend${n}`,
  }),
  "128-term queries": (n) => ({
    properties: { skill: n % 2000 },
    query: `${Array.from({ length: 127 }, (_, term) => `-k${term}:${n}`).join(" ")} +z:${n}`,
  }),
};

/** A pair joins a quiet pool four times a second, in the process whose other pool is hostile. */
export async function run() {
  for (const [name, ticket] of Object.entries(HOSTILE)) {
    const queues = [
      { gameMode: "hostile", maxPlayers: 2, strategy: "skill", maxQueue: COUNT, timeoutSeconds: 3600 },
      { gameMode: "quiet", maxPlayers: 2 },
    ];
    const muster = createMatchmakingService({ queues, log: false });
    for (let n = 0; n < COUNT; n++) await muster.joinQueue(n, "hostile", ticket(n));
    const ticks = [];
    muster.on("match.formed", () => performance.now() - (ticks.at(-1) ?? 0) > 100 && ticks.push(performance.now()));
    const stalls = monitorEventLoopDelay();
    stalls.enable();
    muster.start();
    let ticksSinceLoaded = 0;
    for (let pair = 0; pair < 1200 && ticksSinceLoaded < 80; pair++) {
      for (const side of "ab") await muster.joinQueue(`${side}${pair}`, "quiet");
      if ((await muster.getQueues())[0].tickets_waiting === COUNT) ticksSinceLoaded++;
      await sleep(250);
    }
    const latest = Math.max(...ticks.slice(1).map((at, index) => at - ticks[index] - 1000));
    console.log(
      `${name}: the other pool's ${ticks.length} ticks were at most ${round(latest)} ms late; longest stall ${round(stalls.max / 1e6)} ms; heap ${round(heapBytes() / 1e6)} MB`,
    );
    await muster.stop();
  }
}
