import { resolveQueue } from "../../functions/matching/queue-settings.ts";
import { MemoryStore } from "../../functions/store/memory-store.ts";
import { seededRandom } from "../support/random.ts";
import { TestClock } from "../support/test-clock.ts";
import { Cloud } from "./cloud.ts";
import { configFor, profilesFrom } from "./game.ts";
import { Invariants } from "./invariants.ts";
import { startTraffic } from "./traffic.ts";

/** The most that each fault may strike, as a chance for each opportunity. A seed draws its own mix. */
const FAULTS = {
  crash: 0.003,
  delay: 0.03,
  refusal: 0.05,
  duplicate: 0.1,
  lostReply: 0.05,
  slowReply: 0.1,
  lostWake: 0.5,
  doubleWake: 0.5,
  lateWake: 0.3,
  allocator: 0.6,
};
const STORM_MS = 30_000;
const DRAIN_MS = 20 * 60_000;

/**
 * Runs the real service through a storm of faults in virtual time, heals them, and demands that it drains, works and
 * sleeps. `sabotage` wraps the store, to show that the checks can fail.
 */
export async function simulate(seed, sabotage = (store) => store) {
  const [time, random] = [new TestClock(), seededRandom(seed)];
  const calmAt = time.now() + STORM_MS;
  const chances = Object.fromEntries(
    Object.entries(FAULTS).map(([fault, most]) => [fault, random() < 0.3 ? 0 : random() * most]),
  );
  let faults = 0;
  const world = {
    time,
    random,
    profiles: profilesFrom(random),
    skewMs: random() * 6000,
    strikes: (fault) => time.now() < calmAt && random() < chances[fault] && ++faults > 0,
  };
  const config = configFor(world);
  const invariants = new Invariants(
    new MemoryStore(),
    config.queues.map((queue) => resolveQueue(queue, config.queueDefaults, {})),
    world.profiles,
  );
  Object.assign(world, { config, invariants, store: sabotage(invariants.store) });
  const cloud = new Cloud(world);
  const isBroken = () => invariants.violations.length > 0;

  startTraffic(world, cloud, calmAt);
  // The last of the storm's calls may land well after it.
  await time.run(STORM_MS + 30_000, isBroken);
  await time.run(DRAIN_MS, () => isBroken() || (cloud.tickers === 0 && invariants.leftovers.length === 0));
  if (!isBroken()) {
    invariants.require(invariants.leftovers.length === 0, `6: it never drained: ${invariants.leftovers}`);
    invariants.require(cloud.tickers === 0, "A ticker never went to sleep");
    const pair = ["late1", "late2"].map((id) =>
      cloud.call(({ muster }) => muster.joinQueue(id, "duel", { metadata: { terms: [] } })),
    );
    await time.run(1000);
    const ids = (await Promise.all(pair)).map(({ ticket_id }) => ticket_id);
    const isMatched = () => ids.every((id) => invariants.tickets.get(id).status === "matched");
    // Asking repeats a wake-up that a dead ticker's lease held back.
    for (let polls = 0; polls < 11 && !isMatched(); polls++) {
      cloud.call(({ muster }) => muster.getTicket(ids[0]));
      await time.run(1000, isMatched);
    }
    invariants.require(isMatched(), "Once healed, it did not match two players");
  }
  return {
    seed,
    violations: invariants.violations,
    faults,
    tickets: invariants.tickets.size,
    matches: invariants.matches.size,
    judged: invariants.judged,
    endedAt: time.now(),
  };
}
