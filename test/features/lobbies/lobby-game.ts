import { startGame } from "../../support/game.ts";

export const QUEUES = [
  { gameMode: "duel", maxPlayers: 2 },
  { gameMode: "coop", minPlayers: 2, maxPlayers: 4, lobbyStart: true, allocator: { type: "host" } },
  { gameMode: "trios", teamCount: 2, teamSize: 3, lobbyStart: true },
];

/** Short ways to say what players do with lobbies. Each gives the answer's status and body. */
export function withLobbies(game) {
  const call = (method, name, path, body) => game.as(name)[method](`/lobbies${path}`, body);
  return {
    ...game,
    create: async (name, body = {}) => (await call("post", name, "", body)).body,
    join: (name, body) => call("post", name, "/join", body),
    quickJoin: (name, body) => call("post", name, "/quick-join", body),
    read: (name, { lobby_id }, search = "") => call("get", name, `/${lobby_id}${search}`),
    change: (name, { lobby_id }, body) => call("patch", name, `/${lobby_id}`, body),
    changeOwn: (name, { lobby_id }, body) => call("patch", name, `/${lobby_id}/members/me`, body),
    remove: (name, { lobby_id }, other = "me") => call("delete", name, `/${lobby_id}/members/${other}`),
    post: (name, { lobby_id }, action, body) => call("post", name, `/${lobby_id}/${action}`, body),
    lobbyOf: async (name) => (await game.muster.getPlayer(name)).lobby,
    /** A private lobby of these players, with the first as host. */
    async gather([host, ...others], body) {
      const lobby = await this.create(host, body);
      for (const name of others) await this.join(name, { code: lobby.code });
      return this.lobbyOf(host);
    },
  };
}

export const startLobbyGame = async (store, config, options) =>
  withLobbies(await startGame(store, { queues: QUEUES, ...config }, options));

export const membersOf = ({ members }) => members.map(({ player_id }) => player_id);

export const codeOf = ({ status, body }) => body.error?.code ?? status;
