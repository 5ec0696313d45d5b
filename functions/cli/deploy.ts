import { createInterface } from "node:readline/promises";
import { parseArgs } from "node:util";
import { z } from "zod";
import { MusterError, messageOf, refuse } from "../basics/errors.ts";
import { validate } from "../basics/validate.ts";
import { checkProject, printReport } from "./check.ts";
import { userPath } from "./files.ts";
import type { FirebaseTarget } from "./firebase-cli.ts";
import { liveRules, runFirebase } from "./firebase-cli.ts";
import { deniesAll, describeStatement, exposuresIn, isAmong, statementsIn } from "./firestore-rules.ts";
import { rulesFileFor } from "./project-rules.ts";

export const usage = `Usage: muster deploy --project ID [--rules replace|keep] [OPTIONS OF firebase deploy]

Checks the configuration and the Firestore rules, and deploys the functions, indexes and rules.
If the project has rules that the local file lacks, it asks before it replaces them.

  --project ID     The Firebase project. Default: the Firebase CLI's
  --rules replace  Deploy the file's rules without asking
  --rules keep     Leave the project's rules as they are`;

type RulesChoice = "replace" | "keep";

async function confirm(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await terminal.question(`${question} (y/N) `).finally(() => terminal.close());
  return /^y(es)?$/i.test(answer.trim());
}

/** Rules that stay in force must not expose Muster either. */
function requireSafeToKeep(live: string | undefined): void {
  const exposures = exposuresIn(live ?? "", "The project's rules");
  if (exposures.length > 0) refuse(`${exposures.join("\n")}\nNothing was deployed.`);
}

/** Whether to deploy the file's rules. Throws if that would replace any without the user's say. */
async function mayDeployRules(target: FirebaseTarget, choice: RulesChoice | undefined): Promise<boolean> {
  const file = await rulesFileFor(userPath("."));
  if (file && choice === "replace") return true;
  const live = await liveRules(target).catch((error) => {
    if (error instanceof MusterError) throw error;
    return refuse(`Could not read the project's Firestore rules, so nothing was deployed: ${messageOf(error)}`);
  });
  if (!file || choice === "keep") {
    requireSafeToKeep(live);
    return false;
  }
  const local = statementsIn(file.text);
  const lost = statementsIn(live ?? "").filter((each) => !deniesAll(each) && !isAmong(each, local));
  if (lost.length === 0) return true;
  console.log([`The project has rules that ${file.name} lacks:`, ...lost.map(describeStatement)].join("\n  "));
  if (process.stdin.isTTY && (await confirm("Replace them?"))) return true;
  return refuse(`Nothing was deployed. Copy them into ${file.name}, or give --rules replace or --rules keep.`);
}

export async function run(args: string[]): Promise<void> {
  const text = { type: "string" } as const;
  const options = {
    rules: text,
    only: text,
    config: { ...text, short: "c" },
    project: { ...text, short: "P" },
    account: text,
    token: text,
  };
  const { values, tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const { rules, only, config, project, account, token } = values as Partial<Record<keyof typeof options, string>>;
  if (only !== undefined || config !== undefined)
    refuse(
      "muster deploy takes no --only or --config, since it deploys just what it has checked. Use firebase deploy.",
    );
  const choice = validate(z.enum(["replace", "keep"]).optional(), rules, "--rules");

  await checkProject(undefined, printReport);
  if (process.exitCode) return;
  const withRules = await mayDeployRules({ project, account, token }, choice);

  const own = tokens.flatMap((each) =>
    each.kind === "option" && each.name === "rules" ? [each.index, each.index + (each.inlineValue ? 0 : 1)] : [],
  );
  const others = args.filter((_, index) => !own.includes(index));
  const parts = `functions:muster,firestore:(default)${withRules ? "" : ":indexes"}`;
  process.exitCode = runFirebase(["deploy", "--only", parts, ...others]);
}
