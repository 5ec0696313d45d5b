import { setTimeout as sleep } from "node:timers/promises";
import { Firestore } from "@google-cloud/firestore";
import { startFirestore } from "../../emulator/firestore.ts";
import { percentile, rawRequest, requestRate, round, serve } from "./measure.ts";

const SECONDS = 15;
const config = { queues: [{ gameMode: "duel", maxPlayers: 2 }], maxInFlight: 5000 };

async function bareCreates(host, projectId, seconds) {
  const collection = new Firestore({ projectId, host, ssl: false }).collection("bare");
  const started = performance.now();
  let created = 0;
  const lane = async () => {
    for (; performance.now() - started < seconds * 1000; created++) await collection.doc().create({ mode: "duel" });
  };
  await Promise.all(Array.from({ length: 64 }, lane));
  return created / ((performance.now() - started) / 1000);
}

const call = (api, path, token, body) =>
  fetch(api + path, { method: body ? "POST" : "GET", headers: { authorization: `Bearer ${token}` }, body }).then(
    (response) => response.json(),
  );

/** Joins as fast as they are taken, timed until the last of them is matched. */
async function matchedRate({ port, api }, name, seconds) {
  const formed = async () => (await call(api, "/queues", "dev-server")).queues[0];
  const [before, started] = [(await formed()).matches_formed, performance.now()];
  let sent = 0;
  await requestRate(port, seconds, () =>
    rawRequest("POST /api/v1/matchmaker", `dev:${name}${sent++}`, '{"mode":"duel"}'),
  );
  let last = { count: 0, at: performance.now() };
  while (last.count < sent - 1 && performance.now() - last.at < 10_000) {
    const count = 2 * ((await formed()).matches_formed - before);
    if (count > last.count) last = { count, at: performance.now() };
    await sleep(50);
  }
  return last.count / ((last.at - started) / 1000);
}

/** For each player, the time from their pair's later join being sent until their long poll is answered. */
async function delays({ api }, name, rate, seconds) {
  const [joinedAt, plays, started] = [new Map(), [], performance.now()];
  async function play(id) {
    const sentAt = performance.now();
    let ticket = await call(api, "/matchmaker", `dev:${id}`, '{"mode":"duel"}');
    while (ticket.status === "queued") ticket = await call(api, `/matchmaker/${ticket.ticket_id}?wait=25`, `dev:${id}`);
    joinedAt.set(ticket.match_id, Math.max(sentAt, joinedAt.get(ticket.match_id) ?? 0));
    return { match: ticket.match_id, toldAt: ticket.match_id ? performance.now() : Infinity };
  }
  for (let player = 0; player < 2 * Math.floor((rate * seconds) / 2); player++) {
    await sleep(Math.max(0, started + (1000 * player) / rate - performance.now()));
    plays.push(play(`${name}${player}`));
  }
  return (await Promise.all(plays)).map(({ match, toldAt }) => toldAt - joinedAt.get(match));
}

export async function run() {
  const { host } = await startFirestore();
  const deploy = (project) => serve(config, { FIRESTORE_EMULATOR_HOST: host, GOOGLE_CLOUD_PROJECT: project });
  // Warms the emulator's JVM, and each process, on the work that they will be timed on.
  await bareCreates(host, "demo-warm", SECONDS);
  let server = await deploy("demo-rate");
  await matchedRate(server, "warm", 8);
  const matched = await matchedRate(server, "p", SECONDS);
  await server.stop();
  const bare = await bareCreates(host, "demo-bare", SECONDS);
  console.log(
    `${round(matched)} players matched a second; ${round(bare)} bare creates a second; ratio ${round(matched / bare, 2)}`,
  );

  server = await deploy("demo-delay");
  await delays(server, "warm", bare / 20, 8);
  const times = await delays(server, "p", bare / 8, SECONDS);
  console.log(
    `At ${round(bare / 8)} players a second (half of a quarter of that), told after: median ${round(percentile(times, 0.5))} ms, 99% ${round(percentile(times, 0.99))} ms`,
  );
}
