import { parseArgs } from "node:util";
import { z } from "zod";
import { MusterError, messageOf, quote } from "../basics/errors.ts";
import { validate } from "../basics/validate.ts";
import { guard } from "../features/matches/form.ts";
import { checkSizes } from "../features/queueing/party.ts";
import { Population } from "../matching/adaptive/population.ts";
import { type Candidate, candidateFor, playerCount } from "../matching/candidate.ts";
import { requireMatchable } from "../matching/door.ts";
import { allAtOnce, findMatches } from "../matching/engine.ts";
import { brokenRule, detailsOf } from "../matching/guard.ts";
import { type Lineup, oldestFirst, ticketsIn } from "../matching/lineup.ts";
import { parseNewQuery } from "../matching/query/parse.ts";
import type { Rulebook } from "../matching/rulebook.ts";
import { Backlog } from "../matching/search/backlog.ts";
import { numeric } from "../model/fields.ts";
import { poolFor } from "../model/pool-id.ts";
import { requestObject } from "../model/request-object.ts";
import { unknownMode } from "../runtime/queue-registry.ts";
import { queuesOf } from "../simulator/configuration.ts";
import { matchableOf, ticketLine } from "../simulator/ticket-lines.ts";
import { otherModes } from "../simulator/traffic.ts";
import { loadConfig, readJsonLines } from "./files.ts";

export const usage = `Usage: muster match FILE [--ticks N] [--config FILE]

Runs one tick over a pool of tickets and prints a line for each match, and tick_ms on stderr.
FILE, or - for standard input, holds a ticket on each line, oldest first:

  {"player_id":"ada","mode":"duel","properties":{"skill":1200},"query":"skill:>=1000"}

  --ticks N      Run N ticks, a tick interval apart in simulated time
  --config FILE  A .ts, .js or .json configuration (default: muster.config.ts)`;

interface Pool {
  rulebook: Rulebook;
  tickets: Candidate[];
  backlog: Backlog;
  population: Population;
}

async function readPools(path: string, queues: Map<string, Rulebook>): Promise<Pool[]> {
  const pools = new Map<string, Pool>();
  const lineOf = new Map<string, number>();
  const schema = requestObject(ticketLine.shape);
  await readJsonLines(path, (value, line) => {
    const fields = validate(schema, value);
    if (otherModes(fields.mode, fields.also_modes).length > 0)
      throw new MusterError(
        "invalid_request",
        "also_modes: muster match keeps each ticket in one mode. Use muster simulate.",
      );
    const ticket = matchableOf(fields, line, 0);
    const rulebook = queues.get(ticket.mode);
    if (!rulebook) throw unknownMode(ticket.mode, [...queues.keys()]);
    checkSizes(ticket, rulebook.queue);
    parseNewQuery(ticket.query);
    const candidate = candidateFor(ticket, rulebook);
    for (const player of candidate.players) {
      if (lineOf.has(player))
        throw new MusterError(
          "already_queued",
          `${quote(player)} already has the ticket on line ${lineOf.get(player)}.`,
        );
      lineOf.set(player, line);
    }
    const pool = poolFor(rulebook.queue, candidate.members[0]?.properties ?? {});
    try {
      requireMatchable(ticket, rulebook, candidate);
    } catch (error) {
      return console.error(`muster: line ${line} is left out: ${messageOf(error)}`);
    }
    if (!pools.get(pool)?.tickets.push(candidate))
      pools.set(pool, { rulebook, tickets: [candidate], backlog: new Backlog(), population: new Population() });
  });
  return [...pools.values()];
}

function describe(lineup: Lineup, rulebook: Rulebook): string {
  guard(lineup, brokenRule(lineup, rulebook));
  const { regions, choices, roles } = detailsOf(lineup, rulebook);
  const playersOf = (tickets: readonly Candidate[]): string[] => tickets.flatMap(({ players }) => players);
  return JSON.stringify({
    players: playersOf(oldestFirst(ticketsIn(lineup))),
    teams: rulebook.queue.teamCount === undefined ? undefined : lineup.teams.map(playersOf),
    team_names: rulebook.queue.teams && rulebook.teams.map(({ name }) => name),
    open_places:
      rulebook.queue.teams && rulebook.teams.map(({ size }, team) => size - playerCount(lineup.teams[team] ?? [])),
    region: regions[0],
    choices: Object.keys(choices).length > 0 ? choices : undefined,
    roles: roles.size > 0 ? Object.fromEntries(roles) : undefined,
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
  const { queues, tickIntervalMs } = queuesOf(await loadConfig(values.config));
  for (const { warnings } of queues.values()) for (const warning of warnings) console.error(`muster: ${warning}`);
  const pools = await readPools(path, queues);

  for (let tick = 0; tick < ticks; tick++) {
    const now = tick * tickIntervalMs;
    const started = performance.now();
    const found = pools.map((pool) => ({
      pool,
      lineups: allAtOnce(findMatches(pool.tickets, pool.rulebook, now, pool)),
    }));
    console.error(`tick_ms=${(performance.now() - started).toFixed(1)}`);
    for (const { pool, lineups } of found) {
      if (lineups.length > 0) console.log(lineups.map((lineup) => describe(lineup, pool.rulebook)).join("\n"));
      const matched = new Set(lineups.flatMap(ticketsIn));
      pool.tickets =
        now >= pool.rulebook.queue.timeoutSeconds * 1000 ? [] : pool.tickets.filter((ticket) => !matched.has(ticket));
    }
  }
}
