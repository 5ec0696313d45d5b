// A lobby's member, who makes the SDK's calls in virtual time. The SDK itself keeps real time.
import { playerStream } from "../../functions/features/players/stream.ts";
import { serviceFor } from "../../functions/service.ts";

const STREAM_LIFE_MS = 5 * 60_000;
const RECONNECT_MS = 200;

function fail(error) {
  throw error;
}

/** `tally` counts the member's `calls` to the API instance `ctx`, and the messages that they have `heard`. */
export function lobbyMember(ctx, playerId, tally) {
  const [muster, time] = [serviceFor(ctx), ctx.clock];
  let [isIn, lastSeq, stopFollowing] = [true, 0, undefined];

  /** The last argument is the method's options. */
  function call(method, ...args) {
    tally.calls++;
    return muster[method](...args.slice(0, -1), { ...args.at(-1), playerId });
  }

  function hear({ payload: { message } }) {
    if (!message || message.seq <= lastSeq) return;
    lastSeq = message.seq;
    tally.heard++;
  }

  async function stream() {
    while (isIn) {
      tally.calls++;
      stopFollowing = playerStream(ctx, playerId, { lobby: true })(hear, fail);
      await time.sleep(STREAM_LIFE_MS);
      if (isIn) stopFollowing();
      await time.sleep(RECONNECT_MS);
    }
  }

  async function beat(id) {
    while (isIn) await time.sleep(1000 * (await call("beatLobby", id, {})).next_beat_seconds);
  }

  return {
    playerId,
    call,
    muster,
    /** As `followLobby` does, or else with a Firestore listener of the player's own. */
    async follow(id, listens) {
      if (listens) stopFollowing = ctx.store.watch("muster_lobbies", id, () => {}, fail);
      else await this.whereabouts().then(() => void stream());
      void beat(id);
    },
    whereabouts() {
      tally.calls++;
      return muster.getPlayer(playerId);
    },
    change(id, changes) {
      tally.calls++;
      return muster.updateLobbyMember(id, playerId, changes);
    },
    /** As `findMatch` and `resumeMatch` do, waits until the match can be played, or is this player's to host. */
    async awaitMatch({ ticket, match }) {
      while (!match && ticket.status === "queued")
        ticket = await call("getTicket", ticket.ticket_id, { wait: 25, version: ticket.version });
      match ??= await call("getMatch", ticket.match_id, {});
      while (!match.server && match.host !== playerId)
        match = await call("getMatch", match.match_id, { wait: 25, version: match.version, until: "status" });
      return match;
    },
    async leave(id) {
      isIn = false;
      tally.calls++;
      await muster.removeLobbyMember(id, playerId);
      stopFollowing();
    },
  };
}
