// A dedicated server for the `pool` allocator. Its game is a race: the first player to take STEPS steps wins.
// docs/client.md says how to run it.
import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
// In your own project: from "muster-matchmaking/client".
import { createClient, type Match, MusterClientError } from "../../functions/client/index.ts";

const {
  MUSTER_URL = "http://127.0.0.1:8080",
  MUSTER_KEY = "dev-server",
  MODES = "race",
  SERVER_ID = randomUUID(),
  HOST = "127.0.0.1",
  PORT = "0",
  ADDRESS,
  STEPS = "10",
} = process.env;

const muster = createClient({ url: MUSTER_URL, token: MUSTER_KEY });
const shutdown = new AbortController();
const assignments = new EventEmitter().setMaxListeners(0);
/** The match that Muster has given this server, and who has come to it. */
let match: Match | null = null;
const racers = new Map<string, { session: string; steps: number }>();
let lastStepAt = 0;

type Body = Record<string, unknown>;

function refuse(status: number, message: string): never {
  throw Object.assign(new Error(message), { status });
}

/** A join token lasts five minutes, so it is swapped for a session. Joining again keeps a player's steps. */
async function join({ match_id, join_token }: Body): Promise<object> {
  const matchId = String(match_id);
  const { sub: playerId } = await muster.verifyJoinToken(String(join_token), { matchId });
  // A player can hear of a match just before its server does.
  if (match?.match_id !== matchId)
    await once(assignments, matchId, { signal: AbortSignal.timeout(5000) }).catch(() =>
      refuse(409, "That match is not on this server."),
    );
  // Muster refuses a player who has left, even with a token that is still good.
  await muster.playerJoined(matchId, { playerId });
  const session = randomUUID();
  racers.set(playerId, { session, steps: racers.get(playerId)?.steps ?? 0 });
  console.log(`${JSON.stringify(playerId)} arrived`);
  return { session };
}

function racerOf({ session }: Body) {
  const [playerId, racer] = [...racers].find(([, each]) => each.session === session) ?? [];
  return match && playerId && racer ? { match, playerId, racer } : refuse(401, "That session is not in a race here.");
}

async function step(body: Body): Promise<object> {
  const { match, racer } = racerOf(body);
  if (match.status !== "active") return { steps: 0, won: false };
  lastStepAt = Date.now();
  const steps = ++racer.steps;
  if (steps < Number(STEPS)) return { steps, won: false };
  const field = [...racers];
  racers.clear();
  const placeOf = (own: number): number => 1 + field.filter(([, other]) => other.steps > own).length;
  const ranks = Object.fromEntries(field.map(([id, each]) => [id, placeOf(each.steps)]));
  await muster.endMatch(match.match_id, { ranks, retrySeconds: 300 });
  console.log(`Ended match ${match.match_id}`);
  return { steps, won: true };
}

async function leave(body: Body): Promise<object> {
  const { match, playerId } = racerOf(body);
  await muster.leaveMatch(match.match_id, { playerId });
  racers.delete(playerId);
  console.log(`${JSON.stringify(playerId)} left`);
  return {};
}

const ACTIONS: Record<string, typeof join> = { "POST /join": join, "POST /step": step, "POST /leave": leave };

async function answer(request: IncomingMessage): Promise<object> {
  const action = ACTIONS[`${request.method} ${request.url}`] ?? refuse(404, "POST to /join, /step or /leave.");
  if (!(Number(request.headers["content-length"]) <= 4096)) refuse(413, "Send a Content-Length, of 4096 at most.");
  return action({ ...((await json(request).catch(() => refuse(400, "Send JSON."))) as Body) });
}

/** Acts on the match as Muster now has it, which also shows those who left through Muster or never came. */
async function update(latest: Match | null): Promise<void> {
  if (latest?.match_id !== match?.match_id) {
    racers.clear();
    console.log(latest ? `Hosting match ${latest.match_id}` : "Idle");
  }
  if (match?.status !== "active" || latest?.match_id !== match.match_id) lastStepAt = Date.now();
  match = latest;
  if (!match) return;
  assignments.emit(match.match_id);
  for (const playerId of match.left) racers.delete(playerId);
  // Muster lets a match run for as long as its server beats, so one that everyone has quit must be ended here.
  if (Date.now() - lastStepAt > 60_000) await muster.endMatch(match.match_id);
  else if (match.status === "active" && match.left.length > 0 && !match.backfill)
    await muster.startBackfill(match.match_id);
}

/** One call registers this server, shows that it is alive, and waits up to 10 s for news of its match. */
async function stayInPool(address: string, signal: AbortSignal): Promise<void> {
  const registration = { modes: MODES.split(","), address };
  // A wrong key or mode stops the server here. After this, failures are waited out.
  await update((await muster.putServer(SERVER_ID, registration)).match);
  console.log(`Server ${SERVER_ID} is in the pool, at ${address}`);
  while (!signal.aborted) {
    try {
      const news = await muster.putServer(SERVER_ID, { ...registration, wait: 10, version: match?.version, signal });
      await update(news.match);
    } catch (error) {
      if (signal.aborted) return;
      console.error(String(error));
      await sleep(1000);
    }
  }
}

const server = createServer(async (request, response) => {
  const body = await answer(request).catch((error) => {
    const badToken = error instanceof MusterClientError && error.code === "invalid_join_token";
    response.statusCode = badToken ? 401 : (error.status ?? 503);
    return { error: error.message };
  });
  response.setHeader("content-type", "application/json").end(JSON.stringify(body));
});
for (const name of ["SIGTERM", "SIGINT"]) process.once(name, () => shutdown.abort());

try {
  await once(server.listen(Number(PORT), HOST), "listening");
  await stayInPool(ADDRESS ?? `http://${HOST}:${(server.address() as AddressInfo).port}`, shutdown.signal);
  // Withdrawing ends a running match, and sends the players of one that has not begun back to the queue.
  await muster.deleteServer(SERVER_ID);
  console.log("Withdrawn");
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
server.close().closeAllConnections();
