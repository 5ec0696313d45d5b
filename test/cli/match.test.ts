import { expect, test } from "vitest";
import { judge } from "../bench/referee.ts";
import { asJsonLines, WORKLOAD_QUEUES, workload } from "../bench/workloads.ts";
import { runMuster, scratchFile } from "../support/processes.ts";

const matchesIn = (stdout) =>
  stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
const POOL = [
  { player_id: "Zoë", mode: "duel", properties: { skill: 1200 }, query: "skill:>=1000" },
  { player_id: 7, mode: "duel", properties: { skill: 1100 } },
];

test.each([
  ["duel", 99.4],
  ["squads", 99.18],
  ["royale", 97.71],
  ["picky", 9.5],
])("10,000 tickets of %s pass the referee, with %d%% of players matched", async (mode, least) => {
  const pool = workload(mode, 10_000);
  const { stdout, stderr } = await runMuster(
    ["match", "-", "--config", scratchFile("queues.json", { queues: WORKLOAD_QUEUES })],
    { input: asJsonLines(pool) },
  );
  const { faults, matchedPercent } = judge(
    WORKLOAD_QUEUES.find(({ gameMode }) => gameMode === mode),
    pool,
    matchesIn(stdout).map(({ teams, players }) => teams ?? [players]),
  );
  expect([faults, stderr]).toEqual([[], expect.stringMatching(/^tick_ms=[\d.]+\n$/)]);
  expect(matchedPercent).toBeGreaterThan(least);
});

test("Later ticks see expanded queries", async () => {
  const input = asJsonLines([POOL[0], { ...POOL[1], properties: { skill: 990 } }]);
  const runs = await Promise.all(["2", "3"].map((ticks) => runMuster(["match", "-", "--ticks", ticks], { input })));
  expect(runs.map(({ stdout }) => matchesIn(stdout).length)).toEqual([0, 1]);
});

test.each([
  ["with a byte-order mark, CRLF and blank lines", (text) => `\uFEFF\r\n${text.replaceAll("\n", "\r\n\r\n")}`],
  ["as UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["with numbers in quotes", (text) => text.replace(/: ?(\d+)/g, ':"$1"')],
])("A pool and a configuration saved %s give the same match", async (_, resave) => {
  const config = scratchFile(
    "config.json",
    resave(JSON.stringify({ queues: [{ gameMode: "duel", maxPlayers: 2 }] }, null, 2)),
  );
  const { stdout } = await runMuster([
    "match",
    scratchFile("pool.jsonl", resave(asJsonLines(POOL))),
    "--config",
    config,
  ]);
  expect(stdout).toBe('{"players":["Zoë","7"]}\n');
});

test.each([
  ["broken JSON", `${asJsonLines(POOL)}\n{"player_id":`, "line 4: it is not valid JSON"],
  ["a bad query", asJsonLines([{ ...POOL[0], query: "skill" }]), "line 1: query: at position 6"],
  ["a player twice", asJsonLines([...POOL, POOL[0]]), 'line 3: "Zoë" already has the ticket on line 1'],
  ["a JSON array", JSON.stringify(POOL, null, 2), "one whole JSON object on each line"],
  ["a legacy encoding", Buffer.from(asJsonLines(POOL.toReversed()), "latin1"), "not UTF-8 or UTF-16 text (line 2)"],
])("A pool with %s is refused, naming the line and the cause", async (_, input, message) => {
  expect(await runMuster(["match", "-"], { input })).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

test("A JSON configuration may have comments", async () => {
  const config = scratchFile(
    "config.json",
    '// Ours.\n{ "queues": [{ "gameMode": "duel", /* 1v1 */ "maxPlayers": 2 }] }',
  );
  const { stdout } = await runMuster(["match", "-", "--config", config], { input: asJsonLines(POOL) });
  expect(stdout).toBe('{"players":["Zoë","7"]}\n');
});

test("A configuration that is not JSON is refused, naming the line", async () => {
  const config = scratchFile("config.json", '{\n  "queues": [\n    { "gameMode": "duel" },\n  ]\n}');
  expect((await runMuster(["match", "-", "--config", config])).stderr).toContain("not valid JSON at line 4");
});

test.each([
  ["a missing comma", 'export default {\n  modes: ["a"]\n  shards: 2,\n};', "line 3"],
  ["UTF-16", Buffer.from("\uFEFFexport default {};", "utf16le"), "save it as UTF-8"],
])("A TypeScript configuration with %s is refused, naming the cause", async (_, contents, message) => {
  expect((await runMuster(["match", "-", "--config", scratchFile("config.ts", contents)])).stderr).toContain(message);
});
