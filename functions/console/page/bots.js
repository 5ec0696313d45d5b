// Bots for a local run. The page plays them through the ordinary API, as a studio's backend would.
import { path } from "./api.js";
import { matchPlayer } from "./bot-matches.js";
import { between, ticketFor } from "./bot-tickets.js";
import { byId, setText } from "./dom.js";
import { count } from "./parts.js";

/** As many as one `GET /players` reads. */
const MOST_BOTS = 200;
const PER_CLICK = 100;
const STEP_MS = 1000;
const ARRIVAL_MS = 15_000;
/** A bot queues again until the first of these has passed, and after the second is let go whatever it is doing. */
const PLAY_MS = 120_000;
const LIFE_MS = 300_000;
/** Failures that the next step gets past: no answer, or a deadline, an admin or another player got there first. */
const PASSING = [
  "no_answer",
  "busy",
  "unavailable",
  "invalid_transition",
  "unexpected_player",
  "already_queued",
  "already_in_match",
  "unknown_mode",
];

/** Bots for each queue in turn, in whole matches, so that every queue that gets any can form one. */
function recruit(queues, wanted) {
  const modes = [];
  const fitting = () => queues.filter(({ min_players }) => min_players <= wanted - modes.length);
  while (fitting().length > 0) {
    for (const { mode, min_players, max_players } of queues) {
      const room = wanted - modes.length;
      if (min_players <= room) modes.push(...Array(Math.min(max_players, room)).fill(mode));
    }
  }
  const [batch, now] = [Math.random().toString(36).slice(2, 6), Date.now()];
  return modes.map((mode, index) => ({
    id: `bot-${batch}-${index + 1}`,
    mode,
    skill: Math.round(between(-250, 250) + between(-250, 250)),
    bornAt: now,
    queuesAt: now + between(0, ARRIVAL_MS),
  }));
}

/** A burst would hold up the charts, and the Functions emulator starts a process for each request in flight. */
function oneAtATime(api) {
  let last = Promise.resolve();
  return (...request) => {
    const answer = last.then(() => api(...request));
    last = answer.catch(() => {});
    return answer;
  };
}

/** @param {import("./api.js").Api} direct */
export function offerBots(direct) {
  const api = oneAtATime(direct);
  const [add, counter, problem] = ["add-bots", "bot-count", "bot-problem"].map(byId);
  const bots = new Map();
  const play = matchPlayer(api, (id) => bots.has(id));
  let running = false;

  const complain = ({ message }) => setText(problem, `Bots: ${message}`);
  const report = (error) => PASSING.includes(error.code) || complain(error);

  async function moveBot({ player_id: id, status }, queue, now) {
    const bot = bots.get(id);
    if (!queue || now - bot.bornAt > (status === "idle" ? PLAY_MS : LIFE_MS)) bots.delete(id);
    else if (status !== "idle") bot.queuesAt = now + between(1000, 8000);
    else if (now >= bot.queuesAt) {
      await api("POST", "matchmaker", ticketFor(bot, queue.settings)).catch((error) => {
        if (!PASSING.includes(error.code)) bots.delete(id);
        throw error;
      });
    }
  }

  async function step() {
    const ids = [...bots.keys()].map((id) => path`id=${id}`).join("&");
    const [{ queues }, { players }] = await Promise.all([api("GET", "queues"), api("GET", `players?${ids}`)]);
    const queueOf = (mode) => queues.find((queue) => queue.mode === mode);
    const matches = new Map(
      players.filter(({ status }) => status === "playing").map(({ match }) => [match.match_id, match]),
    );
    const moves = [
      ...[...matches.values()].map((match) => play(match, queueOf(match.mode)?.settings)),
      ...players.map((player) => moveBot(player, queueOf(bots.get(player.player_id).mode), Date.now())),
    ];
    await Promise.all(moves.map((move) => move.catch(report)));
  }

  function showCount() {
    setText(counter, bots.size > 0 ? count(bots.size, "bot") : "");
    add.setAttribute("aria-disabled", bots.size >= MOST_BOTS);
  }

  // Bots play on in a hidden tab, since their user may be playing against them in another.
  async function run() {
    running = true;
    while (bots.size > 0) {
      await step().catch((error) => {
        report(error);
        for (const { id, bornAt } of bots.values()) if (Date.now() - bornAt > LIFE_MS) bots.delete(id);
      });
      showCount();
      await new Promise((resolve) => setTimeout(resolve, STEP_MS));
    }
    running = false;
  }

  async function addBots() {
    setText(problem, "");
    const { queues } = await direct("GET", "queues");
    const room = MOST_BOTS - bots.size;
    const fewest = Math.min(...queues.map(({ min_players }) => min_players));
    if (queues.length === 0) throw new Error("there is no queue to join.");
    if (fewest > room) throw new Error(`${MOST_BOTS} can play at once. Each leaves after about two minutes.`);
    for (const bot of recruit(queues, Math.min(room, Math.max(fewest, PER_CLICK)))) bots.set(bot.id, bot);
    showCount();
    if (!running) run();
  }

  add.onclick = () => addBots().catch(complain);
  add.hidden = false;
}
