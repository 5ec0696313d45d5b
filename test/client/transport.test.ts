import { expect, test } from "vitest";
import { createClient, MusterClientError } from "../../functions/client/index.ts";
import { startGame } from "../support/game.ts";
import { clientOf, hangUp, loseAnswer, refusal, serverOf, startProxy } from "./proxy.ts";

async function behindProxy() {
  const game = await startGame("memory");
  return { game, proxy: await startProxy(game) };
}

test("a refusal comes with its code, status and details, and is not retried", async () => {
  const { proxy } = await behindProxy();
  const error = await clientOf(proxy, "ada")
    .createTicket({ mode: "duel", query: "skill:>=" })
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(MusterClientError);
  expect(error).toMatchObject({ code: "invalid_query", status: 400, details: { position: expect.any(Number) } });
  expect(proxy.seen()).toHaveLength(1);
});

test("a 401 asks the token function for a fresh token, once", async () => {
  const { proxy } = await behindProxy();
  const token = async ({ refresh }) => (refresh ? "dev:ada" : "stale");
  expect((await createClient({ url: proxy.origin, token }).getPlayer()).player_id).toBe("ada");
  await expect(createClient({ url: proxy.origin, token: () => "stale" }).getPlayer()).rejects.toMatchObject({
    code: "unauthenticated",
  });
  expect(proxy.seen()).toHaveLength(4);
});

test("a token function that fails is asked again, and named if it keeps failing or never answers", async () => {
  const game = await startGame("memory");
  let calls = 0;
  const flaky = async () => (calls++ === 0 ? Promise.reject(new Error("offline")) : "dev:ada");
  expect((await createClient({ url: game.origin, token: flaky }).getPlayer()).player_id).toBe("ada");
  for (const token of [() => Promise.reject(new Error("signed out")), () => new Promise(() => {})]) {
    const client = createClient({ url: game.origin, token, retrySeconds: 0, timeoutSeconds: 0.05 });
    await expect(client.getPlayer()).rejects.toMatchObject({ code: "no_token" });
  }
});

test.each(["two\nlines", { idToken: "dev:ada" }])("the token %j is refused without a request", async (token) => {
  const { proxy } = await behindProxy();
  await expect(createClient({ url: proxy.origin, token }).getPlayer()).rejects.toThrow(/^token: /);
  expect(proxy.seen()).toEqual([]);
});

test("a retry waits for Retry-After, and a longer wait than retrySeconds is left to the caller", async () => {
  const { proxy } = await behindProxy();
  proxy.next(/queues/, refusal(429, "rate_limited", { "retry-after": "1" }));
  await clientOf(proxy, "ada").getQueues();
  const [first, second] = proxy.seen();
  expect(second.at - first.at).toBeGreaterThanOrEqual(1000);

  proxy.next(/queues/, refusal(503, "busy", { "retry-after": "60" }));
  await expect(clientOf(proxy, "ada").getQueues()).rejects.toMatchObject({ code: "busy", retryAfterSeconds: 60 });
});

test("a join whose answer was lost makes one ticket, even if that is matched before the retry", async () => {
  const { game, proxy } = await behindProxy();
  await game.queue("duel", "bob");
  proxy.next(/POST/, async (exchange) => {
    await exchange.ask();
    await game.tick();
    hangUp(exchange);
  });
  const ticket = await clientOf(proxy, "ada").createTicket({ mode: "duel", leaveMatch: true });
  expect(ticket).toMatchObject({ status: "matched", match_id: (await game.matchOf("bob")).match_id });
});

test("a call that would act twice is retried after a refusal, but not after a lost answer", async () => {
  const { proxy } = await behindProxy();
  proxy.next(/form/, refusal(503, "busy"));
  proxy.next(/form/, loseAnswer);
  await expect(serverOf(proxy).formMatch("duel")).rejects.toMatchObject({ code: "network" });
  expect(proxy.seen()).toHaveLength(2);
});

test("a gateway's error page and a connection that says nothing are both retried", async () => {
  const { proxy } = await behindProxy();
  proxy.next(/health/, ({ response }) => response.writeHead(502).end("<h1>Bad Gateway</h1>"));
  proxy.next(/health/, () => {});
  expect(await serverOf(proxy, { timeoutSeconds: 0.5 }).getHealth()).toEqual({ status: "ok" });
});

test("an address that is not Muster, or does not answer, is named", async () => {
  const { proxy } = await behindProxy();
  proxy.next(/health/, ({ response }) => response.end("<!doctype html>"));
  await expect(serverOf(proxy).getHealth()).rejects.toThrow(/health answered 200 with "<!doctype html>"/);
  proxy.next(/health/, hangUp);
  await expect(serverOf(proxy).getHealth({ retrySeconds: 0 })).rejects.toThrow(
    `Cannot reach Muster at ${proxy.origin}`,
  );
});

test.each([
  ["a request", () => {}],
  ["the wait before a retry", refusal(503, "busy", { "retry-after": "10" })],
])("aborting ends %s with the signal's reason", async (_, fault) => {
  const { proxy } = await behindProxy();
  const [stop, reason] = [new AbortController(), new Error("never mind")];
  proxy.next(/health/, fault);
  const call = serverOf(proxy).getHealth({ signal: stop.signal });
  await expect.poll(() => proxy.seen()).toHaveLength(1);
  stop.abort(reason);
  await expect(call).rejects.toBe(reason);
  expect(proxy.seen()).toHaveLength(1);
});
