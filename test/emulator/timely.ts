// Five things that must happen on time with nobody asking, for the suite's test and its benchmark.
import { setTimeout as sleep } from "node:timers/promises";

const pair = { maxPlayers: 2 };
/** `afterMs` is how long after its ticket or match was made it is due. */
const CASES = {
  duel: { settings: pair, skills: [0, 0], afterMs: 0 },
  widening: { settings: { ...pair, strategy: "skill" }, skills: [1000, 1250], afterMs: 5000 },
  partial: { settings: { minPlayers: 2, maxPlayers: 4, partialAfterSeconds: 4 }, skills: [0, 0], afterMs: 4000 },
  lapsed: { settings: { ...pair, readyCheckSeconds: 4 }, skills: [0, 0], afterMs: 4000 },
  timeout: { settings: { ...pair, timeoutSeconds: 4 }, skills: [0], afterMs: 4000 },
};

const senderTo = (api) => async (method, path, body) => {
  const response = await fetch(api + path, {
    method,
    headers: { authorization: "Bearer dev-server" },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(await response.text());
};

/** Call it well before `timelyEndings`, so that the task which a change of settings sets does none of their work. */
export async function putTimelyQueues(api) {
  for (const [name, { settings }] of Object.entries(CASES))
    await senderTo(api)("PUT", `/queues/timely-${name}`, settings);
}

/** Runs them side by side, reading only Firestore. Gives each one's ending, and how many milliseconds late it came. */
export async function timelyEndings(api, firestore, round = "") {
  const send = senderTo(api);
  const read = async (path, field) => JSON.parse((await firestore.doc(path).get()).data()[field]);
  async function finished(path, field) {
    for (let looks = 0; looks < 150; looks++, await sleep(200)) {
      const record = await read(path, field);
      if (record.finishedAt) return record;
    }
    throw new Error(`${path} never finished`);
  }

  const playerIn = (name, index) => `${name}${round}-${index}`;
  for (const [name, { skills }] of Object.entries(CASES))
    for (const [index, skill] of skills.entries())
      await send("POST", "/matchmaker", {
        mode: `timely-${name}`,
        player_id: playerIn(name, index),
        properties: { skill },
      });

  const endings = {};
  for (const [name, { skills, afterMs }] of Object.entries(CASES)) {
    const tickets = await Promise.all(
      skills.map((_, index) => finished(`muster_players/${playerIn(name, index)}`, "ticket")),
    );
    // A window must have widened for both.
    const ticket = name === "partial" ? tickets[0] : tickets.at(-1);
    const ended = name === "lapsed" ? await finished(`muster_matches/${ticket.matchId}`, "body") : ticket;
    endings[name] = { status: ended.status, lateMs: ended.finishedAt - ended.createdAt - afterMs };
  }
  return endings;
}
