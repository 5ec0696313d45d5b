import { expect, test } from "vitest";
import config from "../../examples/dedicated-server/muster.config.json" with { type: "json" };
import { clientOf, serverOf } from "../client/proxy.ts";
import { startGame } from "../support/game.ts";
import { startNode } from "../support/processes.ts";
import { describeOnFirestore } from "../support/stores.ts";

const raceOf = (store, settings) =>
  startGame(store, { tickIntervalMs: 100, queues: [{ ...config.queues[0], ...settings }] }, { live: true });

const run = (game, file, { args = [], env } = {}) =>
  startNode([`examples/dedicated-server/${file}`, ...args], { env: { MUSTER_URL: game.origin, PORT: "0", ...env } });

async function startServer(game) {
  const server = run(game, "server.ts", { env: { SERVER_ID: "s1", STEPS: "2" } });
  const [, address] = await server.said(/is in the pool, at (\S+)\n/);
  async function post(path, body) {
    const response = await fetch(address + path, { method: "POST", body: JSON.stringify(body) });
    return { status: response.status, ...(await response.json()) };
  }
  return { ...server, address, post, join: ({ match_id, join_token }) => post("/join", { match_id, join_token }) };
}

describeOnFirestore("the dedicated server, on Firestore", () => {
  test("ten players go through queue, ready check, arrival, a leaver, backfill and the end, and queue again", async () => {
    const game = await raceOf("firestore", { partialAfterSeconds: 0 });
    const [server, admin] = [await startServer(game), serverOf(game)];
    const names = Array.from({ length: 10 }, (_, index) => `p${index}`);
    const statuses = new Set();
    const onUpdate = ({ match }) => statuses.add(match?.status);
    const find = (name) => clientOf(game, name).findMatch({ mode: "race", autoReady: true, onUpdate });

    const seats = await Promise.all(names.map(find));
    const { match_id } = seats[0];
    const matchSoon = () => expect.poll(() => admin.getMatch(match_id), { timeout: 20_000 });
    expect(statuses).toContain("forming");
    for (const seat of seats)
      expect(seat).toMatchObject({ match_id, status: "starting", server: { address: server.address } });
    expect((await server.join({ match_id, join_token: "made up" })).status).toBe(401);
    const sessions = await Promise.all(seats.map(server.join));
    expect(await admin.getMatch(match_id)).toMatchObject({ status: "active", joined: expect.arrayContaining(names) });

    expect((await server.post("/leave", sessions[9])).status).toBe(200);
    expect((await server.join(seats[9])).status).toBe(403);
    await matchSoon().toMatchObject({ left: ["p9"], backfill: true });
    const substitute = await find("sub");
    expect(substitute.match_id).toBe(match_id);
    const session = await server.join(substitute);

    expect(await server.post("/step", sessions[3])).toMatchObject({ steps: 1, won: false });
    await server.post("/step", session);
    expect(await server.post("/step", session)).toMatchObject({ steps: 2, won: true });
    expect(await admin.getMatch(match_id)).toMatchObject({ status: "ended", ranks: { sub: 1, p3: 2, p0: 3 } });

    const again = await Promise.all(names.map(find));
    expect(again[0].match_id).not.toBe(match_id);
    expect(again.map((seat) => seat.server.server_id)).toEqual(names.map(() => "s1"));
    expect((await server.join(again[0])).status).toBe(200);

    server.child.kill("SIGTERM");
    expect(await server.finished()).toMatchObject({ status: 0, stderr: "" });
    expect(await admin.getMatch(again[0].match_id)).toMatchObject({ status: "cancelled", reason: "server_withdrawn" });
    expect(await admin.deleteServer("s1")).toEqual({ removed: false });
  });
});

test("two of the example's players race, and one wins", async () => {
  const game = await raceOf("memory", { maxPlayers: 2 });
  await startServer(game);
  const players = await Promise.all(["ada", "bob"].map((name) => run(game, "player.ts", { args: [name] }).finished()));
  expect(players.map(({ stdout }) => /won|lost/.exec(stdout)?.[0]).sort()).toEqual(["lost", "won"]);
});

test("a server with a wrong key says so and exits", async () => {
  const { status, stderr } = await run(await raceOf("memory"), "server.ts", { env: { MUSTER_KEY: "x" } }).finished();
  expect([status, stderr]).toEqual([1, expect.stringMatching(/not a JWT or a server key/)]);
});
