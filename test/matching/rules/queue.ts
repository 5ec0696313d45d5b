import { expect } from "vitest";
import { startGame } from "../../support/game.ts";

export const having = (name, properties, options) => [name, { properties, ...options }];

/** A party of `size`, whose players are the leader `name`, and then `name.2`, `name.3` and so on. */
export const partyOf = (name, size, properties) => [
  name,
  { properties, party: Array.from({ length: size - 1 }, (_, index) => `${name}.${index + 2}`) },
];

/** `make` is given the names `prefix1`, `prefix2` and so on. */
export const several = (count, prefix, make = (name) => name) =>
  Array.from({ length: count }, (_, index) => make(`${prefix}${index + 1}`, index));

/** A game with one queue, whose mode is "m" unless its settings say otherwise. */
export async function openQueue(settings, config = {}, store = "memory") {
  const { gameMode: mode = "m" } = settings;
  const game = await startGame(store, { queues: [{ ...settings, gameMode: mode }], ...config });
  return {
    ...game,
    /** Queues players as their server would. */
    join: (...players) => game.queue(mode, ...players),
    /** The answer to a player's own request for a ticket. */
    ask: (name, request) => game.as(name).post("/matchmaker", { mode, ...request }),
    /** Who is in a player's match, in alphabetical order; undefined if they are in none. */
    playing: async (name) => (await game.matchOf(name))?.players.toSorted(),
    /** The teams of a player's match, each and all in alphabetical order. */
    teamsOf: async (name) => (await game.matchOf(name))?.teams.map((team) => team.toSorted()).sort(),
    async explain(name) {
      const { ticket } = await game.muster.getPlayer(name);
      return (await game.as(name).get(`/matchmaker/${ticket.ticket_id}/explain`)).body;
    },
    /** A match forms after just so many seconds, and not a second sooner. With "never", none forms in a minute. */
    async expectMatchAfter(seconds) {
      const times = seconds === "never" ? [1, 30, 59] : [...new Set([1, seconds - 1 || 1, seconds])];
      const formed = [];
      for (const [index, time] of times.entries())
        if ((await game.tick(time - (times[index - 1] ?? 0))).matches > 0) formed.push(time);
      expect(formed).toEqual(seconds === "never" ? [] : [seconds]);
    },
  };
}
