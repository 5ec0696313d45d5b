import { expect, test } from "vitest";
import { OPERATIONS } from "../functions/features/operations.ts";
import { startGame } from "./support/game.ts";
import { openSocket } from "./support/streams.ts";

test("every operation is a method of the library", async () => {
  const { muster } = await startGame("memory");
  expect(OPERATIONS.filter(({ name }) => typeof muster[name] !== "function")).toEqual([]);
  await muster.putQueue({ gameMode: "extra" });
  expect((await muster.deleteQueue("extra")).queues.map(({ mode }) => mode)).toEqual(["duel"]);
});

test("HTTP, a socket and the library refuse a misspelt field in the same words", async () => {
  const game = await startGame("memory");
  const refusal = { code: "invalid_request", message: 'There is no field "querry". Did you mean "query"?' };
  const request = { mode: "duel", querry: "skill:>=5" };
  expect((await game.as("ada").post("/matchmaker", request)).body.error).toEqual(refusal);
  expect((await (await openSocket(game, "ada")).ask("matchmaker.add", request)).payload).toEqual(refusal);
  await expect(game.muster.joinQueue("ada", "duel", request)).rejects.toMatchObject(refusal);
  expect(await game.statusOf("ada")).toBe("idle");
});

test("the library reads flags and numbers in quotes as HTTP does", async () => {
  const game = await startGame("memory");
  await game.queue("duel", ["ada", "1200"], "bob");
  await game.tick();
  const { match_id, tickets } = await game.matchOf("ada");
  expect(tickets[0].properties.skill).toBe(1200);
  expect((await game.muster.setBackfill(match_id, "false")).backfill).toBe(false);
  await expect(game.muster.setBackfill(match_id, "no")).rejects.toMatchObject({ code: "invalid_request" });
  await game.muster.cancelMatch(match_id, "why", { requeue: "false" });
  expect(await game.statusOf("ada")).toBe("idle");
});

test("a server that removes its own listing leaves a player's of the same id", async () => {
  const { muster } = await startGame("memory");
  const beat = { matchId: "room", mode: "duel", address: "a", playerCount: 1, maxPlayers: 2 };
  await muster.storeHeartbeat(beat);
  await muster.storeHeartbeat({ ...beat, host: "ada" });
  await muster.removeHeartbeat("room");
  expect((await muster.getListing("room")).host).toBe("ada");
});
