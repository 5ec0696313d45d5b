import { routeMethods } from "../../functions/client/calls.ts";
import { createApp } from "../../functions/http/app.ts";
import { Gate } from "../../functions/http/gate.ts";
import { distantStore } from "../../functions/simulator/billing/distant-store.ts";
import { exchange } from "../../functions/simulator/billing/wire.ts";
import { MemoryStore } from "../../functions/store/memory-store.ts";
import { TestClock } from "./test-clock.ts";
import { VirtualCloud } from "./virtual-cloud.ts";

/**
 * The deployed functions in virtual time, with every store call taking 20 ms. `delaysOf` says how long after now each
 * copy of a task is delivered, given how long it should be. The schedule runs only once `startSchedule` is called.
 */
export function deployment(config, options = {}) {
  const [clock, store, logs] = [new TestClock(), new MemoryStore(), []];
  const cloud = new VirtualCloud(clock, {
    ...options,
    runSchedule: (name) => background[name](),
    async runTask(task) {
      if (!task.job) game.tickers++;
      await background.runTask(task, 1800_000);
      if (!task.job) game.tickers--;
    },
  });
  const game = { clock, store, logs, tasks: cloud.tasks, tickers: 0, instance };

  function instance(over = distantStore(store, clock, 20)) {
    const own = cloud.instance(
      { ...config, log: (entry) => logs.push(entry) },
      { store: over, pause: (ms) => clock.sleep(ms) },
    );
    const { fetch } = createApp(new Gate(own.ctx, { local: true, isBilledByRequest: true }));
    const send = (call) => exchange(fetch, call);
    return { ...own, send, routes: routeMethods(send) };
  }

  /** Moves time until a call has its answer. */
  async function answer(call) {
    let isOver = false;
    const settled = Promise.allSettled([call]).then(() => (isOver = true));
    await clock.run(60_000, () => isOver);
    await settled;
    return call;
  }

  const { background } = instance();
  const first = instance();
  return Object.assign(game, first, {
    answer,
    join: (player, mode, options) => answer(first.muster.joinQueue(player, mode, options)),
    startSchedule: (names = ["tick"]) => cloud.startSchedule(names),
    /** A player's ticket as it is stored. Looking at it sets nothing off. */
    stored: async (player) => JSON.parse((await store.get("muster_players", player)).data.ticket),
  });
}
