// A game whose hook gives every player private values that no player should ever find.
import { openQueue } from "./queue.ts";

/** Every private value has one of these in it. */
export const SECRET = /hush|73519/;

/** Ids and times could hold a secret's digits by chance. */
export const textOf = (value) => JSON.stringify(value).replace(/[0-9a-f]{20}|\d{13,}/g, "id");

const PRIVATE = {
  skill: { private: true },
  tier: { type: "string", private: true, default: "hush-default" },
  blocked: { type: "list", private: true, party: "union" },
  arenas: { type: "list", private: true },
};

const SECRET_QUEUE = {
  teamCount: 2,
  teamSize: 2,
  strategy: "skill",
  ratings: true,
  lobbyStart: true,
  defaultSkill: 735190,
  readyCheckSeconds: 30,
  allocator: { type: "host" },
  properties: PRIVATE,
  agreeOn: ["arenas"],
  rules: [
    { type: "same", property: "tier" },
    { type: "avoid", property: "blocked" },
    { type: "shared", property: "arenas" },
    { type: "spread", property: "skill", max: 5 },
  ],
};

const beforeTicket = ({ playerId, properties, query }) => ({
  properties: { ...properties, blocked: [`hush-${playerId}`], arenas: ["hush-arena"] },
  query: `${query} skill:>=735190 -tier:hush-banned`,
});

export const openSecretGame = (store) => openQueue(SECRET_QUEUE, { beforeTicket }, store);

/** Ada leads Bob, who accepts, and Cy and Di come alone. They ask for themselves, and are matched. */
export async function formMatch(game) {
  const { body } = await game.ask("ada", { party: ["bob"], properties: { hat: "red" }, query: "-hat:blue" });
  await game.as("bob").post(`/matchmaker/${body.ticket_id}/accept`, {});
  for (const name of ["cy", "di"]) await game.ask(name);
  await game.tick();
  return game.matchOf("ada");
}
