import { expect, test } from "vitest";
import { DUEL, startGame } from "../../support/game.ts";
import { inEveryDeployment } from "../../support/stores.ts";

const SQUADS = { gameMode: "squads", teamCount: 2, teamSize: 3 };
const config = { queues: [SQUADS, DUEL, { ...SQUADS, gameMode: "trusting", trustParties: true }] };

inEveryDeployment("A party", (store) => {
  test("enters the queue once every member has accepted, each with their own properties", async () => {
    const game = await startGame(store, config);
    const { ticket_id, status } = await game.as("a").join("squads", { party: ["b", "c"], properties: { skill: 1000 } });
    expect(status).toBe("inviting");
    expect(await game.as("b").state()).toMatchObject({ status: "idle", invitations: [{ ticket_id }] });
    await game.queue("squads", ["x", { party: ["y", "z"] }]);
    for (const _ of [1, 2]) await game.as("b").post(`/matchmaker/${ticket_id}/accept`, { properties: { skill: 1400 } });
    expect((await game.tick()).matches).toBe(0);
    expect((await game.as("c").post(`/matchmaker/${ticket_id}/accept`)).body).toMatchObject({
      status: "queued",
      properties: { skill: 1200 },
    });
    expect(await game.as("b").state()).toMatchObject({ status: "queued", invitations: [], ticket: { ticket_id } });
    await game.tick();
    const { teams, tickets } = await game.matchOf("c");
    expect(teams).toEqual([
      ["x", "y", "z"],
      ["a", "b", "c"],
    ]);
    expect(tickets[1].members.map(({ properties }) => properties.skill)).toEqual([1000, 1400, undefined]);
  });

  test("holds only those who have accepted", async () => {
    const game = await startGame(store, config);
    const { ticket_id } = await game.as("a").join("squads", { party: ["b", "c"] });
    await game.as("b").join("duel");
    expect((await game.as("b").post(`/matchmaker/${ticket_id}/accept`)).code).toBe("already_queued");
    await game.as("c").post(`/matchmaker/${ticket_id}/accept`);
    expect((await game.as("c").post("/matchmaker", { mode: "duel" })).body.error).toMatchObject({
      code: "already_queued",
      ticket_id,
    });
    expect((await game.as("stranger").post(`/matchmaker/${ticket_id}/accept`)).code).toBe("forbidden");
  });

  test("is ended by any member, invited or accepted, and by its timeout", async () => {
    const game = await startGame(store, config);
    const first = await game.as("a").join("squads", { party: ["b", "c"] });
    await game.as("b").post(`/matchmaker/${first.ticket_id}/accept`);
    await game.as("c").delete(`/matchmaker/${first.ticket_id}`);
    expect(await Promise.all([..."ab"].map(game.statusOf))).toEqual(["idle", "idle"]);
    const second = await game.as("a").join("squads", { party: ["c"] });
    expect((await game.tick(60)).expired).toBe(1);
    expect((await game.as("c").state()).invitations).toEqual([]);
    expect((await game.as("c").post(`/matchmaker/${second.ticket_id}/accept`)).code).toBe("invalid_transition");
  });

  test("needs no consent from a server or under trustParties, but cannot take a busy player", async () => {
    const game = await startGame(store, config);
    const party = [{ player_id: "b", properties: { skill: 5 } }];
    expect((await game.admin.post("/matchmaker", { mode: "squads", player_id: "a", party })).body).toMatchObject({
      status: "queued",
      properties: { skill: 5 },
    });
    expect((await game.as("c").join("trusting", { party: ["d"] })).status).toBe("queued");
    const { error } = (await game.as("e").post("/matchmaker", { mode: "trusting", party: ["b"], leave_match: true }))
      .body;
    expect(error).toEqual({ code: "already_queued", message: '"b" is already in a queue.', player_id: "b" });
    expect(
      (
        await game
          .as("e")
          .post("/matchmaker", { mode: "trusting", party: [{ player_id: "f", properties: { skill: 1 } }] })
      ).code,
    ).toBe("forbidden");
    expect(await game.statusOf("e")).toBe("idle");
  });

  test("that fits no team, or names someone twice, is refused at once", async () => {
    const game = await startGame(store, config);
    await expect(game.queue("squads", ["a", { party: [..."bcd"] }])).rejects.toThrow(
      "4 players do not fit a team of 3",
    );
    await expect(game.queue("squads", ["a", { party: ["a"] }])).rejects.toThrow("twice");
  });

  test("still finds its match when a member is invited elsewhere meanwhile", async () => {
    const game = await startGame(store, config);
    await game.queue("duel", "a");
    await game.tick();
    await game.as("x").join("squads", { party: ["a"] });
    await game.queue("duel", "b");
    expect((await game.tick()).matches).toBe(1);
  });
});

inEveryDeployment("The last member's acceptance", (store) => {
  test("is refused while the queue is full, and then gives the party a whole timeout in line", async () => {
    const game = await startGame(store, { queues: [{ gameMode: "m", maxQueue: 1, maxWaiting: 0 }] });
    const { ticket_id } = await game.as("ada").join("m", { party: ["bob"] });
    await game.queue("m", "cy");
    const accept = () => game.as("bob").post(`/matchmaker/${ticket_id}/accept`);
    expect((await accept()).code).toBe("queue_full");
    await game.muster.leaveQueue("cy");
    await game.tick(55);
    expect((await accept()).body.status).toBe("queued");
    await game.tick(59);
    expect(await game.statusOf("bob")).toBe("queued");
    expect((await game.tick()).expired).toBe(1);
  });
});
