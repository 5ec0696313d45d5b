import { expect, test } from "vitest";
import { startGame } from "../../support/game.ts";
import { inEveryDeployment } from "../../support/stores.ts";

const queue = (settings) => ({
  queues: [{ gameMode: "m", maxPlayers: settings.teamCount ? undefined : 2, ...settings }],
});
const TWOS = { strategy: "skill", teamCount: 2, teamSize: 2 };

inEveryDeployment("Faults that other matchmakers have had", (store) => {
  test("a strong duo waits for opponents rather than break maxTeamGap", async () => {
    const game = await startGame(store, queue({ ...TWOS, maxTeamGap: 200 }));
    const at = (mmr, party) => ({ mmr, party, query: "skill:>=0" });
    await game.queue("m", ["duo", at(1500, ["mate"])], ["low1", at(1000)], ["low2", at(1050)]);
    expect((await game.tick()).matches).toBe(0);
    await game.queue("m", ["high1", at(1450)], ["high2", at(1450)]);
    await game.tick();
    expect((await game.matchOf("duo")).teams).toEqual([
      ["duo", "mate"],
      ["high1", "high2"],
    ]);
  });

  test("a player waits for someone close in skill", async () => {
    const game = await startGame(store, queue({ strategy: "skill" }));
    await game.queue("m", ["a", 200], ["b", 1000]);
    for (let second = 0; second < 5; second++) await game.tick();
    await game.queue("m", ["c", 250]);
    await game.tick();
    expect((await game.matchOf("a")).players).toEqual(["a", "c"]);
  });

  test("the oldest ticket is not left out for being the furthest in skill", async () => {
    const game = await startGame(store, queue(TWOS));
    await game.queue("m", ["oldest", 1500], ["b", 1380], ["c", 1340], ["duo", { mmr: 1300, party: ["mate"] }]);
    await game.tick(0);
    expect((await game.matchOf("oldest")).players).toEqual(["oldest", "b", "duo", "mate"]);
  });

  test("three duos do not make two teams of three", async () => {
    const game = await startGame(store, queue({ teamCount: 2, teamSize: 3 }));
    await game.queue("m", ...["a", "b", "c"].map((name) => [name, { party: [`${name}2`] }]));
    expect((await game.tick()).matches).toBe(0);
    await game.queue("m", ["trio", { party: ["t2", "t3"] }], "solo");
    await game.tick();
    expect((await game.matchOf("trio")).teams).toEqual([
      ["trio", "t2", "t3"],
      ["a", "a2", "solo"],
    ]);
  });

  test("a partial match counts its oldest ticket's wait, not its newest's", async () => {
    const game = await startGame(store, queue({ minPlayers: 2, maxPlayers: 8, timeoutSeconds: 120 }));
    await game.queue("m", "a");
    await game.tick(30);
    await game.queue("m", "b");
    expect((await game.tick()).matches).toBe(1);
  });

  test("expansion follows the time waited, whether or not ticks ran", async () => {
    const game = await startGame(store, queue({ expansion: { skill: { step: 10 } } }));
    await game.queue("m", ["a", { query: "skill:<=1100" }]);
    game.clock.advance(20);
    await game.queue("m", ["b", 1250]);
    expect((await game.tick()).matches).toBe(1);
  });

  test.each([
    ["fill", "ab"],
    ["fill", "ba"],
    ["skill", "ab"],
    ["skill", "ba"],
  ])("a one-sided refusal holds with %s, in the order %s", async (strategy, order) => {
    const game = await startGame(store, queue({ strategy }));
    const options = { a: { mmr: 1800, query: "+skill:>=1700" }, b: { mmr: 1500, query: "*" } };
    const tickets = await game.queue("m", ...[...order].map((name) => [name, options[name]]));
    await game.tick(59);
    expect((await game.admin.post("/queues/m/form")).body).toEqual({ match: null });
    expect(await game.tick()).toEqual({ matches: 0, expired: 2 });
    for (const { ticket_id } of tickets) expect((await game.muster.getTicket(ticket_id)).status).toBe("expired");
  });

  test("every pair of a match must accept each other", async () => {
    const game = await startGame(store, queue({ maxPlayers: 3 }));
    await game.queue("m", "a", ["b", { query: "-player_id:c" }], "c");
    expect((await game.tick()).matches).toBe(0);
  });

  test("two different tickets sent at once to two instances make one", async () => {
    const game = await startGame(store);
    const instances = [game, await game.another()];
    const answers = await Promise.all(
      instances.map(({ as }, n) => as("a").post("/matchmaker", { mode: "duel", properties: { n } })),
    );
    expect(answers.map(({ status, code }) => code ?? status).sort()).toEqual([201, "already_queued"]);
    expect((await game.tick()).matches).toBe(0);
  });

  test("status and match_id in a body have no effect", async () => {
    const game = await startGame(store);
    const ticket = await game.as("a").join("duel", { status: "matched", match_id: "mine", version: 9 });
    expect(ticket).toMatchObject({ status: "queued", match_id: null, version: 1 });
  });

  test("a request resent after its match formed is refused, unless its Idempotency-Key is the same", async () => {
    const game = await startGame(store);
    const send = (headers, more) => game.as("a").post("/matchmaker", { mode: "duel", ...more }, headers);
    const first = await send({ "idempotency-key": "k" });
    await game.queue("duel", "b");
    await game.tick();
    const { match_id } = await game.matchOf("a");
    expect(await send()).toMatchObject({ status: 409, body: { error: { code: "already_in_match", match_id } } });
    const repeat = await send({ "idempotency-key": "k" }, { leave_match: true });
    expect(repeat).toMatchObject({
      status: 200,
      body: { ticket_id: first.body.ticket_id, status: "matched", match_id },
    });
  });
});
