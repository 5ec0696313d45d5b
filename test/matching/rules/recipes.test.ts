import { describe, expect } from "vitest";
import { having, partyOf, several } from "./queue.ts";
import { blocksOf, everyRecipeIsPlayed, recipe } from "./recipe-page.ts";

const NEAR = { latencies: { eu: 30 } };
const inEurope = ([name, options]) => [name, { ...options, ...NEAR }];
const alike = (count, prefix, properties, options) =>
  several(count, prefix, (name) => having(name, properties, options));

recipe("ranked", "ten wait for a second healer, who comes from too far away at first", async (game) => {
  await game.send("ada");
  await game.join(...alike(2, "tank", { roles: ["tank"] }, NEAR), ...alike(7, "damage", { roles: ["damage"] }, NEAR));
  expect((await game.tick()).matches).toBe(0);
  await game.send("far", { latencies: { eu: 100 } });
  await game.expectMatchAfter(59);
  expect(await game.matchOf("ada")).toMatchObject({ region: "eu", roles: { ada: "healer", far: "healer" } });
  expect(await game.statusOf("damage7")).toBe("queued");
});

recipe("ranked", "a party of five faces strangers only after a minute, and a booster is refused", async (game) => {
  await game.join(inEurope(partyOf("five", 5)), ...alike(5, "solo", {}, NEAR));
  await game.expectMatchAfter(60);
  await game.muster.setRating("ace", "ranked", { rating: 1500 });
  await expect(game.join(["ace", { party: ["novice"], ...NEAR }])).rejects.toThrow('"no boosting"');
  expect(await game.refusalOf({ latencies: {} })).toContain("latencies are required");
  expect(await game.refusalOf({ latencies: { moon: 1 } })).toContain("none is for a region of this queue");
});

recipe("hunt", "a player who will play either side is the killer, against three after 45 s", async (game) => {
  await game.join(...alike(3, "s", { side: ["survivor"] }));
  await game.send("ada");
  await game.expectMatchAfter(45);
  expect(await game.matchOf("ada")).toMatchObject({ teams: [["ada"], several(3, "s")], open_places: [0, 1] });
  expect(await game.refusalOf({ properties: { side: ["killer"] }, party: ["bob"] })).toContain("No team accepts");
});

recipe("royale", "five players start after 40 s, with bots in every other place", async (game) => {
  await game.send("ada");
  await game.join("di", "eve");
  await game.expectMatchAfter(40);
  const { teams, open_places } = await game.matchOf("ada");
  expect(teams[0]).toEqual(expect.arrayContaining(["ada", "bob", "cy"]));
  expect(open_places).toEqual([0, 3, ...Array(13).fill(4)]);
  expect(await game.refusalOf({ party: [..."wxyz"] })).toContain("5 players do not fit");
});

recipe("royale", "15 squads start at once, and eight after 20 s", async (game) => {
  await game.join(...several(23, "squad", (name) => partyOf(name, 4)));
  await game.expectMatchAfter(1);
  await game.expectMatchAfter(19);
  expect(await game.playing("squad23")).toHaveLength(32);
});

recipe("clan-war", "a clan meets another, and never itself", async (game) => {
  await game.send("ada");
  await game.join(...alike(20, "red", { clan: "red" }), ...alike(2, "green", { clan: "green" }));
  expect((await game.tick()).matches).toBe(0);
  await game.join(...alike(3, "blue", { clan: "blue" }));
  expect((await game.tick()).matches).toBe(1);
  expect(await game.teamsOf("blue1")).toEqual([["ada", "bob", "red1"], several(3, "blue")]);
  const party = ["hal", { player_id: "spy", properties: { clan: "blue" } }];
  await expect(game.join(having("gus", { clan: "red" }, { party }))).rejects.toThrow('"one clan"');
});

recipe("crossplay", "a player who opts out meets only their own platform", async (game) => {
  await game.join(having("purist", { network: ["xbox"] }), ...alike(3, "pc", { network: ["pc", "cross"] }));
  for (const name of several(4, "xbox")) await game.send(name);
  await game.tick();
  expect(await game.playing("purist")).toEqual(["purist", ...several(3, "xbox")]);
  expect((await game.matchOf("purist")).choices).toEqual({ network: "xbox" });
  expect((await game.matchOf("xbox4")).choices).toEqual({ network: "cross" });
  const { body } = await game.ask("host", { properties: { network: ["pc", "cross"] }, party: ["guest"] });
  await expect(game.muster.acceptInvitation(body.ticket_id, "guest", { network: ["xbox"] })).rejects.toThrow(
    '"crossplay"',
  );
});

const loadBlockList = async (playerId) => ({ ada: ["pest"], grump: ["ada"] })[playerId] ?? [];
recipe(
  "casual",
  "a player meets neither whom they blocked nor who blocked them",
  async (game) => {
    for (const name of ["ada", "pest", "grump", "bob", "cy", "di"]) await game.send(name);
    await game.tick();
    expect(await game.playing("ada")).toEqual(["ada", "bob", "cy", "di"]);
    expect(JSON.stringify(await game.as("ada").state())).not.toContain("pest");
    expect(await game.refusalOf({ properties: { blocked: [] } })).toContain("private");
  },
  new Function("loadBlockList", `return { ${blocksOf("ts")[0]} }`)(loadBlockList),
);

recipe("arena", "each live build plays among its own, until the old one is retired", async (game) => {
  const old = { properties: { build: "1.9" } };
  await game.join(...alike(3, "old", old.properties));
  for (const name of several(3, "new")) await game.send(name);
  await game.tick();
  expect([await game.playing("old1"), await game.playing("new1")]).toEqual([several(2, "old"), several(2, "new")]);
  expect(await game.refusalOf({ properties: { build: "1.1" } })).toContain('"supported build"');

  await game.admin.put("/queues/arena", JSON.stringify(game.settings).replace("(1.9|1.10)", "1.10"));
  expect(await game.refusalOf(old)).toContain('"supported build"');
  await game.send("new4");
  expect(await game.tick(60)).toEqual({ matches: 1, expired: 1 });
  expect(await game.statusOf("old1")).toBe("playing");
});

describe("PlayFab's examples", () => {
  /** Ada, who sends the page's ticket, is matched with `others` and not with `odd`, who came before them. */
  const leavesOut =
    (odd, others, match = {}) =>
    async (game) => {
      await game.send("ada");
      const tickets = await game.join(odd, ...others);
      await game.tick();
      expect(await game.playing("ada")).toEqual(["ada", ...tickets.slice(1).flatMap(({ players }) => players)].sort());
      expect(await game.matchOf("ada")).toMatchObject(match);
    };
  const waits = (seconds, others) => async (game) => {
    await game.send("ada");
    await game.join(...others);
    await game.expectMatchAfter(seconds);
  };
  /** Registers a server in each region first. */
  const withServers = (play) => async (game) => {
    for (const region of ["eu", "us"])
      await game.muster.registerServer(region, { modes: [game.ticket.mode], address: region, properties: { region } });
    await play(game);
    expect(await game.refusalOf({ latencies: {} })).toContain("latencies are required");
  };
  const FAR = ["far", { latencies: { asia: 20, eu: 250 } }];
  const IN_EUROPE = { server: { address: "eu" } };

  recipe("quick", "no build suits any, and another does not", leavesOut(having("old", { build: "6" }), ["bare"]));
  recipe("devices", "a console is left out", leavesOut(having("tv", { device: "console" }), several(31, "bare")));
  recipe(
    "playlist",
    "the mode that all will play is chosen",
    leavesOut(having("racer", { modes: ["race"] }), ["bare", ...alike(2, "p", { modes: ["hill"] })], {
      choices: { modes: "hill" },
    }),
  );
  recipe("packs", "owners of one pack play at once", waits(1, ["bare", ...alike(2, "p", { packs: ["arctic"] })]));
  recipe("packs", "others wait 30 s", waits(30, alike(3, "p", { packs: ["desert"] })));
  recipe("brawl", "a gap of 0.35 takes 10 s", waits(10, ["bare", ...alike(2, "p", { skill: 0.25 })]));
  recipe("brawl", "a gap of 0.6 takes 30 s", waits(30, alike(3, "p", { skill: 0 })));
  recipe("close-brawl", "a gap of 0.15 takes 15 s", waits(15, alike(3, "p", { skill: 0.75 })));
  recipe("close-brawl", "a gap of 0.6 takes 30 s", waits(30, alike(3, "p", { skill: 0 })));
  recipe(
    "peers",
    "the nearer in skill come before the nearer in experience",
    leavesOut(having("twin", { skill: 3.9, years: 2 }), alike(3, "p", { skill: 3.1, years: 6 })),
  );
  recipe("peers", "a veteran is never matched with them", waits("never", alike(3, "p", { skill: 3, years: 8 })));
  recipe("last-standing", "30 players start after 40 s", waits(40, several(29, "p")));
  recipe("last-standing", "seven never start", waits("never", several(6, "p")));
  recipe(
    "fours",
    "strong and weak are mixed at once",
    waits(1, [...alike(3, "a", { skill: 1 }), ...alike(4, "b", { skill: 0 })]),
  );
  recipe("fours", "a strong party waits 10 s", waits(10, [partyOf("aces", 4, { skill: 0.9 }), ...several(3, "bare")]));
  recipe(
    "dedicated",
    "a player too far away is left out",
    withServers(leavesOut(FAR, alike(23, "p", {}, NEAR), IN_EUROPE)),
  );
  recipe(
    "big-battle",
    "a party of seven waits 20 s to face strangers",
    withServers(waits(20, [inEurope(partyOf("seven", 7)), ...alike(16, "p", {}, NEAR)])),
  );
  recipe(
    "big-battle",
    "it faces a party of six at once",
    withServers(waits(1, [partyOf("seven", 7), partyOf("six", 6), ...alike(10, "p")].map(inEurope))),
  );
  recipe(
    "squads",
    "a duo is left out, and a trio takes the lone player",
    withServers(
      leavesOut(
        inEurope(partyOf("duo", 2)),
        [partyOf("trio", 3), ...several(7, "squad", (name) => partyOf(name, 4))].map(inEurope),
        IN_EUROPE,
      ),
    ),
  );
  recipe("hosted", "a second host is left out", leavesOut(having("rival", { hosting: true }), several(7, "p")));
  recipe("hosted", "eight guests do not play", async (game) => {
    await game.join(...several(8, "p"));
    expect((await game.tick()).matches).toBe(0);
  });
  recipe("dungeon", "a tank who will also deal damage does, and a role that is taken waits", async (game) => {
    await game.send("ada");
    const [tanks, healers] = [alike(1, "tank", { roles: ["tank"] }), alike(2, "support", { roles: ["support"] })];
    await game.join(...tanks, ...healers, having("bob", { roles: ["damage"] }));
    await game.tick();
    expect((await game.matchOf("ada")).roles).toEqual({
      ada: "damage",
      bob: "damage",
      tank1: "tank",
      support1: "support",
    });
  });
});

everyRecipeIsPlayed();
