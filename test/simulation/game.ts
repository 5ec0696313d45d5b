// The game that is simulated: its queues, and what each of its players is like.
import { pickFrom } from "../support/random.ts";
import { ERASED } from "./erasure.ts";

export const PLAYERS = Array.from({ length: 12 }, (_, index) => `p${index}`);
/** It is on every block list, so that a list can be recognised wherever it turns up. A rare first letter is quick to look for. */
export const SECRET = "$ecret";

const blocked = { type: "list", private: true };

// Every schedule loosens with waiting, since a match records its tickets' waits a moment after they were judged.
const QUEUES_WITH_RULES = [
  {
    gameMode: "hunt",
    strategy: "adaptive",
    teams: [
      { name: "monster", size: 1, accepts: "side:monster" },
      { name: "hunters", size: 3, minSize: { 0: 3, 2: 2, 5: 1 }, accepts: "-side:monster" },
    ],
    properties: { blocked, build: { any: "any", default: "a" } },
    rules: [
      { type: "avoid", property: "blocked" },
      { type: "same", property: "build", untilSeconds: 6 },
      { type: "expression", cel: "players.filter(p, p.party_size > 1).size() <= 2" },
      { type: "latency", max: { 0: 60, 3: 90, 8: null } },
    ],
  },
  {
    gameMode: "royale",
    teams: [{ name: "squad", size: 2, minSize: { 3: 1 }, count: 3, minCount: 2 }],
    properties: { blocked, level: { type: "number", default: 2, party: "max" } },
    rules: [
      { type: "avoid", property: "blocked" },
      { type: "noRematch" },
      { type: "spread", property: "level", max: { 0: 1, 3: 2, 6: null } },
      { type: "different", property: "hero", per: "team" },
      { type: "partyGap", max: { 0: 0, 5: 1 } },
    ],
    prefer: [{ close: "level" }],
  },
  {
    gameMode: "raid",
    teams: [{ name: "side", size: 3, minSize: 1, count: 2, roles: { tank: 1, damage: 2 } }],
    waitOf: "newest",
    readyCheckSeconds: 5,
    properties: { level: { type: "number", default: 2 }, map: { type: "list" } },
    rules: [
      { type: "shared", property: "map" },
      { type: "teamGap", property: "level", max: { 0: 0.5, 3: 1 } },
      { type: "teamSizeGap", max: 1 },
      { type: "count", query: "side:monster", max: 1, per: "team" },
      { type: "count", query: "level:>=3", min: 1, untilSeconds: 4 },
    ],
  },
];

export const MODES = ["duel", "teams", "trio", "hunt", "royale", "raid"];
export const RATED_MODES = ["duel", "teams", "trio", "hunt"];

/** A queue that is in no configuration, and so is gone whenever it is deleted. */
export const CUP = { gameMode: "cup", maxPlayers: 4, minPlayers: 3 };

const [HUNT, ROYALE] = QUEUES_WITH_RULES;

/** The other sizes and rules that an operator may give each queue. */
export const OTHER_SETTINGS = {
  duel: { maxPlayers: 3, rules: [{ type: "same", property: "side" }] },
  teams: { teamCount: 3, teamSize: 1, minPlayers: 3 },
  trio: { minPlayers: 4, maxPlayers: 4, maxMMRDelta: 50 },
  hunt: { rules: [HUNT.rules[0], { type: "different", property: "hero" }] },
  royale: { teams: [{ name: "squad", size: 3, minSize: { 3: 2 }, count: 2 }], rules: ROYALE.rules.slice(0, 2) },
  raid: { rules: [{ type: "same", property: "side" }] },
  cup: { maxPlayers: 2, minPlayers: 2, readyCheckSeconds: 5 },
};

/** For each player, what they send with every ticket, and the block list that only the game's servers know. */
export function profilesFrom(random) {
  const pick = (...values) => pickFrom(random, values);
  const profile = (id) => ({
    shown: {
      properties: {
        region: pick("eu", "eu", "us"),
        ...(random() < 0.9 && { platform: pick("pc", "pc", "pc", "console") }),
        side: pick("monster", "hunter", "hunter"),
        build: pick("a", "a", "b", "any"),
        level: pick(1, 2, 3, 4),
        hero: pick(..."uvwxyz"),
        map: pick(["dam"], ["dam", "dust"], ["dust", "dam"], ["dust"]),
        roles: pick(["tank"], ["damage"], ["damage", "tank"]),
      },
      latencies: { eu: pick(30, 50, 80), us: pick(40, 80, 120) },
    },
    blocked: [SECRET, pick(...PLAYERS.filter((other) => other !== id))],
  });
  return Object.fromEntries([...PLAYERS, ERASED].map((id) => [id, profile(id)]));
}

/** What a player sends, with their block list if this queue keeps it private. */
export const withPrivateProperties = ({ shown, blocked }, queue) =>
  queue?.properties?.blocked ? { ...shown, properties: { ...shown.properties, blocked } } : shown;

export function configFor({ time, random, strikes, profiles, hasCooldowns }, modes, webhooks) {
  const outsideCall = async () => {
    await time.sleep(strikes("allocator") ? random() * 15_000 : 50);
    if (strikes("allocator")) throw new Error("Injected.");
    return { address: "game" };
  };
  const queues = [
    { gameMode: "duel", maxPlayers: 2 },
    {
      gameMode: "teams",
      teamCount: 2,
      teamSize: 2,
      minPlayers: 2,
      strategy: "adaptive",
      readyCheckSeconds: 5,
      allocator: { type: "pool" },
    },
    {
      gameMode: "trio",
      minPlayers: 2,
      maxPlayers: 3,
      strategy: "skill",
      allocator: { allocate: outsideCall, release: outsideCall },
    },
    ...QUEUES_WITH_RULES.map((queue) => ({ ...queue, maxQueue: 6 })),
  ]
    .filter(({ gameMode }) => modes.includes(gameMode))
    .map((queue) => ({ ...queue, ratings: RATED_MODES.includes(queue.gameMode) }));
  return {
    queueDefaults: {
      timeoutSeconds: 12,
      maxMatchSeconds: 20,
      reservationTimeoutSeconds: 15,
      joinTimeoutSeconds: 6,
      maxRetries: 1,
      maxQueue: 4,
      partialAfterSeconds: 2,
      lobbyStart: true,
      ...(hasCooldowns && { cooldowns: { dodge: [2, 5], leave: [4] } }),
    },
    lobbyTimeoutSeconds: 8,
    queues,
    webhooks,
    beforeTicket({ playerId, mode, members }) {
      const queue = queues.find(({ gameMode }) => gameMode === mode);
      if (!queue?.properties?.blocked) return undefined;
      // A server sends its party's block lists only when the ticket's first mode keeps them private.
      const whole = (id) => withPrivateProperties(profiles[id], queue);
      return { ...whole(playerId), members: members.map(({ playerId }) => ({ playerId, ...whole(playerId) })) };
    },
    teleportService: { teleport: outsideCall },
  };
}
