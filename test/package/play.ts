import { expect } from "vitest";

export const ARENA = {
  mode: "arena",
  properties: { skill: 1200, region: "eu-west" },
  query: "+region:eu-west skill:>=1000 skill:<=1400",
};

/** Queues each caller, waits until all hold one match, and returns its id. */
export async function playTogether(players, { mode, ...request } = { mode: "duel" }) {
  const tickets = [];
  for (const player of players) tickets.push(await player.join(mode, request));
  const finished = await Promise.all(
    players.map(async (player, index) => (await player.get(`/matchmaker/${tickets[index].ticket_id}?wait=25`)).body),
  );
  expect(finished).toMatchObject(players.map(() => ({ status: "matched", match_id: finished[0].match_id })));
  return finished[0].match_id;
}
