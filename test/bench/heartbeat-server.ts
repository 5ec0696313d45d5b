// 200,000 live heartbeats, on a clock that stands still so that they stay live. Any message asks for the reads so far.

import { createApp } from "../../functions/http/app.ts";
import { Gate } from "../../functions/http/gate.ts";
import { listen } from "../../functions/http/server.ts";
import { serviceFor } from "../../functions/service.ts";
import { CountingStore } from "../../functions/simulator/billing/counting-store.ts";
import { MemoryStore } from "../../functions/store/memory-store.ts";
import { contextWithTickers } from "../../functions/ticker/drivers/contexts.ts";
import { LocalRunner } from "../../functions/ticker/drivers/local-runner.ts";
import { TestClock } from "../support/test-clock.ts";

const [modes, countries] = [
  ["m0", "m1", "m2", "m3", "m4"],
  ["DE", "US", "JP", "BR"],
];
const store = new CountingStore(new MemoryStore());
const ctx = contextWithTickers(
  { modes, clock: new TestClock(), log: false, rateLimit: { burst: 1e6 } },
  new LocalRunner(),
  { store },
);
const muster = serviceFor(ctx);
for (let n = 0; n < 200_000; n++) {
  await muster.storeHeartbeat({
    matchId: `match-${n}`,
    host: `host-${n}`,
    mode: modes[n % 5],
    country: countries[n % 4],
    address: "203.0.113.7:7777",
    playerCount: n % 9,
    maxPlayers: 8,
    properties: { map: "dam" },
  });
}
const gate = new Gate(ctx, { local: true });
const { origin } = await listen(createApp(gate), gate, "127.0.0.1", 0);
process.on("message", () => process.send(store.take().reads)).send(Number(new URL(origin).port));
