import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../functions/basics/errors.ts";
import type { Queue } from "../functions/matching/queue-settings.ts";
import { PROJECT_ID } from "./suite.ts";

export type FunctionUrls = Record<"api" | "ticker" | "tick" | "cleanup", string>;

/** Enough for two players who each wait on a request, and for four pools at once. */
const WARM_WORKERS = { api: 3, ticker: 4 };
const SCHEDULE_MS = 60_000;

async function call<T>(url: string, body?: object, triesLeft = 3): Promise<T> {
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    headers: { authorization: "Bearer dev-server", "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  const text = await response.text();
  // On a busy machine, the Firestore emulator may not answer its first calls in time.
  if (response.status >= 500 && triesLeft > 1) return call(url, body, triesLeft - 1);
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${text}`);
  return (body ? undefined : JSON.parse(text)) as T;
}

/** Where the emulator serves each function, whatever its region, and with or without the prefix "muster". */
export async function findFunctions(origin: string): Promise<FunctionUrls> {
  type Trigger = { name: string; region: string };
  const { backends } = await call<{ backends: { functionTriggers: Trigger[] }[] }>(`${origin}/backends`);
  const triggers = backends.flatMap(({ functionTriggers }) => functionTriggers);
  const urlOf = (wanted: string): string => {
    const trigger = triggers.find(({ name }) => [wanted, `muster${wanted}`].includes(name.toLowerCase()));
    if (!trigger) throw new Error(`The emulator could not load the function "${wanted}".`);
    return `${origin}/${PROJECT_ID}/${trigger.region}/${trigger.name}`;
  };
  const api = urlOf("api");
  return {
    api: api.endsWith("/api") ? `${api}/v1` : `${api}/api/v1`,
    ticker: urlOf("ticker"),
    // The emulator files a scheduled function under its name and the number of its trigger.
    tick: `${urlOf("tick")}-0`,
    cleanup: `${urlOf("cleanup")}-0`,
  };
}

/** The emulator starts a process, in seconds, for each request that finds none idle. This starts them beforehand. */
export async function warmUp({ api, ticker, tick, cleanup }: FunctionUrls): Promise<void> {
  await Promise.all([
    ...Array.from({ length: WARM_WORKERS.api }, () => call(`${api}/players/warm-up`)),
    ...Array.from({ length: WARM_WORKERS.ticker }, () => call(ticker, { data: {} })),
    call(tick, {}),
    call(cleanup, {}),
  ]);
}

export async function queuesOf({ api }: FunctionUrls): Promise<Queue[]> {
  const { queues } = await call<{ queues: { settings: Queue }[] }>(`${api}/queues`);
  return queues.map(({ settings }) => settings);
}

/** Stands in for Cloud Scheduler, which has no emulator: a call each minute, and never two at once. */
export async function driveSchedule(url: string, signal: AbortSignal, everyMs = SCHEDULE_MS): Promise<void> {
  let running: Promise<unknown> | undefined;
  for (;;) {
    await Promise.all([running, sleep(everyMs, undefined, { signal }).catch(() => {})]);
    if (signal.aborted) return;
    running = call(url, {}).catch((error) => signal.aborted || console.error(`A schedule failed: ${messageOf(error)}`));
  }
}
