import { createMatchmakingService } from "../../functions/library.ts";
import { TestClock } from "../support/test-clock.ts";
import { heapBytes, round } from "./measure.ts";
import { WORKLOAD_QUEUES, workload } from "./workloads.ts";

async function waitingTickets() {
  const count = 100_000;
  // One place short of a match, whatever their skills.
  const muster = createMatchmakingService({
    queues: [{ ...WORKLOAD_QUEUES[0], maxQueue: count, maxPlayers: 3, maxMMRDelta: 0, roles: { a: 2, b: 1 } }],
    clock: new TestClock(),
    log: false,
  });
  const empty = heapBytes();
  for (const { player_id, properties, query } of workload("duel", count))
    await muster.joinQueue(player_id, "duel", { properties: { ...properties, roles: "a" }, query });
  const stored = heapBytes();
  if ((await muster.tick()).matches > 0) throw new Error("The tickets were meant to wait");
  const [ticker, store] = [(heapBytes() - stored) / count, (stored - empty) / count];
  console.log(
    `A waiting ticket: ${round(ticker)} bytes in its ticker, and ${round(store)} more in the in-memory store`,
  );
  await muster.stop();
}

async function passingTickets() {
  const clock = new TestClock();
  const muster = createMatchmakingService({ queues: [{ gameMode: "duel", maxPlayers: 2 }], clock, log: false });
  const [formed, heaps] = [[], []];
  muster.on("match.formed", ({ match }) => formed.push(match.match_id));
  for (let player = 1; player <= 1_000_000; player++) {
    await muster.joinQueue(player, "duel");
    if (player % 1000 > 0) continue;
    await muster.tick();
    for (const id of formed.splice(0)) await muster.endMatch(id);
    clock.advance(300);
    await muster.cleanup();
    if (player % 200_000 === 0) heaps.push(round(heapBytes() / 1e6, 1));
  }
  console.log(`Heap after each 200,000 of a million tickets passing through: ${heaps.join(", ")} MB`);
}

export async function run() {
  await passingTickets();
  await waitingTickets();
}
