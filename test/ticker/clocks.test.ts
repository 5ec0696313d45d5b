import { expect, onTestFinished, test, vi } from "vitest";
import { createMatchmakingService } from "../../functions/library.ts";
import { MemoryStore } from "../../functions/store/memory-store.ts";
import { Conflict } from "../../functions/store/store.ts";
import { contextWithTickers } from "../../functions/ticker/drivers/contexts.ts";
import { LocalRunner } from "../../functions/ticker/drivers/local-runner.ts";
import { Slices } from "../../functions/ticker/tick/time-slices.ts";
import { DUEL, startGame } from "../support/game.ts";
import { intercepted } from "../support/intercepted.ts";
import { TestClock } from "../support/test-clock.ts";

function soon(run) {
  const immediate = setImmediate(run);
  return () => clearImmediate(immediate);
}

const STILL_CLOCKS = [
  ["fires timers only when it is moved", (clock) => clock],
  [
    "fires only the timers that have no delay",
    (clock) => ({ now: () => clock.now(), after: (ms, run) => (ms > 0 ? () => {} : soon(run)) }),
  ],
];

test.for(STILL_CLOCKS)("A tick returns on a clock that %s", async ([, clockOver]) => {
  const muster = createMatchmakingService({ queues: [DUEL], clock: clockOver(new TestClock()), log: false });
  for (const name of "ab") await muster.joinQueue(name, "duel");
  expect(await muster.tick()).toEqual({ matches: 1, expired: 0 });
});

test("A tick returns while a test framework fakes the system's timers", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const muster = createMatchmakingService({ queues: [DUEL], log: false });
  for (const name of "ab") await muster.joinQueue(name, "duel");
  expect(await muster.tick()).toEqual({ matches: 1, expired: 0 });
});

test.for(STILL_CLOCKS)("A request and a cleanup that back off return on a clock that %s", async ([, clockOver]) => {
  let conflicts = 0;
  const contested = intercepted(new MemoryStore(), (method, _, proceed) =>
    method === "commit" && conflicts-- > 0 ? Promise.reject(new Conflict()) : proceed(),
  );
  const clock = new TestClock();
  const { muster } = await startGame(contested, {}, { clock: clockOver(clock) });
  conflicts = 6;
  const { ticket_id } = await muster.joinQueue("a", "duel");
  clock.advance(300);
  conflicts = 6;
  await muster.cleanup();
  expect(conflicts).toBeLessThan(0);
  expect(await muster.getTicket(ticket_id)).toMatchObject({ status: "expired" });
});

test("A started service stops in the middle of a tick, on a clock that stands still", async () => {
  const clock = new TestClock();
  const muster = createMatchmakingService({ queues: [DUEL], clock, log: false });
  for (const name of "ab") await muster.joinQueue(name, "duel");
  muster.start();
  await new Promise(setImmediate);
  await muster.stop();
  expect(await muster.getPlayer("a")).toMatchObject({ status: "playing" });
});

test("A busy pool lets other work run, on the system's clock", async () => {
  const slices = new Slices(contextWithTickers({ log: false }, new LocalRunner()));
  await slices.pause();
  const other = vi.fn();
  setImmediate(other);
  for (const until = Date.now() + 5000; other.mock.calls.length === 0 && Date.now() < until; ) await slices.pause();
  expect(other).toHaveBeenCalled();
});
