// What the manual of release 1 showed. A later release adds files of its own.
import { join } from "node:path";
import { expect, test } from "vitest";
import { createMatchmakingService } from "../../functions/library.ts";
import { startGame } from "../support/game.ts";
import { ROOT, runMuster, scratchFile, scratchFolder, serveMuster, startNode } from "../support/processes.ts";
import { openSocket } from "../support/streams.ts";
import release from "./release-1.json" with { type: "json" };
import { surface } from "./surface.ts";

test("every route, operation, field, export and method of release 1 is still there", () => {
  const today = surface();
  const lost = Object.entries(release.names).flatMap(([place, names]) =>
    names.filter((name) => !today[place]?.includes(name)).map((name) => `${place}: ${name}`),
  );
  expect(lost).toEqual([]);
});

test("a program written against release 1 still compiles", async () => {
  const project = scratchFile("tsconfig.json", {
    extends: join(ROOT, "tsconfig.json"),
    compilerOptions: { noEmit: true, rootDir: ROOT, typeRoots: [join(ROOT, "node_modules/@types")] },
    include: [join(ROOT, "test/release/program-1.ts")],
  });
  const compiler = startNode(["node_modules/typescript/bin/tsc", "--project", project]);
  expect(await compiler.finished()).toMatchObject({ status: 0, stdout: "" });
});

test("every setting of release 1 loads, and those left out have their old defaults", async () => {
  const { everySetting, queueDefaults } = release;
  const muster = createMatchmakingService({ ...everySetting, log: false });
  expect((await muster.getQueues()).map(({ settings }) => settings)).toMatchObject(release.everySettingShown);
  expect(createMatchmakingService({ log: false }).registerQueue({ gameMode: "m" })).toMatchObject(queueDefaults);
  expect((await startGame("memory")).ctx.settings).toMatchObject(release.serviceDefaults);
});

test("every frame of release 1 gets its old reply", async () => {
  const game = await startGame("memory", { queues: [{ gameMode: "duel", maxPlayers: 2, readyCheckSeconds: 9 }] });
  const [ada, bob] = [await openSocket(game), await openSocket(game, "bob")];
  const replies = [await ada.ask("session.connect", { token: "dev:ada" })];
  const ask = async (socket, ...frame) => replies[replies.push(await socket.ask(...frame)) - 1].payload;

  const alone = await ask(ada, "matchmaker.add", { mode: "duel", idempotency_key: "k" });
  await ask(ada, "matchmaker.remove", { ticket_id: alone.ticket_id, reason: "bored" });
  const { ticket_id } = await ask(ada, "matchmaker.add", { mode: "duel", party: ["bob"] });
  await ask(bob, "matchmaker.accept", { ticket_id, properties: { skill: 5 }, leave_match: true });
  await game.tick();
  const { match_id } = await ask(ada, "match.ready", {});
  await ask(bob, "match.leave", { match_id });
  await ask(bob, "match.ready");

  expect(replies).toMatchObject([
    { type: "session.state", payload: { player: { player_id: "ada" } } },
    { type: "matchmaker.queued", payload: { status: "queued" } },
    { type: "matchmaker.removed", payload: { status: "left", reason: "bored" } },
    { type: "matchmaker.queued", payload: { status: "inviting" } },
    { type: "matchmaker.accepted", payload: { status: "queued", properties: { skill: 5 } } },
    { type: "match.readied", payload: { ready: ["ada"] } },
    { type: "match.left", payload: { left: ["bob"] } },
    { type: "error", payload: { code: "not_found" } },
  ]);
});

test("every flag of release 1 is still taken", async () => {
  const config = scratchFile("config.json", { queues: [{ gameMode: "duel", maxPlayers: 2 }] });
  const inScratch = (name) => join(scratchFolder(), name);
  const traffic = inScratch("traffic.jsonl");
  const generated = "--rate 1 --duration 30s --skill 900 --skill-deviation 10 --regions eu --parties 1 --patience 9";
  const runs = [
    ["--version"],
    ["init", "--help"],
    ["simulate", ...generated.split(" "), "--query", "*", "--seed", "2", "--no-report", "--save-traffic", traffic],
    ["simulate", "--config", config, "--compare", config, "--mode", "duel", "--json", "--report", inScratch("r.html")],
    ["match", "-", "--ticks", "2", "--config", config],
  ];
  for (const args of runs) expect(await runMuster(args), args.join(" ")).toMatchObject({ status: 0 });

  const args = ["--config", config, "--host", "127.0.0.1", "--store", "memory", "--project", "demo-muster"];
  expect((await fetch(`${(await serveMuster({ args })).api}/health`)).status).toBe(200);
});
