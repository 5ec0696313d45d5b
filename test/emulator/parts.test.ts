import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { driveSchedule } from "../../emulator/functions.ts";
import { findJava } from "../../emulator/java.ts";
import { freePort } from "../../emulator/ports.ts";
import { ROOT, scratchFolder, startNode } from "../support/processes.ts";

async function serve(listener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  return server.address().port;
}

test("a port that is taken gives way to a free one", async () => {
  const taken = await serve();
  expect(await freePort(taken)).not.toBe(taken);
});

test("with no Java that is new enough, the message says what to install", () => {
  expect(() => findJava(999)).toThrow(/Java 999 or later.*apt-get install.*JAVA_HOME/s);
});

test("outside a project, the emulator says how to make one", async () => {
  const { finished } = startNode([join(ROOT, "emulator/main.ts")], { cwd: scratchFolder() });
  expect(await finished()).toMatchObject({ status: 1, stderr: expect.stringContaining("muster init") });
});

test("a schedule fires again and again, never while its last run is going", async () => {
  const stop = new AbortController();
  const steps = [];
  const port = await serve((request, response) => {
    steps.push(request.method);
    setTimeout(() => {
      if (steps.push("done") === 6) stop.abort();
      response.end();
    }, 20);
  });
  await driveSchedule(`http://127.0.0.1:${port}`, stop.signal, 1);
  expect(steps).toEqual(["POST", "done", "POST", "done", "POST", "done"]);
});
