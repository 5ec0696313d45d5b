import { parse } from "node:path";
import { parseArgs } from "node:util";
import { MusterError } from "../basics/errors.ts";
import { validate } from "../basics/validate.ts";
import { id } from "../model/fields.ts";
import { readText } from "./files.ts";
import { importRuleSet } from "./flexmatch/queue.ts";

export const usage = `Usage: muster import FILE [--mode NAME]

Reads a FlexMatch rule set from FILE, or - for standard input, and prints one queue's settings as JSON.
Whatever cannot be kept exactly gets a line on standard error.

  --mode NAME  The queue's gameMode (default: the rule set's name, or else the file's)`;

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: { mode: { type: "string" } } });
  const [path] = positionals;
  if (path === undefined || positionals.length > 1)
    throw new MusterError("invalid_request", `Name one file.\n\n${usage}`);
  const { queue, warnings } = importRuleSet(await readText(path), {
    source: path === "-" ? "The input" : path,
    mode: validate(id.optional(), values.mode, "--mode"),
    fallbackMode: path === "-" ? "imported" : parse(path).name,
  });
  for (const warning of warnings) console.error(`muster: ${warning}`);
  console.log(JSON.stringify(queue, null, 2));
}
