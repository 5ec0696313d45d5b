// A program written against release 1. It names every exported type and calls every method, and is only compiled.
import type * as Client from "../../functions/client/index.ts";
import { createClient, MusterClientError } from "../../functions/client/index.ts";
import { createFunctions, type MusterFunctions } from "../../functions/deployment.ts";
import type * as Library from "../../functions/library.ts";
import { createMatchmakingService, MusterError } from "../../functions/library.ts";

export type Types = [
  Library.Clock | Library.ErrorCode | Library.Metadata | Library.Properties | Library.LogEntry | Library.Allocator,
  Library.BeforeTicket | Library.ServerDetails | Library.Strategy | Library.StrategyTicket | Library.TeleportService,
  Library.TicketDraft | Library.Queue | Library.QueueConfig | Library.EventOf<"match.formed"> | Library.EventType,
  Library.Explanation | Library.Listing | Library.Match | Library.MatchServer | Library.MusterEvent | Library.Player,
  Library.PopularMode | Library.QueueStatus | Library.Rating | Library.Teleport | Library.Ticket,
  Library.CleanupReport | Library.Heartbeat | Library.JoinOptions | Library.MatchmakingService | Library.TickReport,
  Client.Metadata | Client.Properties | Client.Explanation | Client.Listing | Client.Match | Client.MatchServer,
  Client.MusterEvent | Client.Player | Client.PopularMode | Client.QueueStatus | Client.Rating | Client.Teleport,
  Client.Ticket | Client.CallOptions | Client.HeartbeatRequest | Client.TicketRequest | Client.ClientErrorCode,
  Client.SearchOptions | Client.SearchUpdate | Client.JoinClaims | Client.FindMatchOptions | Client.ClientOptions,
  Client.HeartbeatLoop | Client.HeartbeatOptions | Client.SubscribeOptions | Client.MusterClient,
];

const byClan: Library.Strategy = {
  group: (tickets, queue) => [tickets.slice(0, queue.maxPlayers)],
  compatible: (a, b, queue) => Math.abs(a.skill - b.skill) < queue.skillWindow.start,
};
const squads: Library.QueueConfig = {
  gameMode: "squads",
  teamCount: 2,
  teamSize: 2,
  skillWindow: { start: 100 },
  roles: { tank: 1, healer: 1 },
  agreeOn: ["map"],
  expansion: { skill: { step: 1 } },
  allocator: { allocate: (match, { key }) => ({ address: match.match_id + key }) },
};
const config: Library.MusterConfig = {
  queues: [squads],
  queueDefaults: { timeoutSeconds: 90 },
  strategies: { byClan },
  serverKeys: [undefined, "key", { key: undefined, role: "admin" }],
  beforeTicket: ({ properties, playerId }) => ({ properties: { ...properties, name: playerId } }),
};
export const functions: MusterFunctions = createFunctions(config, { tickerName: "musterTicker" });

export async function inProcess(): Promise<unknown> {
  const muster = createMatchmakingService(config);
  const { maxPlayers, minPlayers, teamCount, teamSize, agreeOn, roles }: Library.Queue = muster.registerQueue(squads);
  const sizes: (number | undefined)[] = [maxPlayers + minPlayers, teamCount, teamSize, agreeOn.length, roles?.tank];
  const queues: Library.QueueStatus[] = [await muster.putQueue(squads), ...(await muster.getQueues())];
  const tickets: (Library.Ticket | null)[] = [
    await muster.joinQueue(1, "squads", 1200),
    await muster.joinQueue("a", "squads", { mmr: 1, party: [2, { playerId: "b" }], leaveMatch: true }),
    await muster.acceptInvitation("t", 2, { skill: 1 }),
    await muster.leaveQueue(1, "bored"),
    await muster.cancelTicket("t", "bored"),
    await muster.getQueueStatus(1),
    await muster.getTicket("t", { wait: 1, version: 1, signal: AbortSignal.abort() }),
    (await muster.getPlayer(1, { wait: 1 })).ticket,
  ];
  const matches: (Library.Match | null)[] = [
    await muster.tryFormMatch("squads", { minPlayers: 2 }),
    await muster.getMatch("m", { wait: 1 }),
    await muster.playerReady(1),
    await muster.transitionToStarting("m"),
    await muster.startMatch("m"),
    await muster.endMatch("m", { a: 1 }),
    await muster.cancelMatch("m", "why", { requeue: true }),
    await muster.removePlayerFromMatch(1, 2),
    await muster.setBackfill("m", true),
    await muster.setServer("m", { address: "a", accessCode: "b", placeId: "c" }),
    await muster.recordPlayerJoined("m", 1),
    await muster.registerServer("s", { modes: ["squads"], address: "a" }, { wait: 1 }),
  ];
  const listings: Library.Listing[] = [
    await muster.storeHeartbeat({ matchId: "m", host: 1, mode: "a", address: "b", playerCount: 1, maxPlayers: 2 }),
    await muster.getListing("m"),
    ...(await muster.getOpenMatches({ mode: "a", country: "DE", query: "", limit: 1 })),
  ];
  await muster.removeHeartbeat("m", 1);
  const stop: () => void = muster.on("match.formed", ({ match }) => match.players);
  muster.start();
  await muster.stop();
  return [
    [sizes, queues, tickets, matches, listings, stop, new MusterError("forbidden", "No.").details.match_id],
    (await muster.explainTicket("t")).summary,
    (await muster.allocateServer(123, "m", [1])).address,
    (await muster.teleportToMatch("m", [1], { a: 1 })).request_id,
    (await muster.withdrawServer("s")) satisfies boolean,
    (await muster.getJwks()).keys[0]?.kid,
    (await muster.getMostPopularGameMode("DE")).mode,
    (await muster.getRating(1, "squads")).rating + (await muster.setRating(1, "squads", { rating: 1 })).rating,
    (await muster.tick()).matches + (await muster.processTimeouts()),
    (await muster.cleanup()).players + (await muster.cleanupExpiredServers()).servers,
  ];
}

export async function overHttp(): Promise<unknown> {
  const client = createClient({ url: "/", token: ({ refresh }) => String(refresh), retrySeconds: 1 });
  const each = { signal: AbortSignal.abort(), retrySeconds: 1 };
  const own = { ...each, playerId: "a" };
  const request: Client.TicketRequest = { mode: "a", party: ["b", { playerId: "c", properties: { skill: 1 } }] };
  const beat: Client.HeartbeatRequest = { mode: "a", address: "b", playerCount: 1, maxPlayers: 2, open: true };
  const tickets: (Client.Ticket | null | undefined)[] = [
    await client.createTicket({ ...request, leaveMatch: true, idempotencyKey: "k", playerId: "a" }),
    await client.getTicket("t", { wait: 1, version: 1, playerId: "a" }),
    await client.deleteTicket("t", { reason: "bored", playerId: "a" }),
    await client.acceptTicket("t", { properties: { skill: 1 }, leaveMatch: true, playerId: "a" }),
    (await client.getPlayer()).ticket,
    (await client.getPlayer("a", { wait: 1 })).ticket,
    (await client.getPlayers(["a"], each)).players[0]?.ticket,
    (await client.leaveQueue()).ticket,
    (await client.leaveQueue("a", { reason: "bored" })).ticket,
  ];
  const matches: (Client.Match | null)[] = [
    await client.findMatch({ ...request, autoReady: true, onUpdate: ({ ticket }) => ticket.position }),
    await client.resumeMatch(),
    await client.getMatch("m", { wait: 1, version: 1, playerId: "a" }),
    await client.ready("m", { playerId: "a" }),
    await client.leaveMatch("m", { playerId: "a" }),
    await client.playerJoined("m", { playerId: "a" }),
    await client.markStarting("m", each),
    await client.startMatch("m"),
    await client.endMatch("m", { ranks: { a: 1 } }),
    await client.cancelMatch("m", { reason: "why", requeue: true }),
    await client.startBackfill("m"),
    await client.stopBackfill("m"),
    await client.setMatchServer("m", { address: "a", accessCode: "b", placeId: "c" }),
    (await client.formMatch("a")).match,
    (await client.putServer("s", { modes: ["a"], address: "b", wait: 1, version: 1 })).match,
  ];
  const listings: Client.Listing[] = [
    await client.putHeartbeat("m", { ...beat, playerId: "a" }),
    await client.getListing("m"),
    ...(await client.getOpenMatches({ mode: "a", country: "DE", query: "", limit: 1 })).matches,
    await (await client.startHeartbeat("m", beat, { intervalSeconds: 1 })).update({ playerCount: 2 }),
  ];
  const queues: Client.QueueStatus[] = [
    await client.putQueue("a", { maxPlayers: 2, skillWindow: { start: 1 }, allocator: { type: "pool" } }, each),
    await client.putQueue("a", squads),
    ...(await client.getQueues()).queues,
    ...(await client.deleteQueue("a")).queues,
  ];
  return [
    [tickets, matches, listings, queues, new MusterClientError("network", "No.").status],
    (await client.explainTicket("t", { playerId: "a" })).summary,
    (await client.getRating("a", "b")).rating + (await client.putRating("a", "b", { rating: 1 })).rating,
    (await client.teleport("m", { players: ["a"], data: { a: 1 } })).request_id,
    (await client.deleteServer("s")).removed,
    [(await client.getJwks()).keys[0]?.kid, (await client.rotateJoinKey()).keys],
    (await client.deleteHeartbeat("m", own)).match_id,
    (await client.getPopularMode({ country: "DE" })).mode,
    (await client.getHealth()).status,
    (await client.verifyJoinToken("t", { matchId: "m" })).team,
    client.subscribe({ onEvent: (event) => event.type }),
  ];
}
