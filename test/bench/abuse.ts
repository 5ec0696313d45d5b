// The most that one token, and the guests of one address, can add to a day's bill on one instance.

import { sleep } from "../../functions/basics/clock.ts";
import { routeMethods } from "../../functions/client/calls.ts";
import { createApp } from "../../functions/http/app.ts";
import { Gate } from "../../functions/http/gate.ts";
import { RateLimits } from "../../functions/http/rate-limits.ts";
import { asPlayer } from "../../functions/runtime/caller.ts";
import { listPrice } from "../../functions/simulator/bill.ts";
import { Cloud } from "../../functions/simulator/billing/cloud.ts";
import { contextWithTasks } from "../../functions/ticker/drivers/contexts.ts";
import { backgroundOf } from "../../functions/ticker/drivers/tasks.ts";
import { round } from "./measure.ts";

const WARM_UP_SECONDS = 20;
const MEASURED_SECONDS = 60;
const GUESTS = 15;
const QUEUES = [
  { gameMode: "duel", maxPlayers: 2 },
  { gameMode: "solo", maxPlayers: 1, lobbyStart: true },
  { gameMode: "crowd", maxPlayers: 200, properties: { trust: { private: true, default: 1 } } },
];
const names = (prefix, count) => Array.from({ length: count }, (_, index) => `${prefix}-${index}`);

/** Each is one turn of a loop that a player runs as fast as they are let. */
const TACTICS = {
  "Polls of their own state": (routes) => routes.getPlayer(),
  Heartbeats: (routes) => routes.putHeartbeat("m", { mode: "duel", address: "a", playerCount: 1, maxPlayers: 2 }),
  async "Joining and leaving"(routes) {
    await routes.createTicket({ mode: "crowd" }).finally(() => routes.leaveQueue());
  },
  async "Inviting 199 invented players"(routes, turn) {
    await routes.createTicket({ mode: "crowd", party: names(turn, 199) }).finally(() => routes.leaveQueue());
  },
  "Making lobbies": (routes) => routes.createLobby(),
  "Matches of one": (routes) => routes.createTicket({ mode: "solo", leaveMatch: true }),
  "Quick joins that suit none of 300 lobbies": (routes) => routes.quickJoinLobby({ mode: "duel", query: "+map:none" }),
};

/** Takes a token for a guest's id. Checking a real one takes real time, which simulated time would not wait for. */
class GuestGate extends Gate {
  limits = new RateLimits(this.ctx);

  async identify(token, request) {
    if (token === "dev-server") return super.identify(token, request);
    const allowance = this.limits.allowanceOf(token, "one address");
    allowance.admit();
    return { caller: asPlayer(token), allowance };
  }
}

/** However many instances a flood would start, these all share one gate. */
function bootWithOneGate() {
  let fetch;
  return (config, enqueue, outside) => {
    const ctx = contextWithTasks(config, enqueue, outside);
    fetch ??= createApp(new GuestGate(ctx, { local: true, isBilledByRequest: true })).fetch;
    return { ...backgroundOf(ctx), fetch };
  };
}

async function dollarsADay(tactic, players) {
  const needsLobbies = tactic.startsWith("Quick");
  // Other players' lobbies outlast the count, so that removing them is not put down to this tactic.
  const lobbyTimeoutSeconds = needsLobbies ? 86_400 : undefined;
  const cloud = new Cloud({ queues: QUEUES, historyDays: 7, lobbyTimeoutSeconds }, bootWithOneGate());
  const { clock } = cloud;
  const routesOf = (token) =>
    routeMethods((call) => cloud.send({ ...call, headers: { authorization: `Bearer ${token}` } }));
  const server = routesOf("dev-server");
  for (const playerId of needsLobbies ? names("host", 300) : [])
    void server.createLobby({ playerId, mode: "duel", public: true });
  await clock.runFor(5);

  let [turns, refused, isStopped] = [0, 0, false];
  async function loop(routes) {
    while (!isStopped) {
      const error = await TACTICS[tactic](routes, ++turns).then(
        () => {},
        (thrown) => thrown,
      );
      if (error?.code === "unauthenticated") throw error;
      if (error?.code === "rate_limited") refused++;
      await sleep(clock, error?.code === "rate_limited" ? 200 : 1);
    }
  }
  // A lone guest is limited by their own allowance. Among many, each has no need of a second loop.
  for (const token of names("guest", players))
    for (let lane = 0; lane < (players === 1 ? 3 : 1); lane++) void loop(routesOf(token));
  await clock.runFor(WARM_UP_SECONDS);
  cloud.take();
  await clock.runFor(MEASURED_SECONDS);
  isStopped = true;
  const during = cloud.take();
  // Cleanup's share comes later. What an idle game would have used is taken off.
  await clock.runFor(3900);
  const after = cloud.take();
  await clock.runFor(3900);
  const idle = cloud.take();
  const share = MEASURED_SECONDS / (WARM_UP_SECONDS + MEASURED_SECONDS);
  const used = (item) => during[item] + share * Math.max(0, after[item] - idle[item]);
  const store = listPrice({ reads: used("reads"), writes: used("writes"), deletes: used("deletes") });
  return { dollars: (store * 86_400) / MEASURED_SECONDS, wasLimited: refused > 0 };
}

export async function run() {
  console.log("Firestore's dollars a day, on one instance, with the default rateLimit:");
  const worst = { token: 0, address: 0 };
  for (const tactic of Object.keys(TACTICS)) {
    const results = { token: await dollarsADay(tactic, 1), address: await dollarsADay(tactic, GUESTS) };
    const shown = Object.entries(results).map(([who, { dollars, wasLimited }]) => {
      worst[who] = Math.max(worst[who], dollars);
      return `one ${who} $${round(dollars, 2)}${wasLimited ? "" : " (never limited)"}`;
    });
    console.log(`  ${tactic}: ${shown.join(", ")}`);
  }
  console.log(`At most: one token $${round(worst.token, 2)}, one address $${round(worst.address, 2)}`);
  const requests = (perSecond) => round(listPrice({ requests: perSecond * 86_400 }), 2);
  console.log(`The requests that are let in add up to $${requests(20)} and $${requests(200)}`);
}
