import { removeMember } from "../../functions/features/lobbies/changes.ts";
import { asPlayer } from "../../functions/runtime/caller.ts";
import { pickFrom } from "../support/random.ts";
import { PLAYERS } from "./game.ts";

/** Longer than a member may be silent. */
const ABSENCE_MS = 15_000;

/** Players who gather in lobbies, and who act on what they last saw of them. All fall silent when the storm ends. */
export function startLobbyTraffic({ time, random, invariants, profiles, modes, calmAt }, cloud) {
  const pick = (items) => pickFrom(random, items);
  const size = () => pick([1, 2, 2, 3, 3, 4, 4]);
  /** The lobbies that players have told each other of, latest last. Some are gone by now. */
  const heardOf = [];

  function waysIn(playerId) {
    const { properties, latencies } = profiles[playerId].shown;
    const own = { playerId, member_properties: properties, latencies };
    const entering = (enter) => async (instance) => {
      const lobby = await enter(instance.muster);
      if (!invariants.lobbies.hasSeated(lobby.lobby_id, playerId))
        invariants.fail(`Lobbies: ${playerId}'s seat in ${lobby.lobby_id} was acknowledged but never stored`);
      heardOf.push(lobby);
    };
    const create = entering((muster) =>
      muster.createLobby({ ...own, mode: pick(modes), max_players: size(), public: random() < 0.5 }),
    );
    const quickJoin = entering((muster) =>
      muster.quickJoinLobby({
        ...own,
        mode: pick(modes),
        create: random() < 0.7 ? { max_players: size() } : undefined,
      }),
    );
    if (heardOf.length === 0) return [create, quickJoin];
    const { code, lobby_id } = pick(heardOf.slice(-8));
    const byCode = entering((muster) => muster.joinLobby({ ...own, code }));
    const byId = entering((muster) => muster.joinLobby({ ...own, lobby_id }));
    return [create, quickJoin, quickJoin, ...Array(5).fill(byCode), byId];
  }

  function asMember(playerId, { lobby_id }) {
    const ready = ({ muster }) => muster.updateLobbyMember(lobby_id, playerId, { ready: random() < 0.95 });
    return [
      ready,
      ready,
      ready,
      // No queue has a rule about moods, so the referee still knows all that matters of each player.
      ({ muster }) => muster.updateLobbyMember(lobby_id, playerId, { properties: { mood: pick(["up", null]) } }),
      ({ muster }) => muster.sendLobbyMessage(lobby_id, { playerId, data: "hello" }),
      ({ ctx }) => removeMember(ctx, lobby_id, asPlayer(playerId), playerId, false),
      pick(waysIn(playerId)),
    ];
  }

  function asHost(playerId, { lobby_id, members }) {
    const other = pick(members).player_id;
    const change = (changes) => (instance) => instance.muster.updateLobby(lobby_id, { ...changes, playerId });
    const start = ({ muster }) => muster.startLobby(lobby_id, { playerId, mode: pick(modes) });
    const queue = ({ muster }) =>
      muster.createTicket({
        playerId,
        lobby_id,
        mode: pick(modes),
        also_modes: random() < 0.3 ? [pick(modes)] : undefined,
        metadata: { terms: [] },
        leave_match: random() < 0.8,
      });
    return [
      ...Array(members.length > 1 ? 5 : 1)
        .fill([start, start, queue])
        .flat(),
      change({ max_players: size() }),
      change({ host: other }),
      change({ public: random() < 0.5, locked: random() < 0.3, properties: { map: pick(["dam", null]) } }),
      async ({ ctx }) => removeMember(ctx, lobby_id, asPlayer(playerId), other, random() < 0.3),
    ];
  }

  function choicesFor(id, { lobby }) {
    if (!lobby) return waysIn(id);
    return [...asMember(id, lobby), ...(lobby.host === id ? asHost(id, lobby) : [])];
  }

  async function gather(playerId) {
    if (time.now() >= calmAt) return;
    time.after(200 + random() * (random() < 0.07 ? ABSENCE_MS : 3000), () => gather(playerId));
    const state = await cloud.call(({ muster }) => muster.getPlayer(playerId));
    if (state?.lobby && random() < 0.6)
      cloud.call(({ muster }) => muster.beatLobby(state.lobby.lobby_id, { playerId }));
    for (let acts = random() < 0.2 ? 2 : 1; state && acts > 0; acts--) cloud.call(pick(choicesFor(playerId, state)));
  }

  for (const id of PLAYERS) time.after(random() * 2000, () => gather(id));
}
