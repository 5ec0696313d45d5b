import { path } from "./api.js";
import { between, oneOf } from "./bot-tickets.js";

const COUNTRIES = ["BR", "DE", "GB", "JP", "KR", "US"];
/** A reserved name, which no game can connect to. */
const ADDRESS = "bots.invalid:7777";
const HEARTBEAT_MS = 10_000;

/**
 * The result makes the bots' next move in a match. They run one that they have to themselves, and in one with a real
 * player only ready up, arrive and in time leave.
 * @param {import("./api.js").Api} api
 */
export function matchPlayer(api, isBot) {
  const games = new Map();
  const send = (match, action, body) => api("POST", `${path`matches/${match.match_id}`}/${action}`, body);
  const sendFor = (match, action, ids) => Promise.all(ids.map((player_id) => send(match, action, { player_id })));

  async function advertise({ match_id, mode, players }, game, { maxPlayers }) {
    if (Date.now() < game.beatsAt) return;
    game.beatsAt = Date.now() + HEARTBEAT_MS;
    // A full match is not offered, so each claims a spare place.
    const size = { player_count: players.length, max_players: Math.max(maxPlayers, players.length + 1) };
    await api("PUT", path`heartbeats/${match_id}`, { mode, country: game.country, address: ADDRESS, ...size });
  }

  async function playOn(match, bots, settings) {
    const { match_id: id, players, teams } = match;
    if (!games.has(id))
      games.set(id, { endsAt: Date.now() + between(6000, 14_000), beatsAt: 0, country: oneOf(COUNTRIES) });
    const [game, alone] = [games.get(id), bots.length === players.length];
    if (Date.now() < game.endsAt) return alone && advertise(match, game, settings);
    games.delete(id);
    if (!alone) return sendFor(match, "leave", bots);
    const winners = teams.length > 0 ? oneOf(teams) : [oneOf(players)];
    await api("DELETE", path`heartbeats/${id}`);
    await send(match, "end", { ranks: Object.fromEntries(players.map((bot) => [bot, winners.includes(bot) ? 1 : 2])) });
  }

  return async (match, settings) => {
    if (!settings) return;
    const bots = match.players.filter(isBot);
    const missingFrom = (list) => bots.filter((id) => !list.includes(id));
    const byHand = !settings.autoStart && bots.length === match.players.length;
    if (match.status === "forming") {
      await sendFor(match, "ready", missingFrom(match.ready));
      if (byHand) await send(match, "starting");
      return;
    }
    if (match.server) await sendFor(match, "joined", missingFrom(match.joined));
    if (match.status === "active") await playOn(match, bots, settings);
    else if (!match.server && settings.allocator?.type === "host" && isBot(match.host))
      await api("PUT", path`matches/${match.match_id}/server`, { address: ADDRESS });
    else if (byHand) await send(match, "start");
  };
}
