// Tries a property on many cases, and shrinks those that break it. MUSTER_TEST_SEEDS=20 tries twenty times as many.
import { caseFor } from "./case.ts";
import { Table } from "./table.ts";

const TIMES = Number(process.env.MUSTER_TEST_SEEDS ?? 1);
const MOST_REPORTED = 5;
/** A pool of more tickets than this would take minutes to shrink. */
const MOST_SHRUNK = 60;
/** A case makes no sense without these, or with less inside them. */
const KEPT = new Set(["queue", "tickets", "id", "type", "name", "size", "secondsAgo", "players"]);

/** The value with one thing taken out, in every way. */
function* smaller(value) {
  if (typeof value !== "object" || value === null) return;
  const isList = Array.isArray(value);
  for (const key of Object.keys(value)) {
    const { [key]: _, ...rest } = value;
    if (!KEPT.has(key)) yield isList ? Object.values(rest) : rest;
  }
  for (const [key, part] of Object.entries(value))
    for (const less of smaller(part)) yield isList ? value.with(key, less) : { ...value, [key]: less };
}

const kindOf = (fault) => fault?.split(":")[0];

function faultOf(property, table, seen = () => {}) {
  try {
    return property(table, seen);
  } catch (error) {
    return `It threw: ${error.stack.split("\n", 3).join("")}`;
  }
}

function shrunk(property, original, kind) {
  const stillFails = (each) => {
    try {
      return kindOf(faultOf(property, new Table(each))) === kind;
    } catch {
      // What is left of its queue does not load.
      return false;
    }
  };
  let smallest = original;
  for (let next = original; next; next = smaller(next).find(stillFails)) smallest = next;
  return smallest;
}

/**
 * `property` is given a case's table, and returns what is wrong, as "kind: detail", if anything is. It may also call
 * `seen` with the name of something that the case exercised. Returns the faults, and how many cases saw each name.
 */
export function tryCases({ seeds, ...kind }, property) {
  const faults = [];
  const counts = {};
  for (let seed = 1; seed <= seeds * TIMES && faults.length < MOST_REPORTED * TIMES; seed++) {
    const { shape, ...drawn } = caseFor(seed, kind);
    const names = new Set();
    const fault = faultOf(property, Object.assign(new Table(drawn), { shape }), (name) => names.add(name));
    for (const name of names) counts[name] = (counts[name] ?? 0) + 1;
    if (!fault) continue;
    const smallest = drawn.tickets.length > MOST_SHRUNK ? drawn : shrunk(property, drawn, kindOf(fault));
    faults.push(`Seed ${seed}. ${faultOf(property, new Table(smallest))} ${JSON.stringify(smallest).slice(0, 4000)}`);
  }
  return { faults, rarerThan: (least, names) => names.filter((name) => !(counts[name] >= least)), counts };
}
