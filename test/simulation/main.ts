// node test/simulation/main.ts FIRST [LAST] runs those seeds, and prints each that fails.
import { simulate } from "./simulate.ts";

const [first = 1, last = first] = process.argv.slice(2).map(Number);
const totals = { seeds: 0, failed: 0, faults: 0, tickets: 0, matches: 0 };
for (let seed = first; seed <= last; seed++) {
  const result = await simulate(seed);
  for (const count of ["faults", "tickets", "matches"]) totals[count] += result[count];
  for (const [deed, count] of Object.entries(result.judged)) totals[deed] = (totals[deed] ?? 0) + count;
  totals.seeds++;
  if (result.violations.length === 0) continue;
  totals.failed++;
  console.log(`Seed ${seed}: ${result.violations.slice(0, 3).join("\n  ")}`);
}
console.log(JSON.stringify(totals));
process.exitCode = totals.failed > 0 ? 1 : 0;
