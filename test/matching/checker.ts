// A brute-force reading of the rules, which shares no code with the engine. Terms come as data, not as text.

const sum = (values) => values.reduce((total, value) => total + value, 0);
export const skillOf = ({ properties }) => properties.skill ?? 1000;

function holds({ sign, key, op, values }, owner, other, queue) {
  if (sign === "" && op === "=" && owner.age >= (queue.expansion[key]?.dropAfterSeconds ?? Infinity)) return true;
  const value = key === "player_id" ? other.players : other.properties[key];
  const slack =
    sign === ""
      ? Math.min(
          (queue.expansion[key]?.step ?? Math.abs(values[0]) * 0.005) * owner.age,
          queue.expansion[key]?.max ?? Infinity,
        )
      : 0;
  const compared = {
    ">=": value >= values[0] - slack,
    ">": value > values[0] - slack,
    "<=": value <= values[0] + slack,
    "<": value < values[0] + slack,
  };
  const met = op === "=" ? [value].flat().some((each) => values.includes(each)) : compared[op];
  return met !== (sign === "-");
}

function acceptsOneWay(a, b, queue) {
  const gap = Math.abs(skillOf(a) - skillOf(b));
  const windowed = queue.strategy === "skill" && !a.terms.some(({ key, sign }) => key === "skill" && sign !== "-");
  if (gap > (queue.maxMMRDelta ?? Infinity) || (windowed && gap > 200 + 10 * a.age)) return false;
  return a.terms.every((term) => holds(term, a, b, queue));
}

function canPlayRoles(lists, open) {
  if (lists.length === 0) return true;
  return (lists[0] ?? Object.keys(open)).some(
    (role) => open[role] > 0 && canPlayRoles(lists.slice(1), { ...open, [role]: open[role] - 1 }),
  );
}

export function openRegions(tickets, queue) {
  const reaches = ({ latencies, age }, region) =>
    !latencies || latencies[region] <= (queue.maxLatencyMs ?? Infinity) * (1 + 0.005 * age);
  return ["eu", "us", "ap"].filter((region) => tickets.every((ticket) => reaches(ticket, region)));
}

/** The rule that these teams of tickets break, if any. */
export function faultIn(teams, queue) {
  const tickets = teams.flat();
  const sizes = teams.map((team) => sum(team.map(({ players }) => players.length)));
  const waitedEnough = queue.partialAfterSeconds > 0 && tickets.some(({ age }) => age >= queue.partialAfterSeconds);
  if (sum(sizes) > queue.maxPlayers || sum(sizes) < (waitedEnough ? queue.minPlayers : queue.maxPlayers)) return "size";
  if (teams.length !== (queue.teamCount ?? 1) || Math.max(...sizes) - Math.min(...sizes) > 1) return "teams";
  if (tickets.some((a) => tickets.some((b) => a !== b && !acceptsOneWay(a, b, queue)))) return "query";
  const means = teams.flatMap((team, index) =>
    team.length > 0 ? sum(team.map((each) => skillOf(each) * each.players.length)) / sizes[index] : [],
  );
  if (Math.max(...means) - Math.min(...means) > (queue.maxTeamGap ?? Infinity)) return "gap";
  if (queue.maxLatencyMs !== undefined && openRegions(tickets, queue).length === 0) return "latency";
  if (
    queue.agreeOn.some(
      (key) =>
        !tickets[0].properties[key].some((value) => tickets.every(({ properties }) => properties[key].includes(value))),
    )
  )
    return "choice";
  if (
    queue.roles &&
    !teams.every((team) =>
      canPlayRoles(
        team.flatMap(({ roles }) => roles),
        queue.roles,
      ),
    )
  )
    return "roles";
  return undefined;
}

/** Whether any legal match can be made from these tickets, by trying every team, or none, for each. */
export function anyMatchIn(tickets, queue, teams = Array.from({ length: queue.teamCount ?? 1 }, () => [])) {
  if (teams.flat().length > 0 && faultIn(teams, queue) === undefined) return true;
  if (tickets.length === 0 || sum(teams.flat().map(({ players }) => players.length)) >= queue.maxPlayers) return false;
  const [first, ...rest] = tickets;
  return (
    teams.some((team, index) => anyMatchIn(rest, queue, teams.with(index, [...team, first]))) ||
    anyMatchIn(rest, queue, teams)
  );
}
