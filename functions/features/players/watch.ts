// One long poll for all of a server's players.
import { z } from "zod";
import { listOf, numeric, playerId } from "../../model/fields.ts";
import { LIMITS } from "../../model/limits.ts";
import { requestObject } from "../../model/request-object.ts";
import { type Wait, waitUntilRequest } from "../../model/requests.ts";
import { matchSchema, playerSchema } from "../../model/resources.ts";
import type { Context } from "../../runtime/context.ts";
import { operation, waitOf } from "../../runtime/operation.ts";
import { pace } from "../../runtime/pacing.ts";
import { type Feed, waitFor } from "../../store/waiting.ts";
import { viewForServers } from "../matches/teleport-errors.ts";
import { reportTicket } from "../tickets/status.ts";
import { checkedState, isNews, pollingOf } from "./following.ts";
import { type PlayerState, playerFeed, versionOf } from "./state.ts";

/** Each poll reads every player, so past this many it is cheaper to hold one. */
const MOST_PACED = 20;
/** The same server comes straight back, and opening each watch again would cost a read. */
const LINGER_MS = 5000;
/** One tick's matches land within about this of each other, and so come in one answer. */
const GATHER_MS = 100;

const watched = requestObject({
  player_id: playerId,
  version: numeric(z.int().min(0)).optional().describe("The last that you saw. Without it, the player is news."),
});

type Watched = z.output<typeof watched>;

const hasNews = ({ version }: Watched, state: PlayerState, { until }: Wait): boolean =>
  version === undefined || versionOf(state) < version || isNews({ version, until }, state, state);

/** Those who seem to have news. A shared feed may be behind the caller, so that is to be read again. */
function suspectsFeed(ctx: Context, players: Watched[], wait: Wait, suspects: Set<Watched>): Feed<number> {
  return (onValue, onError) => {
    const stops = players.map((each) =>
      ctx.feeds.share(
        `player:${each.player_id}`,
        playerFeed(ctx, each.player_id),
        () => LINGER_MS,
      )((state) => {
        if (hasNews(each, state, wait)) onValue(suspects.add(each).size);
      }, onError),
    );
    queueMicrotask(() => onValue(suspects.size));
    return () => {
      for (const stop of stops) stop();
    };
  };
}

async function changedAmong(ctx: Context, players: Watched[], wait: Wait): Promise<PlayerState[]> {
  const read = (some: Watched[]): Promise<PlayerState[]> =>
    Promise.all(some.map(({ player_id }) => checkedState(ctx, player_id)));
  const newsIn = (some: Watched[], states: PlayerState[]): PlayerState[] =>
    states.filter((state, index) => hasNews(some[index] as Watched, state, wait));
  if (!wait.wait || (wait.onPaced && players.length <= MOST_PACED)) {
    const states = await read(players);
    const news = newsIn(players, states);
    const seconds = Math.min(wait.wait ?? 0, ...states.map((state) => pollingOf(state, ctx.clock.now()).seconds));
    if (!wait.wait || news.length > 0 || (await pace(ctx, wait, { seconds: Math.ceil(seconds), documents: [] })))
      return news;
  }
  const suspects = new Set(players.filter(({ version }) => version === undefined));
  const feed = suspectsFeed(ctx, players, wait, suspects);
  if ((await waitFor(ctx.clock, feed, wait, (count) => count > 0)) === 0) return [];
  await waitFor(ctx.clock, feed, { ...wait, wait: GATHER_MS / 1000 }, (count) => count === players.length);
  return newsIn([...suspects], await read([...suspects]));
}

export const watchPlayers = operation({
  name: "watchPlayers",
  route: "POST /players/watch",
  summary: `Read those of up to ${LIMITS.playersPerLookup} players who have changed, or wait until any has.`,
  access: "server",
  body: z.object({ players: listOf(watched, LIMITS.playersPerLookup) }),
  query: waitUntilRequest.omit({ version: true }),
  result: z.object({
    players: z.array(
      playerSchema.pick({ player_id: true, version: true, status: true, ticket: true }).extend({
        match_id: z.string().nullable().describe("That of the match which holds them."),
      }),
    ),
    matches: z.array(matchSchema).describe("Those players' matches, each once."),
  }),
  repeatable: true,
  async run(call) {
    const states = await changedAmong(call.ctx, call.input.players, waitOf(call));
    const players = states.map(async (state) => ({
      player_id: state.player.id,
      version: versionOf(state),
      status: state.player.status,
      ticket: state.ticket ? await reportTicket(call.ctx, state.ticket) : null,
      match_id: state.match?.id ?? null,
    }));
    const newestLast = states.flatMap(({ match }) => match ?? []).sort((a, b) => a.version - b.version);
    const matches = new Map(newestLast.map((match) => [match.id, match]));
    const views = [...matches.values()].map((match) => viewForServers(call.ctx, match));
    return { players: await Promise.all(players), matches: await Promise.all(views) };
  },
});
