import { describe, expect, test } from "vitest";
import { gameWith, generate, record, replay, resultFor } from "../support/simulation.ts";

const DUEL = gameWith({ maxPlayers: 2 });
const skilled = (skill, at = 0) => ({ at, properties: { skill } });

describe("the simulated queue", () => {
  test("matches on the first tick after the last player arrives", async () => {
    const { overall } = await replay(DUEL, [{ at: 0.5 }, { at: 3.25 }]);
    expect(overall).toMatchObject({ matches: 1, match_rate: 1, skill_spread: null, team_gap: null });
    expect(overall.wait_seconds).toEqual({ mean: 2.125, p50: 0.75, p90: 3.5, p99: 3.5, max: 3.5 });
  });

  test("ticks at the configuration's own interval", async () => {
    const { overall } = await replay(gameWith({ maxPlayers: 2 }, { tickIntervalMs: 5000 }), [{ at: 1 }, { at: 1 }]);
    expect(overall.wait_seconds.max).toBe(4);
  });

  test("gives a ticket a last try before it times out, and no more", async () => {
    expect((await replay(DUEL, [{ at: 0 }, { at: 60 }])).overall).toMatchObject({ matched: 2, expired: 0 });
    expect((await replay(DUEL, [{ at: 0 }, { at: 60.1 }])).overall).toMatchObject({ matched: 0, expired: 2 });
  });

  test("loses a player whose patience ends before the tick", async () => {
    const { overall, longest_waits } = await replay(DUEL, [{ at: 0, patience_seconds: 2.5 }, { at: 2.2 }]);
    expect(overall).toMatchObject({ matched: 0, left: 1, expired: 1 });
    expect(longest_waits).toMatchObject([{ players: ["p2"] }, { players: ["p1"], waited_seconds: 2.5 }]);
  });

  test("seats maxQueue tickets a tick, and refuses those past maxWaiting", async () => {
    const result = await replay(gameWith({ maxPlayers: 2, maxQueue: 2, maxWaiting: 4 }), Array(8).fill({ at: 0 }));
    expect(result.overall).toMatchObject({ matched: 6, refused: 2, wait_seconds: { mean: 1, max: 2 } });
    expect(result.refusals).toMatchObject([{ code: "queue_full", tickets: 2, line: 7 }]);
  });

  test("keeps pools apart, and refuses a ticket that belongs to none", async () => {
    const config = gameWith({ maxPlayers: 2, partitionBy: { region: ["eu", "us"] } });
    const result = await replay(
      config,
      ["eu", "us", "eu", "mars"].map((region) => ({ at: 0, properties: { region } })),
    );
    expect(result.by_region).toMatchObject([
      { region: "eu", matched: 2 },
      { region: "mars", refused: 1 },
      { region: "us", expired: 1 },
    ]);
    expect(result.refusals).toMatchObject([{ line: 4, message: expect.stringContaining("properties.region") }]);
  });

  test("takes a player back once their ticket has ended, but not before", async () => {
    const ada = (at, patience_seconds) => ({ at, player_id: "ada", patience_seconds });
    const result = await replay(DUEL, [ada(0, 1.2), ada(1.5), ada(3), { at: 4 }, ada(5), { at: 6 }]);
    expect(result.overall).toMatchObject({ left: 1, refused: 1, matches: 2 });
    expect(result.refusals).toMatchObject([{ code: "already_queued", line: 3 }]);
  });

  test("measures skill spread and team gap, and breaks them down by skill and party size", async () => {
    const pair = { ...skilled(1000), party: [{ player_id: "friend", properties: { skill: 1200 } }] };
    const result = await replay(gameWith({ teamCount: 2, teamSize: 2 }), [pair, skilled(900), skilled(1400)]);
    expect(result.overall).toMatchObject({ skill_spread: { mean: 500 }, team_gap: { mean: 50 } });
    expect(result.by_party_size).toMatchObject([
      { size: 1, tickets: 2 },
      { size: 2, tickets: 1 },
    ]);
    expect(result.by_skill).toMatchObject([
      { from: null, to: 1000 },
      { from: 1100, to: 1200 },
      { from: 1400, to: null },
    ]);
  });

  test("counts partial matches", async () => {
    const { overall } = await replay(gameWith({ minPlayers: 2, maxPlayers: 4 }), [{ at: 0 }, { at: 1 }]);
    expect(overall).toMatchObject({ partial_matches: 1, wait_seconds: { max: 10 } });
  });

  test("runs a custom strategy, and names one that throws", async () => {
    const using = (compatible) =>
      gameWith({ maxPlayers: 2, strategy: "mine" }, { strategies: { mine: { compatible } } });
    const lines = [{ at: 0 }, { at: 0 }];
    expect(
      (
        await replay(
          using(() => false),
          lines,
        )
      ).overall.expired,
    ).toBe(2);
    await expect(
      replay(
        using((a) => a.no.such),
        lines,
      ),
    ).rejects.toThrow('The strategy "mine" threw');
  });
});

describe("recorded traffic", () => {
  const timesOf = async (...times) =>
    [
      ...(
        await record(
          DUEL,
          times.map((at) => ({ at })),
        )
      ).arrivals(),
    ].map(({ ticket }) => ticket.queuedAt);

  test.each([
    [0, 1.5],
    ["0", "1.5"],
    [1772388000, 1772388001.5],
    [1772388000000, "1772388001500000"],
    ["2026-03-01T18:00:00Z", 1772388001500],
    ["2026-03-01T19:00+01:00", "2026-03-01 18:00:01.500000 UTC"],
    ["2026-03-01 13:00:00-05", "2026-03-01T23:30:01.5+0530"],
    ["2026-03-01 18:00:00", "2026-03-01T18:00:01.5"],
  ])("reads %j and %j as a second and a half apart, in either order", async (early, late) => {
    expect(await timesOf(late, early)).toEqual([0, 1500]);
  });

  test.each([
    [{}, "at: expected seconds from the start"],
    [{ at: -1 }, "but it is -1"],
    [{ at: "01/02/2026 18:00" }, 'but it is "01/02/2026 18:00"'],
    [{ at: "2026-02-30T18:00:00Z" }, "at: expected"],
    [{ at: "2026-03-01T18:00:00Z" }, "line 1 has seconds from the start"],
    [{ at: 1, patience_seconds: "long" }, "patience_seconds: expected number"],
    [{ at: 1, patience: 5 }, "name this field patience_seconds"],
    [{ at: 1, mode: "chess" }, 'there is no "chess"'],
    [{ at: 1, query: "skill:>=high" }, "expected a number"],
  ])("refuses %j by its line", async (line, message) => {
    const error = await record(DUEL, [{ at: 0 }, line]).catch((thrown) => thrown);
    expect(error.message).toContain("traffic.jsonl, line 2: ");
    expect(error.message).toContain(message);
  });

  test("passes over a silence of years", async () => {
    const { overall } = await replay(DUEL, [{ at: "2001-01-01T00:00:00Z" }, { at: "2031-01-01T00:00:00Z" }]);
    expect(overall.expired).toBe(2);
  });

  test("runs every mode in the file, or only the one asked for", async () => {
    const config = { queues: [...DUEL.queues, { gameMode: "solo", maxPlayers: 1 }] };
    const lines = [{ at: 0 }, { at: 0, mode: "solo" }];
    expect((await replay(config, lines)).by_mode).toMatchObject([
      { mode: "game", expired: 1 },
      { mode: "solo", matched: 1 },
    ]);
    expect((await replay(config, [...lines, { at: 0, mode: "chess" }], "solo")).overall.tickets).toBe(1);
    await expect(replay(config, [{ at: 0 }], "solo")).rejects.toThrow('There are no tickets for "solo"');
  });
});

describe("generated traffic", () => {
  const TEAMS = gameWith({ teamCount: 2, teamSize: 5 });
  const arrivals = (flags) => [...generate(flags, TEAMS).arrivals()];

  test("is the same for one seed, and differs for another", () => {
    expect(arrivals("--duration 1m --seed 7")).toEqual(arrivals("--duration 1m --seed 7"));
    expect(arrivals("--duration 1m --seed 8")).not.toEqual(arrivals("--duration 1m --seed 7"));
  });

  test("has the rate, skills, regions, parties and patience that were asked for", () => {
    const all = arrivals(
      "--rate 20 --duration 500 --skill 1500 --skill-deviation 100 --regions eu=3,us --parties 1=90,5=10 --patience 30s",
    );
    const share = (holds) => all.filter((each) => holds(each.ticket.members[0].properties, each)).length / all.length;
    expect(all.length / 10_000).toBeCloseTo(1, 1);
    expect(share(({ skill }) => Math.abs(skill - 1500) <= 100)).toBeCloseTo(0.68, 1);
    expect(share(({ region }) => region === "eu")).toBeCloseTo(0.75, 1);
    expect(share((_, { ticket }) => ticket.members.length === 5)).toBeCloseTo(0.1, 1);
    expect(share((_, { patienceMs }) => patienceMs < 30_000)).toBeCloseTo(0.5, 1);
  });

  test("fills each ticket's own region and skill into --query", () => {
    const [{ ticket }] = generate(
      "--skill-deviation 0 --regions eu --query region:{region}\tskill:>={skill-50}",
      DUEL,
    ).arrivals();
    expect(ticket.query).toBe('region:"eu"\tskill:>=950');
  });

  test("meets the demands of both compared queues", () => {
    const partitionBy = { platform: ["pc", "console"] };
    const a = gameWith({ teamCount: 2, teamSize: 3, roles: { tank: 1, damage: 2 }, agreeOn: ["map"], partitionBy });
    const b = gameWith({ teamCount: 2, teamSize: 5, maxLatencyMs: 40, partitionBy: { platform: ["pc", "phone"] } });
    const traffic = generate("--rate 5 --duration 5m", a, b);
    for (const config of [a, b]) {
      const { overall, by_party_size } = resultFor(config, traffic);
      expect(overall.refused).toBe(0);
      expect(overall.match_rate).toBeGreaterThan(0.9);
      expect(by_party_size.map(({ size }) => size)).toEqual([1, 2, 3]);
    }
    const [{ ticket }] = traffic.arrivals();
    expect(ticket.latencies[ticket.members[0].properties.region]).toBeLessThanOrEqual(40);
    expect(ticket.members[0].properties.roles).not.toHaveLength(0);
  });

  test.each([
    ["--rate 0", "--rate: "],
    ["--duration soon", "--duration: expected a time"],
    ["--rate 1000 --duration 1d", "the limit is"],
    ["--parties 1=1,3=1", "3 players do not fit a match of 2"],
    ["--parties 1=many", 'the weight in "1=many"'],
    ["--regions eu,mars", '"mars" is not one of'],
    ["--regions eu=0", "at least one weight"],
    ["--query skill:>={rank}", "--query, filled in as"],
    ["traffic.jsonl --rate 5", "--rate shapes generated traffic"],
  ])("refuses %s", (flags, message) => {
    expect(() => generate(flags, gameWith({ maxPlayers: 2, partitionBy: { region: ["eu"] } }))).toThrow(message);
  });
});
