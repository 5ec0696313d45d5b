import { once } from "node:events";
import { connect, createServer } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { MusterError } from "../../functions/library.ts";
import { FirestoreStore } from "../../functions/store/firestore-store.ts";
import { faultIn } from "../matching/checker.ts";
import { caller } from "../support/api.ts";
import { DUEL, startGame } from "../support/game.ts";
import { intercepted } from "../support/intercepted.ts";
import { serveMuster } from "../support/processes.ts";
import { pickFrom, seededRandom } from "../support/random.ts";
import { runningGame } from "../support/running-game.ts";
import { connectFirestore, describeOnFirestore, firestoreEnv, firestoreHost, newProject } from "../support/stores.ts";

const all = async (firestore, collection) =>
  (await firestore.collection(collection).get()).docs.map((doc) => doc.data());
const eventually = (check) => vi.waitFor(check, { timeout: 90_000, interval: 500 });

/** Every acknowledged ticket is in exactly one match. */
async function expectAllMatchedOnce(firestore, tickets) {
  await eventually(async () => {
    const matched = (await all(firestore, "muster_matches")).flatMap(({ body }) =>
      JSON.parse(body).tickets.map(({ id }) => id),
    );
    expect(matched.sort()).toEqual(tickets.map(({ ticket_id }) => ticket_id).sort());
  });
}

/** A link to the emulator that can be cut. While it is, packets vanish, which is worse than a refusal. */
async function cuttableLink() {
  const [host, port] = firestoreHost.split(":");
  const sockets = new Set();
  let cut = false;
  const server = createServer((near) => {
    const far = connect(Number(port), host);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from
        .on("data", (bytes) => cut || to.write(bytes))
        .on("error", () => {})
        .on("close", () => to.destroy());
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const reset = () => sockets.forEach((socket) => void socket.destroy());
  onTestFinished(() => {
    server.close();
    reset();
  });
  return {
    host: `127.0.0.1:${server.address().port}`,
    cut() {
      cut = true;
    },
    mend() {
      cut = false;
      reset();
    },
  };
}

describeOnFirestore("On Firestore", { timeout: 180_000 }, () => {
  test("two tickers forced onto one pool break no invariant while 500 players join, retry and leave at random", async () => {
    const firestore = await connectFirestore();
    const store = new FirestoreStore(firestore);
    const queue = { gameMode: "m", teamCount: 2, teamSize: 2, timeoutSeconds: 600 };
    // Each believes that the lease is its own.
    const withOwnLease = (name) =>
      intercepted(store, (method, [first, id], proceed) => {
        if (method === "get" && first === "muster_pools") return store.get(first, id + name);
        return method === "commit" && first[0].collection === "muster_pools"
          ? store.commit([{ ...first[0], id: first[0].id + name }])
          : proceed();
      });
    const config = { queues: [queue], tickIntervalMs: 200 };
    const games = await Promise.all(["A", "B"].map((name) => startGame(withOwnLease(name), config, { live: true })));
    const random = seededRandom(11);
    const [acknowledged, left] = [new Map(), new Set()];

    async function play(name) {
      const anywhere = () => pickFrom(random, games).as(name);
      const side = pickFrom(random, ["red", "blue"]);
      for (let round = 0; round < 2; round++) {
        const request = { mode: "m", properties: { side }, query: `+side:${side}` };
        const answers = await Promise.all(
          Array.from({ length: random() < 0.3 ? 2 : 1 }, () => anywhere().post("/matchmaker", request)),
        );
        const ticket = answers.find(({ status }) => status < 300)?.body;
        if (ticket) acknowledged.set(ticket.ticket_id, name);
        if (!ticket || random() < 0.6) return;
        const { body } = await anywhere().delete(`/matchmaker/${ticket.ticket_id}`);
        if (body.status === "left") left.add(ticket.ticket_id);
        else expect(body.error).toMatchObject({ code: "already_matched", match_id: expect.any(String) });
      }
    }
    const names = Array.from({ length: 500 }, (_, index) => `p${index}`);
    await Promise.all(
      Array.from({ length: 25 }, async () => {
        while (names.length > 0) await play(names.pop());
      }),
    );
    await Promise.all(games.map(({ muster }) => muster.stop()));
    // The tickets were made in real time, which the test clock has yet to reach.
    const last = await startGame(store, config);
    await last.tick(Math.ceil((Date.now() - last.clock.now()) / 1000) + 700);

    const matches = (await all(firestore, "muster_matches")).map(({ body }) => JSON.parse(body));
    const players = new Map((await all(firestore, "muster_players")).map((data) => [data.player_id, data]));
    const seats = matches.flatMap(({ id, seats }) => seats.map(({ player }) => [player, id]));
    expect(new Map(seats).size).toBe(seats.length);
    expect(
      [...players.values()]
        .filter(({ status }) => status !== "idle")
        .map((data) => [data.player_id, data.match_id])
        .sort(),
    ).toEqual(seats.sort());
    const matched = new Set(matches.flatMap(({ tickets }) => tickets.map(({ id }) => id)));
    const expired = (id) =>
      players.get(acknowledged.get(id)).ticket_id === id &&
      players.get(acknowledged.get(id)).ticket_status === "expired";
    expect([...acknowledged.keys()].filter((id) => matched.has(id) + left.has(id) + expired(id) !== 1)).toEqual([]);
    for (const { tickets, seats } of matches) {
      const described = tickets.map(({ members: [{ id, properties }] }) => ({
        players: [id],
        properties,
        age: 0,
        terms: [{ sign: "+", key: "side", op: "=", values: [properties.side] }],
      }));
      const teams = [0, 1].map((team) => described.filter((_, index) => seats[index].team === team));
      expect(faultIn(teams, (await games[0].ctx.queues.all())[0])).toBeUndefined();
    }
    expect([left.size > 50, ...games.map(({ events }) => events.some(({ type }) => type === "match.formed"))]).toEqual([
      true,
      true,
      true,
    ]);
  });

  test("killing the ticker under load loses no ticket, and matching resumes unaided", async () => {
    const project = newProject();
    const options = { config: { queues: [{ ...DUEL, timeoutSeconds: 300 }] }, env: firestoreEnv(project) };
    const [doomed, survivor] = await Promise.all([serveMuster(options), serveMuster(options)]);
    const join = (server, name) => caller(server.api, `dev:${name}`).join("duel");
    const tickets = [await join(doomed, "first"), await join(doomed, "second")];
    await doomed.said(/match\.formed/);
    const load = Promise.all(
      Array.from({ length: 10 }, async (_, lane) => {
        for (let index = 0; index < 30; index++) tickets.push(await join(survivor, `p${lane}-${index}`));
      }),
    );
    await doomed.said(/match\.formed.*"p\d/);
    doomed.child.kill("SIGKILL");
    await load;
    tickets.push(await join(survivor, "after1"), await join(survivor, "after2"));
    await expectAllMatchedOnce(await connectFirestore(project), tickets);
  });

  test("with the connection cut, requests get unavailable, and then matching resumes unaided", async () => {
    const [project, link] = [newProject(), await cuttableLink()];
    const { api } = await serveMuster({
      config: { queues: [{ ...DUEL, timeoutSeconds: 300 }] },
      env: firestoreEnv(project, link.host),
    });
    const join = (name) =>
      caller(api, `dev:${name}`).post("/matchmaker", { mode: "duel" }, { "idempotency-key": name });
    const tickets = (await Promise.all([..."abc"].map(join))).map(({ body }) => body);
    link.cut();

    const during = Promise.all([join("d"), caller(api, "dev:a").get("/players/me?wait=25")]);
    expect((await during).map(({ code }) => code)).toEqual(["unavailable", "unavailable"]);

    link.mend();
    await eventually(async () => expect((await join("d")).status).toBeLessThan(300));
    await expectAllMatchedOnce(await connectFirestore(project), [...tickets, (await join("d")).body]);
  });
});

test("a ticker does not go on counting a ticket whose expiry landed, though it never heard so", async () => {
  const game = runningGame({ queues: [{ ...DUEL, timeoutSeconds: 5 }] }, async (method, [writes], proceed) => {
    const result = await proceed();
    const hasExpired = method === "commit" && writes[0].fields?.ticket_status === "expired";
    if (hasExpired) throw new MusterError("unavailable", "Injected.");
    return result;
  });
  await game.muster.joinQueue("ada", "duel");
  await game.clock.run(5500);
  expect(JSON.parse((await game.store.get("muster_pools", "duel")).data.summary).queued).toBe(0);
});
