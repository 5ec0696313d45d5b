import { acceptInvitation } from "../../functions/features/queueing/accept.ts";
import { submitTicket } from "../../functions/features/queueing/join.ts";
import { setPaused } from "../../functions/features/queueing/pause.ts";
import { pickFrom } from "../support/random.ts";
import { PLAYERS, withSecrets } from "./game.ts";
import { ON_REQUEST } from "./referee.ts";

const SERVERS = ["s0", "s1"];

/** Players and servers who act on what they last saw, which may be out of date by now. */
export function startTraffic({ time, random, invariants, config, profiles }, cloud, until) {
  const pick = (items) => pickFrom(random, items);
  const modes = config.queues.map(({ gameMode }) => gameMode).filter(() => random() < 0.35);
  if (modes.length === 0) modes.push(pick(config.queues).gameMode);
  const queueOf = (mode) => config.queues.find(({ gameMode }) => gameMode === mode);

  async function join({ ctx }, playerId) {
    const mode = pick(modes);
    const fromServer = random() < 0.5;
    const terms = random() < 0.3 ? [{ sign: "-", key: "player_id", op: "=", values: [pick(PLAYERS)] }] : [];
    const hasTeams = queueOf(mode).teamCount || queueOf(mode).teams;
    // A server speaks for the whole party. A player only invites, and each member speaks on accepting.
    const member = (id) => (fromServer ? { player_id: id, ...withSecrets(profiles[id], queueOf(mode)) } : id);
    const party = hasTeams && random() < 0.4 ? [member(pick(PLAYERS))] : [];
    const request = {
      mode,
      party,
      ...profiles[playerId].shown,
      query: terms.map(({ values }) => `-player_id:${values[0]}`).join(),
      metadata: { terms },
      leave_match: random() < 0.5,
    };
    const { ticket } = await submitTicket(ctx, {
      playerId,
      request,
      fromServer,
      overSocket: random() < 0.2,
    });
    invariants.require(
      invariants.tickets.has(ticket.ticket_id),
      `2: ticket ${ticket.ticket_id} was acknowledged but never stored`,
    );
  }

  async function leave({ muster }, playerId) {
    const ticket = await muster.leaveQueue(playerId);
    if (ticket)
      invariants.require(
        invariants.tickets.get(ticket.ticket_id).status === ticket.status,
        `3: leaving ${ticket.ticket_id} was acknowledged but lost`,
      );
  }

  function choicesFor(id, { status, ticket, match, invitations }) {
    const rejoin = (instance) => join(instance, id);
    if (status === "idle")
      return [
        rejoin,
        ...invitations.map(
          ({ ticket_id }) =>
            ({ ctx }) =>
              acceptInvitation(ctx, { ticketId: ticket_id, playerId: id, ...profiles[id].shown, fromServer: false }),
        ),
      ];
    if (!match) {
      const idle = async () => {};
      return [
        idle,
        idle,
        idle,
        rejoin,
        (instance) => leave(instance, id),
        ({ ctx }) => setPaused(ctx, id, random() < 0.5),
        ({ muster }) => muster.tryFormMatch(ticket.mode, { placeId: ON_REQUEST }),
      ];
    }
    const { match_id } = match;
    const onward = {
      forming: ({ muster }) => muster.playerReady(id),
      starting: ({ muster }) => (match.server ? muster.recordPlayerJoined(match_id, id) : Promise.resolve()),
      active: ({ muster }) => (random() < 0.3 ? muster.endMatch(match_id) : muster.setBackfill(match_id, true)),
    }[match.status];
    const cancel = ({ muster }) => muster.cancelMatch(match_id, "operator", { requeue: random() < 0.7 });
    return [...Array(10).fill(onward), rejoin, ({ muster }) => muster.removePlayerFromMatch(id), cancel];
  }

  async function play(id) {
    if (time.now() >= until) return;
    time.after(200 + random() * 4000, () => play(id));
    const state = await cloud.call(({ muster }) => muster.getPlayer(id));
    invariants.requireNoSecret(state, `what ${id} is told`);
    // Now and then two things are done at once, as by a double click or a second device.
    for (let acts = random() < 0.15 ? 2 : 1; state && acts > 0; acts--) cloud.call(pick(choicesFor(id, state)));
  }

  function serve(id) {
    if (time.now() >= until) return;
    time.after(3000 + random() * 7000, () => serve(id));
    cloud.call(({ muster }) =>
      random() < 0.1 ? muster.withdrawServer(id) : muster.registerServer(id, { modes: ["teams"], address: id }),
    );
  }

  for (const id of PLAYERS) time.after(random() * 2000, () => play(id));
  SERVERS.forEach(serve);
}
