// Whole ticks of the service on the in-memory store: reading tickets, the search, the guard, commits and events.
import { createMatchmakingService } from "../../functions/library.ts";
import { TestClock } from "../support/test-clock.ts";
import { round } from "./measure.ts";
import { SCARCE, scarcePool } from "./scarce-pools.ts";
import { WORKLOAD_QUEUES, workload } from "./workloads.ts";

const serviceFor = (queue) => createMatchmakingService({ queues: [queue], clock: new TestClock(), log: false });

async function timedTick(muster) {
  const [started, cpu] = [performance.now(), process.cpuUsage()];
  const { matches } = await muster.tick();
  const { user, system } = process.cpuUsage(cpu);
  return { matches, ms: performance.now() - started, cpuMs: (user + system) / 1000 };
}

async function largeTick() {
  const count = 100_000;
  const muster = serviceFor({ ...WORKLOAD_QUEUES[0], maxQueue: count });
  for (const { player_id, properties, query } of workload("duel", count))
    await muster.joinQueue(player_id, "duel", { properties, query });
  const { matches, ms, cpuMs } = await timedTick(muster);
  console.log(
    `A whole tick over 100,000 of duel: ${matches} matches, ${round(ms / 1000, 1)} s, ${round(cpuMs / 1000, 1)} s of CPU`,
  );
  await muster.stop();
}

/** A pool of 10,000 with no healer, and running matches that have each lost one. */
async function poolWithoutHealers(running) {
  const muster = serviceFor({ gameMode: "healers", ...SCARCE.healers.queue });
  const roles = ["healer", "healer", "tank", "tank", ...Array(6).fill("damage")];
  const formed = [];
  muster.on("match.formed", ({ match }) => formed.push(match));
  for (let match = 0; match < running; match++)
    for (const [place, role] of roles.entries())
      await muster.joinQueue(`${match}-${place}`, "healers", { properties: { skill: 1500, roles: [role] } });
  await muster.tick();
  for (const { match_id, roles: given } of formed.splice(0)) {
    await muster.leaveMatch(match_id, { playerId: Object.keys(given).find((player) => given[player] === "healer") });
    await muster.startBackfill(match_id);
  }
  const others = scarcePool("healers", 11_000).pool.filter(({ properties }) => properties.roles[0] !== "healer");
  for (const { player_id, properties } of others.slice(0, 10_000))
    await muster.joinQueue(player_id, "healers", { properties });
  return muster;
}

async function vainBackfill() {
  const services = [await poolWithoutHealers(0), await poolWithoutHealers(99)];
  const least = [Infinity, Infinity];
  for (let tick = 0; tick < 20; tick++)
    for (const [index, muster] of services.entries())
      least[index] = Math.min(least[index], (await timedTick(muster)).ms);
  const [alone, wanted] = least;
  console.log(
    `A tick over 10,000 with no healer: ${round(alone, 1)} ms; with 99 matches that want one, ${round(wanted, 1)} ms`,
  );
}

export async function run() {
  await vainBackfill();
  await largeTick();
}
