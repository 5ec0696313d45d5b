import { expect, test } from "vitest";
import { MusterError } from "../../../functions/library.ts";
import { DUEL, startGame } from "../../support/game.ts";
import { waitedOut } from "../../support/long-poll.ts";
import { inEveryDeployment } from "../../support/stores.ts";

const LOBBY = { gameMode: "lobby", maxPlayers: 50 };

inEveryDeployment("A ticket", (store) => {
  test("is the same one when its request is repeated, however that is typed, and blocks a different one", async () => {
    const game = await startGame(store, { queues: [DUEL, LOBBY] });
    const ada = game.as("ada");
    const { ticket_id } = await ada.join("duel", { properties: { a: 1, b: 2 } });
    const retyped = '\uFEFF{"properties":{"b":2,"a":1,"c":null},"query":null,"metadata":[],"party":{},"mode":"duel"}';
    expect(await ada.post("/matchmaker", retyped)).toMatchObject({ status: 200, body: { ticket_id } });
    expect(await ada.post("/matchmaker", { mode: "lobby" })).toMatchObject({
      status: 409,
      body: { error: { code: "already_queued", ticket_id } },
    });
  });

  test("tells its position, wait and expansion, and an estimate once the queue has made matches", async () => {
    const game = await startGame(store, { queues: [{ ...DUEL, maxPlayers: 3 }] });
    const [a, b] = await game.queue("duel", "a", "b");
    expect([a.position, b.position, a.estimated_wait_seconds]).toEqual([1, 2, null]);
    await game.tick(4);
    expect(await game.muster.getQueueStatus("b")).toMatchObject({ position: 2, waited_seconds: 4, expansion_level: 4 });
    await game.queue("duel", "c", "d");
    await game.tick();
    const elsewhere = await game.another();
    expect(await elsewhere.muster.getQueueStatus("d")).toMatchObject({ position: 1, estimated_wait_seconds: 5 });
    expect((await elsewhere.as("d").get("/queues")).body.queues).toMatchObject([
      { players_waiting: 1, estimated_wait_seconds: 5, matches_formed: 1 },
    ]);
  });

  test("leaves with a reason, safely twice, and is then never matched", async () => {
    const game = await startGame(store);
    const { ticket_id } = await game.as("a").join("duel");
    await game.tick();
    for (const _ of [1, 2])
      expect((await game.as("a").delete(`/matchmaker/${ticket_id}?reason=bored`)).body).toMatchObject({
        status: "left",
        reason: "bored",
        version: 2,
      });
    await game.queue("duel", "b");
    expect((await game.tick()).matches).toBe(0);
    expect(await game.as("a").delete("/players/me/ticket")).toMatchObject({ status: 200, body: { ticket: null } });
  });

  test("that leaves after its match formed learns the match", async () => {
    const game = await startGame(store);
    const [{ ticket_id }] = await game.queue("duel", "a", "b");
    await game.tick();
    const { match_id } = await game.matchOf("a");
    expect((await game.as("a").delete(`/matchmaker/${ticket_id}`)).body.error).toMatchObject({
      code: "already_matched",
      match_id,
    });
  });

  test("that moves to another queue is forgotten by the first", async () => {
    const game = await startGame(store, { queues: [DUEL, LOBBY] });
    await game.queue("duel", "a");
    await game.tick();
    await game.muster.leaveQueue("a");
    await game.queue("lobby", "a");
    await game.queue("duel", "b", "c");
    await game.tick();
    expect((await game.matchOf("b")).players).toEqual(["b", "c"]);
  });

  test("gets a last try before it expires, and expires without a ticker too", async () => {
    const game = await startGame(store);
    await game.queue("duel", "a", "b", ["c", { query: "x:y" }]);
    game.clock.advance(60);
    await game.queue("duel", "d", "e");
    expect(await game.muster.processTimeouts()).toBe(1);
    expect(await Promise.all([..."acd"].map(game.statusOf))).toEqual(["playing", "idle", "queued"]);
    game.clock.advance(70);
    expect((await game.muster.getPlayer("d")).ticket).toMatchObject({ status: "expired", reason: "timeout" });
  });

  test("waits behind a full main queue, is promoted in order, and is refused past maxWaiting", async () => {
    const game = await startGame(store, { queues: [{ ...LOBBY, maxQueue: 2, maxWaiting: 2 }] });
    const tickets = await game.queue("lobby", ..."abcd");
    expect(tickets.map(({ status, position }) => `${status} ${position}`)).toEqual([
      "queued 1",
      "queued 2",
      "waiting 3",
      "waiting 4",
    ]);
    const refusal = await game.as("e").post("/matchmaker", { mode: "lobby" });
    expect([refusal.status, refusal.code, refusal.headers.get("retry-after")]).toEqual([503, "queue_full", "5"]);
    await game.muster.leaveQueue("a");
    await game.tick();
    expect(await Promise.all([..."cd"].map(game.statusOf))).toEqual(["queued", "waiting"]);
    expect(game.events.filter(({ type }) => type === "ticket.promoted").map(({ ticket }) => ticket.players)).toEqual([
      ["c"],
    ]);
  });

  test("that two instances both let into the last place is put in line by the ticker", async () => {
    const game = await startGame(store, { queues: [{ ...LOBBY, maxQueue: 1 }] });
    await game.queue("lobby", "a");
    game.clock.advance(0.1);
    await (await game.another()).queue("lobby", "b");
    await game.tick();
    expect(await Promise.all([..."ab"].map(game.statusOf))).toEqual(["queued", "waiting"]);
  });

  test("answers a long poll when it is matched, and at once when its version is past the caller's", async () => {
    const game = await startGame(store);
    const [{ ticket_id }] = await game.queue("duel", "a", "b");
    const quiet = await waitedOut(game.clock, 0.05, () => game.as("a").get(`/matchmaker/${ticket_id}?wait=0.05`));
    expect(quiet.body.status).toBe("queued");
    expect((await game.as("a").get(`/matchmaker/${ticket_id}?wait=25&version=0`)).body.status).toBe("queued");
    const polls = [`/matchmaker/${ticket_id}?wait=25`, "/players/me?wait=25&version=1"].map((path) =>
      game.as("a").get(path),
    );
    await (await game.another()).tick();
    expect((await Promise.all(polls)).map(({ body }) => body.status)).toEqual(["matched", "playing"]);
  });

  test("is matched only within its partition, and refused outside every one", async () => {
    const game = await startGame(store, { queues: [{ ...DUEL, partitionBy: { region: ["eu", "u/s & co"] } }] });
    const from = (name, region) => [name, { properties: { region } }];
    await game.queue("duel", from("a", "eu"), from("b", "u/s & co"), from("c", "u/s & co"));
    await game.tick();
    expect((await game.matchOf("b")).players).toEqual(["b", "c"]);
    await expect(game.queue("duel", from("d", "mars"))).rejects.toThrow('properties.region must be one of "eu"');
  });

  test("may be rewritten or refused by beforeTicket", async () => {
    const refusals = {
      banned: new Error("Banned."),
      poor: new MusterError("invalid_request", "No."),
      unlucky: new TypeError("secret"),
    };
    const beforeTicket = async ({ playerId, properties }) => {
      if (refusals[playerId]) throw refusals[playerId];
      return playerId !== "no" && { properties: { ...properties, skill: 7 } };
    };
    const game = await startGame(store, { beforeTicket });
    const { properties, ticket_id } = await game.as("a").join("duel", { properties: { skill: 9999 }, party: ["b"] });
    expect(properties).toEqual({ skill: 7 });
    expect(
      (await game.as("b").post(`/matchmaker/${ticket_id}/accept`, { properties: { skill: 9999 } })).body.properties,
    ).toEqual({ skill: 7 });
    const answers = await Promise.all(
      ["no", "banned", "poor", "unlucky"].map((name) => game.as(name).post("/matchmaker", { mode: "duel" })),
    );
    expect(answers.map(({ code }) => code)).toEqual(["forbidden", "unavailable", "invalid_request", "unavailable"]);
    expect(JSON.stringify(answers)).not.toContain("secret");
  });

  test.each(["a/b", "auth0|7", "__proto__", "two words", "日本語", "%2F?#", "😀".repeat(128)])(
    "works for the id %.20s",
    async (name) => {
      const game = await startGame(store);
      await game.as(name).join("duel", { metadata: JSON.parse('{"__proto__":[[1]],"a.b":{"":null}}') });
      await game.admin.post("/matchmaker", { mode: "duel", player_id: 42 });
      await game.tick();
      const { match } = (await game.admin.get(`/players/${encodeURIComponent(name)}`)).body;
      expect(match.players).toEqual([name, "42"]);
      expect(JSON.stringify(match.tickets[0].metadata)).toBe('{"__proto__":[[1]],"a.b":{"":null}}');
    },
  );

  test("of 200 players, each at the limit of their data, fits in one match", async () => {
    const game = await startGame(store, { queues: [{ gameMode: "huge", teamCount: 2, teamSize: 100 }] });
    const options = {
      properties: { note: "x".repeat(2000) },
      metadata: { note: "y".repeat(2074) },
      query: `-a:${"z".repeat(4000)}`,
    };
    await Promise.all(
      Array.from({ length: 200 }, (_, index) => game.muster.joinQueue(`${index}`.padEnd(128, "p"), "huge", options)),
    );
    expect((await game.tick()).matches).toBe(1);
  });
});

inEveryDeployment("A custom strategy", (store) => {
  test("chooses who meets whom within the rules, and harms only its own queue by throwing", async () => {
    const strategies = {
      clans: {
        group: (tickets) => [
          ...Object.values(Object.groupBy(tickets, ({ metadata }) => metadata.clan)),
          [tickets[0], {}],
        ],
        compatible: (a, b) => !(a.players.includes("a") && b.players.includes("c")),
      },
      broken: { group: () => Promise.reject.nonsense() },
    };
    const game = await startGame(store, {
      strategies,
      queues: [
        { ...DUEL, strategy: "clans" },
        { gameMode: "bad", maxPlayers: 2, strategy: "broken" },
      ],
    });
    const of = (name, clan, query) => [name, { metadata: { clan }, query }];
    await game.queue("duel", of("a", 1), of("b", 2), of("c", 1), of("d", 1, "-player_id:a"), of("e", 1));
    await game.queue("bad", "x", "y");
    await game.tick();
    expect([(await game.matchOf("a")).players, (await game.matchOf("c")).players]).toEqual([
      ["a", "e"],
      ["c", "d"],
    ]);
    expect(game.logs).toContainEqual(
      expect.objectContaining({
        message: 'The strategy "broken" threw',
        mode: "bad",
        stack_trace: expect.stringContaining("tickets.test.ts"),
      }),
    );
    expect((await game.tick(60)).expired).toBe(3);
  });
});
