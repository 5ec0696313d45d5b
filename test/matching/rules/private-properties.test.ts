import { describe, expect, test } from "vitest";
import { inEveryDeployment } from "../../support/stores.ts";
import { openSocket } from "../../support/streams.ts";
import { having, openQueue, several } from "./queue.ts";

const TIERS = {
  maxPlayers: 2,
  properties: { tier: { private: true } },
  rules: [{ type: "same", property: "tier" }],
};

/** Gives each player the tier that their name begins with. */
const beforeTicket = ({ playerId }) => ({ properties: { tier: playerId.split("-")[0] } });

describe("A player", () => {
  test("cannot set a private property, on a ticket, over a socket or on accepting", async () => {
    const game = await openQueue(TIERS);
    const properties = { tier: "gold" };
    const { body } = await game.ask("ada", { party: ["bob"] });
    const socket = await openSocket(game, "di");
    const errors = [
      (await game.ask("cy", { properties })).body.error,
      (await socket.ask("matchmaker.add", { mode: "m", properties })).payload,
      (await game.as("bob").post(`/matchmaker/${body.ticket_id}/accept`, { properties })).body.error,
    ];
    for (const error of errors)
      expect(error).toEqual({ code: "forbidden", message: expect.stringContaining("properties.tier is private") });
  });

  test("cannot set one for a member, even where parties are trusted", async () => {
    const game = await openQueue({ ...TIERS, trustParties: true });
    const party = [{ player_id: "bob", properties: { tier: "gold" } }];
    expect((await game.ask("ada", { party })).code).toBe("forbidden");
  });

  test.each(["tier:gold", "+tier:>=1", "-tier:(a|b)", '"tier":gold', "properties.tier:gold"])(
    "cannot name it in a query, as %s",
    async (term) => {
      const game = await openQueue(TIERS);
      const { body } = await game.ask("ada", { query: `hat:red ${term}` });
      expect(body.error).toMatchObject({ code: "invalid_query", position: 9 });
    },
  );

  test("learns nothing by repeating their server's request with a guess", async () => {
    const game = await openQueue(TIERS);
    await game.join(having("ada", { tier: "gold" }));
    const guess = async (tier) => (await game.ask("ada", { properties: { tier } })).body;
    expect(await guess("gold")).toEqual(await guess("lead"));
  });
});

describe("A server", () => {
  test("may set one and name it in a query, for a player over HTTP too", async () => {
    const game = await openQueue({ ...TIERS, rules: [] });
    await game.admin.join("m", { player_id: "ada", properties: { tier: "gold" }, query: "tier:gold" });
    await game.join(having("bob", { tier: "lead" }), having("cy", { tier: "gold" }));
    await game.tick();
    expect(await game.playing("ada")).toEqual(["ada", "cy"]);
  });

  test("gets the same ticket for the same request, and a refusal for another value", async () => {
    const game = await openQueue(TIERS);
    const join = async (tier) => (await game.join(having("ada", { tier })))[0].ticket_id;
    expect(await join("gold")).toBe(await join("gold"));
    await expect(join("lead")).rejects.toMatchObject({ code: "already_queued" });
  });

  test("may give a ticket 32 KiB of them, beside its 4 KiB of others", async () => {
    const game = await openQueue({ ...TIERS, rules: [] });
    const taking = (bytes) => ({ tier: "é".repeat(8) + "x".repeat(bytes - '{"tier":""}'.length - 16) });
    const hat = "x".repeat(4000);
    const halves = having("cy", taking(16_384), { party: [{ player_id: "di", properties: taking(16_385) }] });
    for (const player of [having("bob", taking(32_769)), halves])
      await expect(game.join(player)).rejects.toMatchObject({
        code: "too_large",
        message: expect.stringMatching(/private.*32768/),
      });
    await game.join(having("ada", { ...taking(32_768), hat }, { party: ["mate"] }));
    expect((await game.tick()).matches).toBe(1);
  });
});

inEveryDeployment("A private property", (store) => {
  const open = (settings, config) => openQueue({ ...TIERS, ...settings }, { beforeTicket, ...config }, store);

  test("from beforeTicket still counts after a match falls through, and another instance takes over", async () => {
    const game = await open({ readyCheckSeconds: 5 });
    for (const name of ["gold-1", "gold-2"]) await game.ask(name);
    await game.tick();
    await game.muster.playerReady("gold-1");
    await game.ask("lead-1");
    expect(await game.tick(5)).toMatchObject({ matches: 0 });
    const other = await game.another();
    expect(await other.tick()).toMatchObject({ matches: 0 });
    await game.ask("gold-3");
    await other.tick();
    expect(await game.playing("gold-1")).toEqual(["gold-1", "gold-3"]);
  });

  test("of each member counts once they have accepted, and so does their leader's", async () => {
    const lists = { ada: ["pest1"], bob: ["pest2"], cy: ["pest3"] };
    const game = await open(
      { maxPlayers: 4, properties: { blocked: { private: true } }, rules: [{ type: "avoid", property: "blocked" }] },
      { beforeTicket: ({ playerId }) => ({ properties: { blocked: lists[playerId] ?? [] } }) },
    );
    const { body } = await game.ask("ada", { party: ["bob", "cy"] });
    for (const name of ["bob", "cy"]) {
      await game.tick();
      await game.as(name).post(`/matchmaker/${body.ticket_id}/accept`, {});
    }
    await game.join(...several(3, "pest"), "di");
    await game.tick();
    expect(await game.playing("ada")).toEqual(["ada", "bob", "cy", "di"]);
  });

  test("counts in backfill, with a server's query on it, after the leader has left and queued with another", async () => {
    const properties = { tier: { private: true }, trust: { private: true } };
    const game = await open({ properties }, { beforeTicket: undefined });
    await game.join(having("ada", { tier: "gold" }, { party: ["bob"], query: "+trust:>=5" }));
    await game.tick();
    await game.muster.setBackfill((await game.muster.removePlayerFromMatch("ada")).match_id, true);
    await game.join(
      having("ada", { tier: "tin" }),
      having("lead", { tier: "lead", trust: 9 }),
      having("shady", { tier: "gold", trust: 1 }),
      having("fit", { tier: "gold", trust: 9 }),
    );
    await game.tick();
    expect(await game.playing("bob")).toEqual(["bob", "fit"]);
  });

  test("does not carry over to the player's next ticket", async () => {
    const game = await open({}, { beforeTicket: undefined });
    await game.join(having("ada", { tier: "gold" }));
    await game.tick();
    await game.muster.leaveQueue("ada");
    await game.join("ada", having("gold", { tier: "gold" }), "bob");
    await game.tick();
    expect(await game.playing("ada")).toEqual(["ada", "bob"]);
  });

  test("is kept while its player plays, and is cleaned up with them, even after a queue that has none", async () => {
    const game = await open({}, { beforeTicket: undefined });
    game.muster.registerQueue({ gameMode: "plain" });
    const keptAfter = async (seconds) => {
      await game.tick(seconds);
      await game.muster.cleanup();
      const docs = await Promise.all(["ada", "bob"].map((id) => game.store.get("muster_secrets", id)));
      return docs.filter(Boolean).length;
    };
    await game.join(having("ada", { tier: "gold" }, { party: ["bob"] }));
    await game.tick();
    expect(await keptAfter(3600)).toBe(2);
    await game.muster.endMatch((await game.matchOf("ada")).match_id);
    await game.queue("plain", "bob");
    await game.muster.leaveQueue("bob");
    expect(await keptAfter(601)).toBe(0);
  });
});
