import { normal, seededRandom, weighted } from "../support/random.ts";

export const WORKLOAD_QUEUES = [
  { gameMode: "duel", maxPlayers: 2, strategy: "skill" },
  { gameMode: "squads", teamCount: 2, teamSize: 5, strategy: "skill" },
  { gameMode: "royale", maxPlayers: 60, strategy: "skill" },
  { gameMode: "picky", maxPlayers: 4, strategy: "skill" },
  {
    gameMode: "ruled",
    teamCount: 2,
    teamSize: 5,
    strategy: "skill",
    rules: [
      { type: "same", property: "build" },
      { type: "spread", property: "level", max: 20 },
      { type: "teamGap", property: "skill", max: 25 },
      { type: "avoid", property: "blocked" },
      { type: "partyGap", max: 1 },
    ],
  },
];

const REGIONS = { "eu-west": 30, "us-east": 28, "us-west": 17, "ap-east": 15, "sa-east": 7, oceania: 3 };

/** Ticket bodies, oldest first. The same arguments give the same pool. */
export function workload(mode, count, seed = 1) {
  const random = seededRandom(seed);
  function ranked(window, size = 1) {
    const skill = Math.max(0, Math.round(1200 + 300 * normal(random)));
    const region = weighted(random, REGIONS);
    return {
      size,
      properties: { skill, region },
      terms: [`+region:${region}`, `+skill:>=${Math.max(0, skill - window)}`, `+skill:<=${skill + window}`],
    };
  }
  // Most of these look close to many others, and suit few.
  function picky() {
    const ticket = ranked(Number(weighted(random, { 25: 1, 100: 2, 400: 1 })));
    const extra = {
      level: 1 + Math.floor(random() * 100),
      platform: weighted(random, { pc: 5, console: 4, mobile: 1 }),
      voice: weighted(random, { on: 3, off: 7 }),
    };
    Object.assign(ticket.properties, extra);
    ticket.terms.push(`+level:>=${Math.max(0, Math.min(100, extra.level + Math.floor(random() * 40) - 15))}`);
    if (random() < 0.5) ticket.terms.push(`+platform:${extra.platform}`);
    if (random() < 0.4) ticket.terms.push("+voice:on");
    return ticket;
  }
  const squad = () => ranked(150, Number(weighted(random, { 1: 60, 2: 20, 3: 10, 4: 5, 5: 5 })));
  function ruled() {
    const ticket = squad();
    Object.assign(ticket.properties, {
      build: weighted(random, { new: 6, old: 3, beta: 1 }),
      level: 1 + Math.floor(random() * 100),
      blocked: Array.from({ length: 3 }, () => `p${Math.floor(random() * count)}`),
    });
    return ticket;
  }
  const draw = {
    duel: () => ranked(100),
    squads: squad,
    ruled,
    royale: () => ranked(300, Number(weighted(random, { 1: 70, 2: 20, 3: 10 }))),
    picky,
  }[mode];
  return Array.from({ length: count }, (_, index) => {
    const { size, properties, terms } = draw();
    const party = Array.from({ length: size - 1 }, (_, member) => `p${index}-${member + 1}`);
    return { player_id: `p${index}`, mode, party, properties, query: terms.join(" ") };
  });
}

export const asJsonLines = (tickets) => `${tickets.map((ticket) => JSON.stringify(ticket)).join("\n")}\n`;
