import { listPrice } from "../../functions/simulator/bill.ts";
import { CountingStore } from "../../functions/simulator/billing/counting-store.ts";
import { MemoryStore } from "../../functions/store/memory-store.ts";
import { TestClock } from "../support/test-clock.ts";
import { VirtualCloud } from "../support/virtual-cloud.ts";

export const dollars = ({ calls = 0, ...operations }) => listPrice({ ...operations, requests: calls });

/** A deployment in virtual time: API instances, a ticker instance, and the two schedules, each with caches of its own. */
export function virtualDeployment(queues, { apiInstances = 1, onTickerCall = () => {}, ...settings } = {}) {
  const [time, memory] = [new TestClock(), new MemoryStore()];
  const store = new CountingStore(memory);
  const cloud = new VirtualCloud(time, {
    runTask(task) {
      onTickerCall();
      return functions.ticker.runTask(task, Infinity);
    },
    runSchedule: (name) => functions[name][name](),
  });
  const instance = () => cloud.instance({ queues, ...settings, log: false }, { store });
  const functions = { ticker: instance().background, tick: instance().background, cleanup: instance().background };
  const apis = Array.from({ length: apiInstances }, () => instance().ctx);
  cloud.startSchedule(["tick", "cleanup"], 0);

  async function requireEmpty(...collections) {
    for (const collection of collections)
      if ((await memory.query({ collection, where: [], limit: 1 })).length > 0)
        throw new Error(`Not everything in ${collection} was deleted`);
  }
  return { time, store, apis, requireEmpty };
}
