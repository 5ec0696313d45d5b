import { BUSY } from "../../functions/ticker/drivers/busy-pools.ts";
import { contextWithTasks } from "../../functions/ticker/drivers/contexts.ts";
import { ManualTicks } from "../../functions/ticker/drivers/manual-ticks.ts";
import { poolsWithWork, tickOnDemand } from "../../functions/ticker/drivers/schedule.ts";
import { backgroundOf } from "../../functions/ticker/drivers/tasks.ts";
import { deliverDue } from "../../functions/ticker/due/outbox.ts";

/**
 * A context that ticks on demand, as a small deployment does, for a test that moves time by hand. Ticks that requests ask
 * for are held with the other tasks, so that a test still decides who is in the pool together. `tick` runs the tasks that
 * are due, and the schedule's round if a minute has passed. Nothing else happens, so a task that was not set is missed.
 */
export function onDemandContext(config, outside) {
  let tasks = [];
  const ctx = contextWithTasks(config, async (task) => void tasks.push(task), outside);
  const { scheduler, clock } = ctx;
  scheduler.tickPool = (pool) => scheduler.tickPoolSoon(pool);
  const background = backgroundOf(ctx);
  const manualTicks = new ManualTicks(ctx);
  let scheduledAt = clock.now();

  async function runSchedule() {
    scheduledAt = clock.now();
    for (const pool of await poolsWithWork(ctx)) await tickOnDemand(ctx, scheduler, pool);
    await deliverDue(ctx);
  }

  async function runDueTasks() {
    // After a change of settings, "all" waits for other instances to see it. Here they have no cache to wait out.
    const isDue = ({ job, at }) => job === "all" || (job && at <= clock.now());
    for (let due = tasks.filter(isDue); due.length > 0; due = tasks.filter(isDue)) {
      tasks = tasks.filter((task) => !due.includes(task));
      for (const task of new Map(due.map((each) => [`${each.job} ${each.pool}`, each])).values())
        await (task.job === "all" ? runSchedule() : background.runTask(task, Infinity));
    }
  }

  async function tick() {
    const report = { matches: 0, expired: 0 };
    const stop = ctx.listeners.on("*", ({ type }) => {
      if (type === "match.formed") report.matches++;
      if (type === "ticket.expired") report.expired++;
    });
    if (clock.now() - scheduledAt >= 60_000) await runSchedule();
    await runDueTasks();
    // A deployment would give so large a pool a ticker.
    if (tasks.some(({ job, pool }) => !job && ctx.pools.lineLength(pool) > BUSY.tickets)) await manualTicks.tick();
    // Webhooks that come close together share a task, which is set for up to a second later.
    if (tasks.some(({ job }) => job === "deliver")) await deliverDue(ctx);
    stop();
    return report;
  }

  return { ctx, tick };
}
