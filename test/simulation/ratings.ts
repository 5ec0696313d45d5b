// Holds ratings to the results that were stored, and the skill of matched players to their ratings.
import { RATED_MODES } from "./game.ts";

const NEWCOMER = { rating: 1000, matches: 0, from: -Infinity };
/** A result counts from the next tick, and that tick has to end. */
const NEXT_TICK_MS = 2500;

/** Those whom a result rates, side by side, as docs/competitive.md has it. */
function sidesOf({ mode, seats, ranks, isPrivate }) {
  const rated = seats.filter(({ player, left }) => left !== "early" || player in ranks);
  const sides = [...Map.groupBy(rated, ({ team, player }) => team ?? player).values()].map((side) => ({
    players: side.map(({ player }) => player),
    rank: Math.min(...side.map(({ player }) => ranks[player] ?? Infinity)),
  }));
  return RATED_MODES.includes(mode) && !isPrivate && sides.length > 1 ? sides : [];
}

export class Ratings {
  #time;
  #audit;
  /** Each rating that a player has had in a mode, oldest first. */
  #histories = new Map();

  constructor({ time }, audit) {
    this.#time = time;
    this.#audit = audit;
  }

  check({ by, tickets, matches, ratings }) {
    const unexplained = new Map(ratings.map((rating) => [`${rating.player_id} in ${rating.mode}`, rating]));
    for (const [old, match] of matches) {
      if (old?.ranks && JSON.stringify(old.ranks) !== JSON.stringify(match.ranks))
        this.#audit.fail(`Ratings: the result of match ${match.id} was replaced`);
      if (match.ranks && !old?.ranks) this.#checkResult(match, unexplained);
      if (RATED_MODES.includes(match.mode)) this.#checkSkills(match, match.tickets.slice(old?.tickets.length ?? 0), by);
    }
    for (const who of unexplained.keys()) this.#audit.fail(`Ratings: ${who} was rated with no new result`);
    for (const [old, { members }] of tickets)
      if (old && old.members[0].properties.skill !== members[0].properties.skill)
        this.#audit.saw("a waiting ticket takes a new rating");
  }

  #checkResult(match, written) {
    const sides = sidesOf(match);
    if (sides.length > 0) this.#audit.saw("a result is rated");
    for (const side of sides) {
      const isBest = sides.every((other) => other === side || other.rank > side.rank);
      const isWorst = sides.every((other) => other === side || other.rank < side.rank);
      const kept = side.players.filter(
        (player) => !match.seats.some((seat) => seat.player === player && seat.isErased),
      );
      for (const who of kept.map((player) => `${player} in ${match.mode}`)) {
        const history = this.#histories.get(who) ?? [NEWCOMER];
        const [old, { rating, matches } = old] = [history.at(-1), written.get(who)];
        if (matches !== old.matches + 1)
          this.#audit.fail(`Ratings: result ${history.length} of ${who} left them with ${matches} matches`);
        if ((isBest && !(rating > old.rating)) || (isWorst && !(rating < old.rating)))
          this.#audit.fail(`Ratings: ${who} ${isBest ? "won" : "lost"}, and went from ${old.rating} to ${rating}`);
        this.#histories.set(who, [...history, { rating, matches, from: this.#time.now() }]);
        written.delete(who);
      }
    }
  }

  #checkSkills({ id, mode }, tickets, by) {
    const moment = by.trouble.since(NEXT_TICK_MS);
    for (const { id: player, properties } of tickets.flatMap(({ members }) => members)) {
      const history = this.#histories.get(`${player} in ${mode}`) ?? [NEWCOMER];
      const recent = history.slice(history.findLastIndex(({ from }) => from <= moment));
      if (!recent.some(({ rating }) => Math.round(rating) === properties.skill))
        this.#audit.fail(`Ratings: ${player} was put in match ${id} on the old rating ${properties.skill}`);
    }
  }
}
