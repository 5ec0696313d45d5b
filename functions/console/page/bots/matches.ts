import type { Match, MusterClient } from "../../../client/index.ts";
import type { ShownSettings } from "../api/queue-settings.ts";
import { between, oneOf } from "./random.ts";

const COUNTRIES = ["BR", "DE", "GB", "JP", "KR", "US"];
/** A reserved name, which no game can connect to. */
const ADDRESS = "bots.invalid:7777";
const HEARTBEAT_MS = 10_000;

/** A match that is being played. */
interface Game {
  endsAt: number;
  beatsAt: number;
  country: string;
}

const newGame = (): Game => ({ endsAt: Date.now() + between(6000, 14_000), beatsAt: 0, country: oneOf(COUNTRIES) });

const isHostedByPlayer = ({ allocator }: ShownSettings): boolean =>
  allocator !== undefined && "type" in allocator && allocator.type === "host";

/**
 * The result makes the bots' next move in a match. They run one that they have to themselves, and in one with a real
 * player only ready up, arrive and in time leave.
 */
export function matchPlayer(api: MusterClient, isBot: (id: string) => boolean) {
  const games = new Map<string, Game>();

  async function advertise({ match_id, mode, players }: Match, game: Game, { maxPlayers }: ShownSettings) {
    if (Date.now() < game.beatsAt) return;
    game.beatsAt = Date.now() + HEARTBEAT_MS;
    // A full match is not offered, so each claims a spare place.
    const size = { playerCount: players.length, maxPlayers: Math.max(maxPlayers, players.length + 1) };
    await api.putHeartbeat(match_id, { mode, country: game.country, address: ADDRESS, ...size });
  }

  async function finish({ match_id, players, teams }: Match) {
    const inUse = teams.filter(({ length }) => length > 0);
    const winners = inUse.length > 0 ? oneOf(inUse) : [oneOf(players)];
    const ranks = Object.fromEntries(players.map((bot) => [bot, winners.includes(bot) ? 1 : 2]));
    await api.deleteHeartbeat(match_id);
    await api.endMatch(match_id, { ranks });
  }

  async function playOn(match: Match, bots: string[], settings: ShownSettings) {
    const game = games.get(match.match_id) ?? newGame();
    games.set(match.match_id, game);
    const alone = bots.length === match.players.length;
    if (Date.now() < game.endsAt) {
      if (alone) await advertise(match, game, settings);
      return;
    }
    games.delete(match.match_id);
    if (alone) await finish(match);
    else for (const playerId of bots) await api.leaveMatch(match.match_id, { playerId });
  }

  return async (match: Match, settings: ShownSettings): Promise<void> => {
    const { match_id: id, status, server, host } = match;
    const bots = match.players.filter(isBot);
    const missingFrom = (list: string[]) => bots.filter((bot) => !list.includes(bot));
    const byHand = !settings.autoStart && bots.length === match.players.length;
    if (status === "forming") {
      for (const playerId of missingFrom(match.ready)) await api.ready(id, { playerId });
      if (byHand) await api.markStarting(id);
      return;
    }
    if (server) for (const playerId of missingFrom(match.joined)) await api.playerJoined(id, { playerId });
    if (status === "active") await playOn(match, bots, settings);
    else if (!server && isHostedByPlayer(settings) && host && isBot(host))
      await api.setMatchServer(id, { address: ADDRESS });
    else if (byHand) await api.startMatch(id);
  };
}
