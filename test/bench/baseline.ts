// The yardstick: a greedy sweep in skill order that knows the four workloads' terms, and nothing of waiting or age.
// node baseline.ts POOL prints what `muster match` prints.
import { readFileSync } from "node:fs";

const pool = readFileSync(process.argv[2], "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const [teamCount, teamSize] = { duel: [2, 1], squads: [2, 5], royale: [1, 60], picky: [1, 4] }[pool[0].mode];

function hardWired({ player_id, party, properties: { region, skill, level = 0, platform = "", voice = "" }, query }) {
  const after = (prefix) =>
    query
      .split(" ")
      .find((term) => term.startsWith(prefix))
      ?.slice(prefix.length) ?? "";
  const minSkill = Number(after("+skill:>="));
  const maxSkill = Number(after("+skill:<="));
  const minLevel = Number(after("+level:>="));
  const needsPlatform = after("+platform:");
  const needsVoice = after("+voice:");
  const players = [player_id, ...party];
  return {
    players,
    size: players.length,
    region,
    skill,
    level,
    platform,
    voice,
    minSkill,
    maxSkill,
    minLevel,
    needsPlatform,
    needsVoice,
    lower: null,
    higher: null,
    taken: false,
  };
}

const accepts = (a, b) =>
  b.skill >= a.minSkill &&
  b.skill <= a.maxSkill &&
  b.level >= a.minLevel &&
  (!a.needsPlatform || a.needsPlatform === b.platform) &&
  (!a.needsVoice || a.needsVoice === b.voice);

function fairestSplit(group) {
  if (teamCount === 1) return [group];
  let best = { gap: Infinity, sides: 0 };
  for (let sides = 1; sides < 1 << group.length; sides += 2) {
    let size = 0;
    let gap = 0;
    for (let index = 0; index < group.length; index++) {
      const side = (sides >> index) & 1;
      size += side * group[index].size;
      gap += (2 * side - 1) * group[index].size * group[index].skill;
    }
    if (size === teamSize && Math.abs(gap) < best.gap) best = { gap: Math.abs(gap), sides };
  }
  return best.sides && [1, 0].map((side) => group.filter((_, index) => ((best.sides >> index) & 1) === side));
}

function matchAround(anchor) {
  const group = [anchor];
  let room = teamCount * teamSize - anchor.size;
  let { lower, higher } = anchor;
  for (;;) {
    if (lower && lower.skill < anchor.minSkill) lower = null;
    if (higher && higher.skill > anchor.maxSkill) higher = null;
    const next = !higher || (lower && anchor.skill - lower.skill <= higher.skill - anchor.skill) ? lower : higher;
    if (!next) return undefined;
    if (next === lower) lower = lower.lower;
    else higher = higher.higher;
    if (next.size > room || !group.every((member) => accepts(member, next) && accepts(next, member))) continue;
    const teams = next.size === room && fairestSplit([...group, next]);
    if (teams) return teams;
    if (next.size === room) continue;
    group.push(next);
    room -= next.size;
  }
}

const tickets = pool.map(hardWired);
const started = performance.now();
const matches = [];
for (const region of new Set(tickets.map((ticket) => ticket.region))) {
  const ladder = tickets.filter((ticket) => ticket.region === region).sort((a, b) => a.skill - b.skill);
  for (let rung = 1; rung < ladder.length; rung++) {
    ladder[rung].lower = ladder[rung - 1];
    ladder[rung - 1].higher = ladder[rung];
  }
  for (const anchor of ladder) {
    const teams = !anchor.taken && matchAround(anchor);
    if (!teams) continue;
    matches.push(teams);
    for (const ticket of teams.flat()) {
      ticket.taken = true;
      if (ticket.lower) ticket.lower.higher = ticket.higher;
      if (ticket.higher) ticket.higher.lower = ticket.lower;
    }
  }
}
console.error(`tick_ms=${(performance.now() - started).toFixed(1)}`);
console.log(
  matches
    .map((teams) => JSON.stringify({ teams: teams.map((team) => team.flatMap(({ players }) => players)) }))
    .join("\n"),
);
