import { expect, onTestFinished, test } from "vitest";
import { systemClock } from "../functions/basics/clock.ts";
import { createMatchmakingService } from "../functions/library.ts";
import { startTestServer, TestClock } from "../functions/testing.ts";
import { blocksIn } from "./manual/pages.ts";
import { scratchFile, startNode } from "./support/processes.ts";
import { openEvents, openSocket } from "./support/streams.ts";

const queues = [{ gameMode: "duel", maxPlayers: 2 }];

async function started(config) {
  const server = await startTestServer({ queues, ...config });
  onTestFinished(server.close);
  return server;
}

test("The manual's test passes, quietly, and its process ends", async () => {
  const { code } = blocksIn("docs/library.md").find((block) => block.code.includes("startTestServer"));
  const source = code.replace("muster-matchmaking/testing", import.meta.resolve("../functions/testing.ts"));
  const { finished } = startNode(["--test-reporter=tap", scratchFile("duel.test.mts", source)]);
  expect(await finished()).toMatchObject({ status: 0, stderr: "", stdout: expect.stringContaining("# pass 1") });
});

test("A test server speaks to sockets, streams and the SDK, and its join tokens verify", async () => {
  const server = await started();
  const [socket, stream] = [await openSocket({ api: server.url }, "ada"), await openEvents({ api: server.url }, "ada")];
  await socket.ask("matchmaker.add", { mode: "duel" });
  const zoë = server.clientFor("Zoë");
  await zoë.createTicket({ mode: "duel" });
  const found = zoë.resumeMatch();
  expect(await server.tick()).toEqual({ matches: 1, expired: 0 });
  const { match_id, join_token } = await found;
  for (const each of [socket, stream]) expect((await each.next("match.formed")).payload.match.match_id).toBe(match_id);
  expect(await zoë.verifyJoinToken(join_token, { matchId: match_id })).toMatchObject({ sub: "Zoë" });
});

test("Test servers keep to their own memory, limit no rate unless told, and leave the process's globals alone", async () => {
  const { Response: before } = globalThis;
  const firestore = { collection: () => expect.unreachable("the game's database") };
  const [server, limited] = [await started({ firestore }), await started({ rateLimit: { burst: 1 } })];
  const ada = server.clientFor("ada");
  for (let request = 0; request < 101; request++) await ada.createTicket({ mode: "duel", retrySeconds: 0 });
  expect((await limited.clientFor("ada").getPlayer()).status).toBe("idle");
  await expect(limited.clientFor("ada").getQueues({ retrySeconds: 0 })).rejects.toMatchObject({ code: "rate_limited" });
  expect(globalThis.Response).toBe(before);
  await expect(startTestServer({ clock: systemClock })).rejects.toThrow("needs a TestClock");
});

test("A started service plays out a minute on the test clock, which never runs backwards", async () => {
  const clock = new TestClock(new Date("2027-01-01T00:00:00Z"));
  const muster = createMatchmakingService({ queues, clock, log: false });
  const expiries = [];
  muster.on("ticket.expired", () => expiries.push(new Date(clock.now()).toISOString()));
  muster.start();
  onTestFinished(muster.stop);
  await muster.joinQueue("ada", "duel");
  await clock.runFor(59);
  expect(expiries).toEqual([]);
  await clock.runFor(600, () => expiries.length > 0);
  expect(expiries).toEqual(["2027-01-01T00:01:00.000Z"]);
  expect(() => clock.advance(-1)).toThrow("0 or more");
});
