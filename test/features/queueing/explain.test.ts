import { expect, test } from "vitest";
import { startGame } from "../../support/game.ts";
import { inEveryDeployment } from "../../support/stores.ts";

inEveryDeployment("Explain", (store) => {
  async function explain(settings, ...players) {
    const game = await startGame(store, { queues: [{ gameMode: "m", ...settings }] });
    const [
      {
        ticket_id,
        players: [name],
      },
    ] = await game.queue("m", ...players);
    game.clock.advance(2);
    return (await game.as(name).get(`/matchmaker/${ticket_id}/explain`)).body;
  }
  const duo = (name) => [name, { party: [`${name}2`] }];
  const having = (name, properties, query) => [name, { properties, query }];

  test("tells a lone player that they are alone", async () => {
    expect(await explain({}, "me")).toMatchObject({
      cause: "alone",
      players_needed: 3,
      summary: "Nobody else is in this queue: 3 more players needed.",
    });
  });

  test("says how few will do once a partial match is allowed", async () => {
    expect((await explain({ minPlayers: 2, maxPlayers: 8 }, "me")).summary).toContain(
      "7 more players needed, or 1 after a wait of 10 s",
    );
  });

  test("names the term that rules the others out, in the query as it has expanded", async () => {
    const others = ["x", "y"].map((name) => having(name, { region: "us", skill: 1000 }));
    expect(await explain({ maxPlayers: 2 }, having("me", {}, "skill:>=1000 +region:eu"), ...others)).toMatchObject({
      cause: "own_query",
      query: "skill:>=990 +region:eu",
      terms: [
        { term: "skill:>=990", rules_out: 0 },
        { term: "+region:eu", rules_out: 2 },
      ],
      summary: "Your term +region:eu rules out 2 of the 2 other tickets: 1 more player needed.",
    });
  });

  test("names the property on which others refuse, and nothing that says who they are", async () => {
    const answer = await explain(
      { maxPlayers: 2 },
      ["me", 1500],
      having("secret-name", { skill: 1837 }, "+skill:>=1711"),
    );
    expect(answer).toMatchObject({ cause: "refused", refused_by: 1, refusals: [{ property: "skill", tickets: 1 }] });
    expect(JSON.stringify({ ...answer, ticket_id: "" })).not.toMatch(/secret-name|1837|1711/);
  });

  test("does not say who is queued, who blocks the player, or what others wrote", async () => {
    const others = [having("bob", {}), having("x", {}, "-player_id:me"), having("y", {}, '"any text I like":1')];
    const answer = await explain({ maxPlayers: 2 }, having("me", {}, "-player_id:bob -player_id:carl"), ...others);
    expect(answer).toMatchObject({ terms: [], refusals: [{ property: "another property", tickets: 2 }] });
    expect(answer.summary).not.toMatch(/bob|any text/);
  });

  test.each([
    ["skillWindow", { strategy: "skill" }],
    ["maxMMRDelta", { maxMMRDelta: 100 }],
  ])("names the queue's %s, and blames no term of a ticket that has no query", async (rule, settings) => {
    const answer = await explain({ maxPlayers: 2, ...settings }, ["a", 200], ["b", 1000]);
    expect(answer).toMatchObject({ cause: "queue_rule", rule, summary: expect.stringContaining(rule) });
    expect(answer.summary).not.toContain("Your term");
  });

  test.each([
    ["no_team_fit", { teamCount: 2, teamSize: 3 }, ["a", "b", "c"].map(duo)],
    [
      "no_team_fit",
      { maxPlayers: 2, roles: { tank: 1, damage: 1 } },
      ["a", "b"].map((name) => having(name, { roles: ["tank"] })),
    ],
    [
      "team_gap",
      { teamCount: 2, teamSize: 1, maxTeamGap: 10 },
      [
        ["a", 1000],
        ["b", 1100],
      ],
    ],
    ["each_other", { maxPlayers: 3 }, ["a", having("b", {}, "-player_id:c"), "c"]],
    [
      "queue_rule",
      { maxPlayers: 2, agreeOn: ["map"] },
      [having("a", { map: ["dust"] }), having("b", { map: ["dam"] })],
    ],
    ["own_query", { maxPlayers: 2 }, [having("a", { skill: 200 }, "skill:<=400"), ["b", 1000]]],
    ["too_few", { maxPlayers: 3 }, ["a", "b"]],
    ["about_to_match", { maxPlayers: 2 }, ["a", "b"]],
  ])("finds the cause %s", async (cause, settings, players) => {
    expect((await explain(settings, ...players)).cause).toBe(cause);
  });
});

test("Explain says when it saw only a sample", async () => {
  const game = await startGame("memory");
  const tickets = await game.queue(
    "duel",
    ...Array.from({ length: 250 }, (_, index) => [`p${index}`, { query: "a:b" }]),
  );
  expect(await game.muster.explainTicket(tickets[249].ticket_id)).toMatchObject({
    sampled: 200,
    complete: false,
    summary: expect.stringContaining("oldest 200"),
  });
});
