import { expect, test } from "vitest";
import { percentile } from "../../functions/basics/arithmetic.ts";
import { createMatchmakingService } from "../../functions/library.ts";
import { gameWith, generate, resultFor } from "../support/simulation.ts";
import { TestClock } from "../support/test-clock.ts";

async function served(config, traffic) {
  const clock = new TestClock();
  const muster = createMatchmakingService({ ...config, clock, log: false });
  const timeoutMs = config.queues[0].timeoutSeconds * 1000;

  async function play({ ticket: { members, mode, query, latencies, queuedAt }, patienceMs = Infinity }) {
    const [leader, ...others] = members;
    const party = others.map(({ id, ...member }) => ({ playerId: id, ...member }));
    await clock.sleep(queuedAt);
    const { ticket_id } = await muster.joinQueue(leader.id, mode, { ...leader, party, query, latencies });
    await clock.sleep(Math.min(patienceMs, timeoutMs + 5000));
    await muster.leaveQueue(leader.id);
    return muster.getTicket(ticket_id);
  }

  muster.start();
  const playing = Promise.all([...traffic.arrivals()].map(play));
  // The five minutes of traffic, and the last ticket's wait.
  await clock.run(6 * 60_000);
  const tickets = await playing;
  await muster.stop();
  const waits = tickets.filter(({ status }) => status === "matched").map(({ waited_seconds }) => waited_seconds);
  waits.sort((a, b) => a - b);
  return { medianWait: percentile(waits, 50), matchRate: waits.length / tickets.length };
}

const NARROW = { strategy: "skill", timeoutSeconds: 20, skillWindow: { start: 0, step: 2 } };

test.each([
  ["duels in a narrow skill window", { ...NARROW, maxPlayers: 2 }, "--rate 2"],
  [
    "3v3 with parties, regions and impatient players",
    { ...NARROW, teamCount: 2, teamSize: 3, skillWindow: { start: 150 }, partitionBy: { region: ["eu", "us"] } },
    "--rate 3 --patience 15 --regions eu=3,us=1",
  ],
  ["a main queue too small for its traffic", { maxPlayers: 2, maxQueue: 2, timeoutSeconds: 10 }, "--rate 3"],
  [
    "one against two, short of monsters, with a widening spread of levels",
    {
      teams: [
        { name: "monster", size: 1, accepts: "side:monster" },
        { name: "hunters", size: 2, accepts: "side:hunter" },
      ],
      rules: [{ type: "spread", property: "level", max: { 0: 5, 10: 20 } }],
      timeoutSeconds: 20,
    },
    "--rate 1 --property side:monster=1,hunter=3 --property level:1..50",
  ],
  [
    "adaptive 2v2 with parties, pings and impatient players, from night to the peak and back",
    {
      strategy: "adaptive",
      teamCount: 2,
      teamSize: 2,
      regions: ["eu", "us"],
      timeoutSeconds: 40,
      worthASecond: { skill: 1 },
    },
    "--rate 6 --night-rate 2 --day 5m --patience 25",
  ],
])(
  "%s: the simulator's median wait and match rate are within 15 percent of the running service's",
  async (_, queue, flags) => {
    const config = gameWith(queue);
    const traffic = generate(`${flags} --duration 5m`, config);
    const { wait_seconds, match_rate } = resultFor(config, traffic).overall;
    const { medianWait, matchRate } = await served(config, traffic);

    // Agreement would be cheap if everyone were matched on their first tick.
    expect(medianWait).toBeGreaterThan(3);
    expect(matchRate).toBeLessThan(0.85);
    expect(Math.abs(wait_seconds.p50 / medianWait - 1)).toBeLessThan(0.15);
    expect(Math.abs(match_rate / matchRate - 1)).toBeLessThan(0.15);
  },
);
