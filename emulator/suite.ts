import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import type { Project } from "./project.ts";
import { type Ports, suiteEnvironment, writeSuiteConfig } from "./suite-settings.ts";

export const PROJECT_ID = "demo-muster";
/** The Tasks emulator starts with the Functions emulator. */
const COMMAND = ["emulators:start", "--only", "auth,functions,firestore", "--project", PROJECT_ID, "--non-interactive"];
const CHATTER = /Beginning execution of|Finished ".*" in |Loaded environment variables/;
const KEPT_LINES = 60;

/** The Firebase Emulator Suite, as a child process. */
export class Suite {
  /** The latest output, to explain a failure. */
  readonly lines: string[] = [];
  /** Whether output is passed on as it comes. */
  echoes = false;
  ended: Promise<unknown> = Promise.resolve();
  readonly #scratch = realpathSync(mkdtempSync(join(tmpdir(), "muster-")));
  #child: ChildProcess | undefined;

  async start(project: Project): Promise<Ports> {
    const ports = await writeSuiteConfig(this.#scratch, project);
    const child = fork(join(import.meta.dirname, `firebase-process${extname(import.meta.filename)}`), COMMAND, {
      cwd: this.#scratch,
      env: suiteEnvironment(this.#scratch, ports),
      silent: true,
      // Ctrl-C must reach only this process, which then ends the rest.
      detached: true,
    });
    this.#child = child;
    this.ended = once(child, "exit");
    await new Promise<void>((resolve, reject) => {
      const hear = (line: string): void => {
        if (line.includes("All emulators ready")) resolve();
        if (CHATTER.test(line)) return;
        if (this.echoes) console.log(line);
        else if (this.lines.push(line) > KEPT_LINES) this.lines.shift();
      };
      for (const input of [child.stdout, child.stderr]) if (input) createInterface({ input }).on("line", hear);
      child.once("close", () => reject(new Error("The Firebase emulators did not start.")));
    });
    return ports;
  }

  async stop(): Promise<void> {
    this.echoes = false;
    if (this.#child?.connected) this.#child.disconnect();
    await this.ended;
    rmSync(this.#scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}
