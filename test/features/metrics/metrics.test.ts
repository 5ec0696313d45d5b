import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { read } from "../../manual/pages.ts";
import { deployment } from "../../support/deployment.ts";
import { DUEL, startGame } from "../../support/game.ts";
import { ROOT } from "../../support/processes.ts";
import { seededRandom } from "../../support/random.ts";
import { inEveryDeployment } from "../../support/stores.ts";
import { describeWith } from "../../support/toolchains.ts";

const ODD_MODE = 'a "b" \\ ü';
const config = {
  queues: [DUEL, { gameMode: ODD_MODE, maxPlayers: 2, allocator: { type: "pool" } }],
  webhooks: [{ url: "http://127.0.0.1:9/", secret: "s".repeat(32), events: ["lobby.left"] }],
};

const samplesIn = (text) =>
  Object.fromEntries([...text.matchAll(/^muster_(.*) (\S+)$/gm)].map(([, name, value]) => [name, Number(value)]));

const scrape = (game, token = "dev-server") =>
  fetch(`${game.api}/metrics`, { headers: { authorization: `Bearer ${token}` } });

async function busyGame(store) {
  const game = await startGame(store, config);
  await game.admin.put("/servers/s", { modes: [ODD_MODE], address: "a:1" });
  await game.queue("duel", "a", "b", "c");
  await game.tick(4);
  return game;
}

inEveryDeployment("Metrics", (store) => {
  test("are the whole service's, whichever instance answers, and only for an admin", async () => {
    const game = await busyGame(store);
    const other = await game.another();
    const response = await scrape(other);
    expect(response.headers.get("content-type")).toMatch(/^text\/plain; version=0.0.4/);
    expect(samplesIn(await response.text())).toMatchObject({
      'tickets_waiting{mode="duel"}': 1,
      'oldest_wait_seconds{mode="duel"}': 4,
      'matches_total{mode="duel"}': 1,
      'wait_seconds_sum{mode="duel"}': 8,
      'wait_seconds_count{mode="duel"}': 2,
      'ticker_lag_seconds{mode="duel"}': 0,
      [`idle_servers{mode=${JSON.stringify(ODD_MODE)}}`]: 1,
      webhook_backlog: 0,
    });
    game.clock.advance(40);
    expect(samplesIn(await (await scrape(other)).text())['ticker_lag_seconds{mode="duel"}']).toBeGreaterThan(30);
    expect((await scrape(other, "dev:a")).status).toBe(403);
  });
});

test("Counters agree with the events of two instances, through quiet and busy spells, and never fall", async () => {
  const game = deployment({ queues: [{ ...DUEL, timeoutSeconds: 15, readyCheckSeconds: 5 }] });
  const [instances, random] = [[game, game.instance()], seededRandom(11)];
  const counters = async ({ routes }) => {
    const samples = samplesIn((await game.answer(routes.getMetrics())).text);
    const expired = Object.keys(samples).filter((name) => name.startsWith("tickets_expired_total"));
    return [samples['matches_total{mode="duel"}'], expired.reduce((total, name) => total + samples[name], 0)];
  };
  game.startSchedule();
  let [players, last] = [0, [0, 0]];
  for (const [gapMs, joins] of [
    [4000, 30],
    [50, 600],
    [9000, 40],
  ]) {
    for (let index = 0; index < joins; index++) {
      instances[index % 2].muster.joinQueue(`p${players++}`, "duel", { query: random() < 0.2 ? "+never:true" : "" });
      await game.clock.run(gapMs);
      if (index % 10 > 0) continue;
      const now = await counters(instances[1]);
      expect(now.map((count, at) => count >= last[at])).toEqual([true, true]);
      last = now;
    }
  }
  await game.clock.run(20 * 60_000);
  const logged = (type) => game.logs.filter(({ event }) => event === type).length;
  expect(Math.min(logged("match.formed"), logged("ticket.expired"))).toBeGreaterThan(100);
  for (const instance of instances)
    expect(await counters(instance)).toEqual([logged("match.formed"), logged("ticket.expired")]);
});

describeWith(["promtool"], "Prometheus's promtool", () => {
  const promtool = (args, input) => spawnSync("promtool", args, { input, encoding: "utf8", cwd: ROOT });

  test("passes the metrics", async () => {
    const text = await (await scrape(await busyGame("memory"))).text();
    expect(promtool(["check", "metrics"], text)).toMatchObject({ status: 0, stderr: "" });
    for (const [name] of read("docs/alerts.yml").matchAll(/muster_\w+/g)) expect(text).toContain(`\n${name}`);
  });

  test("fires each of the manual's alerts when it should, and none for a healthy game", () => {
    expect(promtool(["test", "rules", "test/features/metrics/alerts.test.yml"])).toMatchObject({
      status: 0,
      stderr: "",
    });
  });
});
