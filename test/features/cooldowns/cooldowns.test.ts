import { expect, test } from "vitest";
import { startGame } from "../../support/game.ts";
import { intercepted } from "../../support/intercepted.ts";
import { inEveryDeployment } from "../../support/stores.ts";

const cooldowns = { dodge: [60, 300], leave: [900], forgetAfterHours: 2 };
const queue = (gameMode, settings) => ({ gameMode, maxPlayers: 2, cooldowns, ...settings });
const config = {
  queues: [
    queue("checked", { readyCheckSeconds: 10 }),
    queue("fours", { maxPlayers: 4, readyCheckSeconds: 10, trustParties: true }),
    queue("quick"),
    queue("casual", { cooldowns: undefined }),
    queue("hosted", { allocator: { type: "host" }, hostTimeoutSeconds: 20 }),
    queue("served", { allocator: { type: "pool" } }),
  ],
};

async function meet(game, mode, ...players) {
  await game.queue(mode, ...players);
  await game.tick();
  return (await game.matchOf([players[0]].flat()[0])).match_id;
}

const tryJoin = (game, name, mode, more) => game.as(name).post("/matchmaker", { mode, ...more });
const cooldownOf = async (game, name) => (await game.admin.get(`/players/${name}/cooldown`)).body;
const secondsLeft = async (game, name) => (Date.parse((await cooldownOf(game, name)).until) - game.clock.now()) / 1000;
const offencesOf = (game, ...names) => Promise.all(names.map(async (name) => (await cooldownOf(game, name)).offences));

inEveryDeployment("Cooldowns", (store) => {
  test("grow with each dodge, hold in every queue that has them, and are forgotten", async () => {
    const game = await startGame(store, config);
    for (const [round, seconds] of [60, 300, 300].entries()) {
      const matchId = await meet(game, "checked", "ada", `rival${round}`);
      const { body } = await game.as("ada").post(`/matches/${matchId}/leave`);
      expect(body.at_fault).toEqual(["ada"]);
      await game.muster.leaveQueue(`rival${round}`);
      expect(await secondsLeft(game, "ada")).toBe(seconds);
      const refusal = await tryJoin(game, "ada", "quick");
      const { until } = await cooldownOf(game, "ada");
      expect(refusal).toMatchObject({
        status: 403,
        body: { error: { code: "cooling_down", player_id: "ada", until } },
      });
      expect((await tryJoin(game, "ada", "casual")).status).toBe(201);
      await game.muster.leaveQueue("ada");
      await game.tick(seconds);
    }
    expect(await offencesOf(game, "ada", "rival0")).toEqual([3, 0]);
    await game.tick(2 * 3600);
    expect(await cooldownOf(game, "ada")).toEqual({ player_id: "ada", until: null, offences: 0 });
    await game.muster.cleanup();
    expect(await game.store.query({ collection: "muster_cooldowns", where: [], limit: 1 })).toEqual([]);
  });

  test("refuse one who dodges with leave_match, on either instance, and again when they retry", async () => {
    const game = await startGame(store, config);
    const other = await game.another();
    await meet(game, "checked", "ada", "bob");
    for (const instance of [other, game, other])
      expect((await tryJoin(instance, "ada", "quick", { leave_match: true })).code).toBe("cooling_down");
    expect(await offencesOf(game, "ada", "bob")).toEqual([1, 0]);
    expect([await game.statusOf("ada"), await game.statusOf("bob")]).toEqual(["idle", "queued"]);
  });

  test("refuse one who lapses, at whichever step of their join on another instance the lapse lands", async () => {
    const game = await startGame(store, config);
    let [calls, lapseAt] = [0, -1];
    const other = await game.another(
      {},
      intercepted(game.store, async (_, __, proceed) => {
        const answer = await proceed();
        if (calls++ === lapseAt) await game.tick(11);
        return answer;
      }),
    );
    for (let step = 0; step < 8; step++) {
      const [late, rival] = [`late${step}`, `rival${step}`];
      await game.as(rival).post(`/matches/${await meet(game, "checked", late, rival)}/ready`);
      [calls, lapseAt] = [0, step];
      expect((await tryJoin(other, late, "quick", { leave_match: true })).code).toBe("cooling_down");
      lapseAt = -1;
      expect(await offencesOf(game, late, rival)).toEqual([1, 0]);
      await game.muster.leaveQueue(rival);
    }
    await meet(game, "checked", "both", "idle");
    game.clock.advance(10);
    const [, ...joins] = await Promise.all([game.tick(0), ...[game, other].map((at) => tryJoin(at, "both", "quick"))]);
    expect(joins.map(({ status }) => status)).not.toContain(201);
    expect((await tryJoin(other, "both", "quick")).code).toBe("cooling_down");
  });

  test("keep a dodger's party out, and leave their blameless partner free to queue alone", async () => {
    const game = await startGame(store, config);
    const matchId = await meet(game, "fours", ["ada", { party: ["bob"] }], "cy", "di");
    for (const name of ["ada", "cy", "di"]) await game.as(name).post(`/matches/${matchId}/ready`);
    await game.tick(11);
    expect((await game.muster.getMatch(matchId)).at_fault).toEqual(["bob"]);
    expect((await tryJoin(game, "ada", "fours", { party: ["bob"] })).body.error.player_id).toBe("bob");
    const { ticket_id } = await game.as("eve").join("quick", { party: ["bob"] });
    expect((await game.as("bob").post(`/matchmaker/${ticket_id}/accept`)).code).toBe("cooling_down");
    expect((await tryJoin(game, "ada", "fours")).status).toBe(201);
  });

  test("count quitting as a leave, but not the leaving of the one who was left, and only a server pardons", async () => {
    const game = await startGame(store, config);
    const matchId = await meet(game, "quick", "ada", "bob");
    for (const name of ["ada", "bob"]) await game.as(name).post(`/matches/${matchId}/leave`);
    expect([await secondsLeft(game, "ada"), await offencesOf(game, "bob")]).toEqual([900, [0]]);
    expect((await game.as("ada").get("/players/me/cooldown")).body.offences).toBe(1);
    expect((await game.as("bob").get("/players/ada/cooldown")).code).toBe("forbidden");
    expect((await game.as("ada").delete("/players/me/cooldown")).code).toBe("forbidden");
    await game.admin.delete("/players/ada/cooldown");
    expect((await tryJoin(game, "ada", "quick")).status).toBe(201);
  });

  test("fall on a host who cancels, whose loss can still be reported", async () => {
    const game = await startGame(store, { queues: [queue("rated", { ratings: true })] });
    const matchId = await meet(game, "rated", "ada", "bob");
    const { body } = await game.as("ada").post(`/matches/${matchId}/cancel`, { reason: "no_server", requeue: true });
    expect([body.at_fault, await secondsLeft(game, "ada")]).toEqual([["ada"], 900]);
    expect([await game.statusOf("ada"), await game.statusOf("bob")]).toEqual(["idle", "queued"]);
    await game.muster.endMatch(matchId, { bob: 1, ada: 2 });
    expect((await game.muster.getRating("ada", "rated")).rating).toBeLessThan(1000);
  });

  test("spare one whom a server removes as blameless, but not one who says so themselves", async () => {
    const game = await startGame(store, config);
    const matchId = await meet(game, "fours", ..."abcd");
    await game.admin.post(`/matches/${matchId}/leave?blameless=true`, { player_id: "a" });
    await game.as("e").post(`/matches/${await meet(game, "quick", ..."ef")}/leave`, { blameless: true });
    expect([await game.statusOf("a"), await offencesOf(game, "a", "e")]).toEqual(["idle", [0, 1]]);
  });

  test("fall on one who never reaches a server", async () => {
    const game = await startGame(store, config);
    await game.admin.put("/servers/s1", { modes: ["served"], address: "a:1" });
    const matchId = await meet(game, "served", "ada", "bob");
    await game.tick();
    await game.admin.post(`/matches/${matchId}/joined`, { player_id: "ada" });
    for (let step = 0; step < 15; step++) {
      await game.admin.put("/servers/s1", { modes: ["served"], address: "a:1" });
      await game.tick(5);
    }
    expect(await offencesOf(game, "ada", "bob")).toEqual([0, 1]);
  });

  test("spare those who give up on a silent server, and a lobby that leaves its own match together", async () => {
    const game = await startGame(store, config);
    await game.admin.put("/servers/s1", { modes: ["served"], address: "a:1" });
    const matchId = await meet(game, "served", "a", "b");
    await game.tick();
    for (const player_id of "ab") await game.admin.post(`/matches/${matchId}/joined`, { player_id });
    await game.tick(40);
    expect((await tryJoin(game, "a", "checked", { leave_match: true })).status).toBe(201);

    const { lobby_id, code } = (await game.as("c").post("/lobbies", {})).body;
    await game.as("d").post("/lobbies/join", { code });
    await game.as("c").join("quick", { lobby_id });
    await game.tick();
    expect(await game.statusOf("d")).toBe("playing");
    expect((await tryJoin(game, "c", "quick", { lobby_id, leave_match: true })).status).toBe(201);
  });

  test("fall on nobody for a missing server, a cancel, a lost host or a host's word", async () => {
    const game = await startGame(store, config);
    const stranded = await meet(game, "served", "a", "b");
    await game.tick(5);
    await game.as("a").post(`/matches/${stranded}/leave`);
    await game.admin.post(`/matches/${await meet(game, "checked", "c", "d")}/cancel`);
    for (const name of "bcd") await game.muster.leaveQueue(name);
    const hosted = await meet(game, "hosted", "e", "f");
    const { host } = await game.muster.getMatch(hosted);
    await game.as(host).put(`/matches/${hosted}/server`, { address: "a:1" });
    await game.as(host).post(`/matches/${hosted}/joined`, { player_id: host });
    for (let step = 0; step < 10; step++) await game.tick(15);
    expect((await game.muster.getMatch(hosted)).status).toBe("cancelled");
    expect(await offencesOf(game, ..."abcdef")).toEqual([0, 0, 0, 0, 0, 0]);
  });
});
