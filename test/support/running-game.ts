import { serviceFor } from "../../functions/service.ts";
import { unsignedJwt } from "../../functions/simulator/billing/unsigned-jwt.ts";
import { MemoryStore } from "../../functions/store/memory-store.ts";
import { contextWithTickers } from "../../functions/ticker/drivers/contexts.ts";
import { LocalRunner } from "../../functions/ticker/drivers/local-runner.ts";
import { intercepted } from "./intercepted.ts";
import { TestClock } from "./test-clock.ts";

/** A started service, whose tickers run by themselves as `clock.run` moves time. Its store calls go through `intercept`. */
export function runningGame(config, intercept = (_, __, proceed) => proceed()) {
  const [clock, store, logs] = [new TestClock(), new MemoryStore(), []];
  function instance({ skewMs = 0, over = store, ...changes } = {}) {
    const runner = new LocalRunner();
    const skewed = { now: () => clock.now() + skewMs, after: (ms, run) => clock.after(ms, run) };
    const ctx = contextWithTickers({ ...config, ...changes, clock: skewed, log: (entry) => logs.push(entry) }, runner, {
      store: over,
      signJwt: unsignedJwt,
    });
    return { ctx, muster: serviceFor(ctx, runner) };
  }
  const first = instance({ over: intercepted(store, intercept) });
  first.muster.start();
  return { ...first, clock, store, logs, instance };
}
