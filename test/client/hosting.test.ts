import { describe, expect, onTestFinished, test, vi } from "vitest";
import { startGame } from "../support/game.ts";
import { clientOf, hangUp, refusal, serverOf, startProxy } from "./proxy.ts";

describe("startHeartbeat", () => {
  const LISTING = { mode: "duel", address: "ada.example:7777", playerCount: 1, maxPlayers: 4 };

  test("it keeps beating through a failure, and stopping removes the listing even with a beat in flight", async () => {
    const game = await startGame("memory");
    const proxy = await startProxy(game);
    const errors = [];
    const options = { intervalSeconds: 0.02, onError: (error) => errors.push(error.code) };
    const loop = await clientOf(proxy, "ada").startHeartbeat("m1", LISTING, options);
    expect(await clientOf(game, "bob").getListing("m1")).toMatchObject({ host: "ada", player_count: 1 });

    proxy.next(/PUT/, hangUp);
    await new Promise((resolve) =>
      proxy.next(/PUT/, async ({ ask, relay }) => {
        resolve(loop.stop());
        relay(await ask());
      }),
    );
    expect(errors).toEqual(["network"]);
    expect(proxy.seen().at(-1).line).toBe("DELETE /heartbeats/m1");
    await expect(clientOf(game, "bob").getListing("m1")).rejects.toMatchObject({ code: "not_found" });
    await expect(loop.update({ playerCount: 2 })).rejects.toThrow(/has been stopped/);
  });

  test("an update is sent at once and kept, unless it is invalid", async () => {
    const game = await startGame("memory");
    const loop = await clientOf(game, "ada").startHeartbeat("m1", LISTING);
    await loop.update({ playerCount: 3 });
    await expect(loop.update({ playerCount: 5 })).rejects.toThrow(/player_count/);
    expect(await loop.update({ open: false })).toMatchObject({ player_count: 3, open: false });
    await loop.stop();
  });

  test("a first beat that is refused rejects", async () => {
    const ada = clientOf(await startGame("memory"), "ada");
    await expect(ada.startHeartbeat("m1", { ...LISTING, mode: "dual" })).rejects.toMatchObject({
      code: "unknown_mode",
    });
  });
});

describe("verifyJoinToken", () => {
  const encoded = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");

  async function setUp() {
    const game = await startGame("memory", { queues: [{ gameMode: "duel", teamCount: 2, teamSize: 1 }] });
    const proxy = await startProxy(game);
    await game.queue("duel", "名前", "bob");
    await game.tick();
    const { match_id: matchId } = await game.matchOf("bob");
    const tokenNow = async () => (await clientOf(game, "名前").getMatch(matchId)).join_token;
    const { verifyJoinToken } = serverOf(proxy, { token: undefined });
    onTestFinished(() => vi.useRealTimers());
    const pass = (seconds) => {
      game.clock.advance(seconds);
      vi.setSystemTime(game.clock.now());
    };
    pass(0);
    const verify = (token) => verifyJoinToken(token, { matchId });
    return { game, proxy, matchId, token: await tokenNow(), tokenNow, verify, verifyJoinToken, pass };
  }

  test("it gives the claims, fetching the keys once for any number of players", async () => {
    const { proxy, matchId, token, verify } = await setUp();
    const [claims] = await Promise.all([verify(token), verify(token)]);
    await verify(token);
    expect(claims).toEqual({ sub: "名前", aud: matchId, team: 0, exp: expect.any(Number) });
    expect(proxy.seen()).toHaveLength(1);
  });

  test("it refuses a token that is altered, unsigned, malformed, for another match or expired", async () => {
    const { token, verify, verifyJoinToken, pass } = await setUp();
    const [header, payload, signature] = token.split(".");
    const asBob = encoded({ ...(await verify(token)), sub: "bob" });
    await expect(verify(`${header}.${asBob}.${signature}`)).rejects.toThrow(/wrong signature/);
    await expect(verify(`${header}.${payload}.`)).rejects.toThrow(/wrong signature/);
    await expect(verify(`${encoded({ alg: "none" })}.${payload}.`)).rejects.toThrow(/not signed with ES256/);
    for (const junk of [undefined, null, "", "a.b.c", `${token}.x`, `${encoded(null)}.${payload}.${signature}`])
      await expect(verify(junk)).rejects.toMatchObject({ code: "invalid_join_token" });
    await expect(verifyJoinToken(token, { matchId: "other" })).rejects.toThrow(/another match/);
    await expect(verifyJoinToken(token)).rejects.toThrow(/^matchId: /);
    pass(306);
    await expect(verify(token)).rejects.toThrow(/expired/);
  });

  test("a rotated key is fetched when first seen, while made-up key ids cause no more fetches", async () => {
    const { game, proxy, token, tokenNow, verify, pass } = await setUp();
    await verify(token);
    await serverOf(game).rotateJoinKey();
    pass(121);
    expect((await verify(await tokenNow())).sub).toBe("名前");
    for (const kid of ["a", "b", "c"])
      await expect(verify(token.replace(/^[^.]+/, encoded({ alg: "ES256", kid })))).rejects.toThrow(/not publish/);
    expect(proxy.seen()).toHaveLength(2);
  });

  test("when the keys cannot be fetched it says so, unless it already holds the one needed", async () => {
    const { proxy, token, tokenNow, verify, pass } = await setUp();
    proxy.next(/jwks/, refusal(500, "internal"));
    await expect(verify(token)).rejects.toMatchObject({ code: "internal" });
    pass(6);
    await verify(token);
    pass(301);
    proxy.next(/jwks/, refusal(500, "internal"));
    expect((await verify(await tokenNow())).sub).toBe("名前");
    expect(proxy.seen()).toHaveLength(3);
  });
});
