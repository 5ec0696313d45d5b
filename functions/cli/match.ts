import { parseArgs } from "node:util";
import { z } from "zod";
import { refuseIf, seatsOf } from "../features/matches/form.ts";
import { requireMatchable } from "../features/queueing/vetting.ts";
import { type Candidate, candidateFor } from "../matching/candidate.ts";
import { allAtOnce, findMatches } from "../matching/engine.ts";
import { brokenRule } from "../matching/guard.ts";
import type { Rules } from "../matching/rulebook.ts";
import { agreementOf } from "../matching/rules/shared-choice.ts";
import type { Lineup } from "../matching/search/deal.ts";
import { MusterError, messageOf, quote } from "../model/errors.ts";
import { numeric, tidied } from "../model/fields.ts";
import { poolFor } from "../model/pool-id.ts";
import { validate } from "../model/validate.ts";
import { createContext } from "../runtime/context.ts";
import { unknownMode } from "../runtime/queue-registry.ts";
import { matchableOf, ticketLine } from "../simulator/ticket-lines.ts";
import { loadConfig, readJsonLines } from "./files.ts";

export const usage = `Usage: muster match FILE [--ticks N] [--config FILE]

Runs one tick over a pool of tickets and prints a line for each match, and tick_ms on stderr.
FILE, or - for standard input, holds a ticket on each line, oldest first:

  {"player_id":"ada","mode":"duel","properties":{"skill":1200},"query":"skill:>=1000"}

  --ticks N      Run N ticks, a tick interval apart in simulated time
  --config FILE  A .ts, .js or .json configuration (default: muster.config.ts)`;

interface Pool {
  rules: Rules;
  tickets: Candidate[];
}

async function readPools(path: string, queues: Map<string, Rules>): Promise<Pool[]> {
  const pools = new Map<string, Pool>();
  const lineOf = new Map<string, number>();
  const schema = tidied(ticketLine);
  await readJsonLines(path, (value, line) => {
    const ticket = matchableOf(validate(schema, value), line, 0);
    const rules = queues.get(ticket.mode);
    if (!rules) throw unknownMode(ticket.mode, [...queues.keys()]);
    const candidate = candidateFor(ticket, rules);
    for (const player of candidate.players) {
      if (lineOf.has(player))
        throw new MusterError(
          "already_queued",
          `${quote(player)} already has the ticket on line ${lineOf.get(player)}.`,
        );
      lineOf.set(player, line);
    }
    const pool = poolFor(rules.queue, ticket.members[0].properties);
    try {
      requireMatchable(ticket.members, rules);
    } catch (error) {
      return console.error(`muster: line ${line} is left out: ${messageOf(error)}`);
    }
    if (!pools.get(pool)?.tickets.push(candidate)) pools.set(pool, { rules, tickets: [candidate] });
  });
  return [...pools.values()];
}

function describe(lineup: Lineup, rules: Rules, now: number): string {
  refuseIf(brokenRule(lineup, rules, now));
  const { teamCount, agreeOn, roles } = rules.queue;
  const tickets = lineup.flat().sort((a, b) => a.order - b.order);
  const agreement = agreementOf(tickets, rules);
  return JSON.stringify({
    players: tickets.flatMap(({ players }) => players),
    teams: teamCount === undefined ? undefined : lineup.map((team) => team.flatMap(({ players }) => players)),
    region: agreement?.region,
    choices: agreeOn.length > 0 ? agreement?.choices : undefined,
    roles: roles && Object.fromEntries([...seatsOf(lineup, rules)].map(([player, { role }]) => [player, role])),
  });
}

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { config: { type: "string" }, ticks: { type: "string", default: "1" } },
  });
  const [path] = positionals;
  if (path === undefined || positionals.length > 1)
    throw new MusterError("invalid_request", `Name one file.\n\n${usage}`);
  const ticks = validate(numeric(z.int().min(1).max(86_400)), values.ticks, "--ticks");
  const { queues, settings } = createContext({ ...(await loadConfig(values.config)), firestore: undefined });
  const rules = await Promise.all((await queues.all()).map(({ gameMode }) => queues.require(gameMode)));
  const pools = await readPools(path, new Map(rules.map((each) => [each.queue.gameMode, each])));

  for (let tick = 0; tick < ticks; tick++) {
    const now = tick * settings.tickIntervalMs;
    const started = performance.now();
    const found = pools.map((pool) => ({ pool, lineups: allAtOnce(findMatches(pool.tickets, pool.rules, now)) }));
    console.error(`tick_ms=${(performance.now() - started).toFixed(1)}`);
    for (const { pool, lineups } of found) {
      if (lineups.length > 0) console.log(lineups.map((lineup) => describe(lineup, pool.rules, now)).join("\n"));
      const matched = new Set(lineups.flat(2));
      pool.tickets =
        now >= pool.rules.queue.timeoutSeconds * 1000 ? [] : pool.tickets.filter((ticket) => !matched.has(ticket));
    }
  }
}
