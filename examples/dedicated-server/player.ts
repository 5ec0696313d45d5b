// A player for server.ts: `node player.ts NAME` queues, goes to the server that it is given, and races.
import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "../../functions/client/index.ts";

const name = process.argv[2] ?? "ada";
const muster = createClient({ url: process.env.MUSTER_URL ?? "http://127.0.0.1:8080", token: `dev:${name}` });
const { match_id, join_token, server, players } = await muster.findMatch({ mode: "race", autoReady: true });
console.log(`${players.join(", ")} race at ${server?.address}`);

async function post(path: string, body: object): Promise<{ session?: string; won?: boolean; error?: string }> {
  return (await fetch(`${server?.address}${path}`, { method: "POST", body: JSON.stringify(body) })).json() as object;
}

const { session, error } = await post("/join", { match_id, join_token });
if (error) throw new Error(error);
let result = await post("/step", { session });
// The server forgets every session when the race is over.
while (!result.won && !result.error) {
  await sleep(Math.random() * 300);
  result = await post("/step", { session });
}
console.log(`${name} ${result.won ? "won" : "lost"}`);
