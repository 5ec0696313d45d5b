import { candidateFor } from "../../functions/matching/candidate.ts";
import { allAtOnce, findMatches } from "../../functions/matching/engine.ts";
import { queuesOf } from "../../functions/simulator/configuration.ts";
import { matchableOf, ticketLine } from "../../functions/simulator/ticket-lines.ts";

/** The engine's matches from a pool of new tickets, each as teams of player ids. */
export function oneTick(queue, pool) {
  const rulebook = queuesOf({ queues: [queue] }).queues.get(queue.gameMode);
  const tickets = pool.map((line, order) => candidateFor(matchableOf(ticketLine.parse(line), order, 0), rulebook));
  return allAtOnce(findMatches(tickets, rulebook, 0)).map(({ teams }) =>
    teams.map((team) => team.flatMap(({ players }) => players)),
  );
}
