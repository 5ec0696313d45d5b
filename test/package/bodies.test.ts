import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { ROOT, scratchFile, startNode } from "../support/processes.ts";
import { describeOnFirestore, firestoreEnv, newProject } from "../support/stores.ts";

const FRAMEWORK = "node_modules/@google-cloud/functions-framework/build/src/main.js";
const PRELOAD = new URL("loopback-only.js", import.meta.url).href;
const moduleUrl = (path) => JSON.stringify(new URL(path, `file://${ROOT}`).href);

/** Runs one function of a codebase that has Muster's and one of the studio's own, as a deployment does. */
async function serveFunction(target) {
  const source = scratchFile(
    "index.mjs",
    `import { createFunctions } from ${moduleUrl("functions/deployment.ts")};
    export const { api: musterApi } = createFunctions({ guests: true, proxyHops: 2 }, { tickerName: "musterTicker" });
    export const shopApi = (request, response) => response.json(request.body);`,
  );
  const env = { ...firestoreEnv(newProject()), FUNCTION_TARGET: target };
  const server = startNode(["--import", PRELOAD, FRAMEWORK, `--source=${source}`], { env });
  const [, origin] = await server.said(/Listening on (\S+)\n/);
  const post = (body, headers) =>
    fetch(`${origin}/api/v1/guests`, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body,
    });
  return { ...server, post };
}

describeOnFirestore("Under the Functions framework", () => {
  test("a compressed body is refused by Muster before anything inflates it, from the first request on", async () => {
    const { post } = await serveFunction("musterApi");
    // Inflating this would end in the framework's own error, since it is cut short.
    const bomb = gzipSync(Buffer.alloc(50_000_000, " ")).subarray(0, -100);
    const refused = await post(bomb, { "content-encoding": "gzip" });
    expect([refused.status, await refused.text()]).toEqual([400, expect.stringContaining("takes no compressed body")]);
    expect((await (await post("{oops")).json()).error.message).toContain("not valid JSON");
    expect((await post(JSON.stringify({ secret: "s".repeat(32) }))).status).toBe(200);
  });

  test("proxyHops cannot let a caller of the function's own URL choose their address", async () => {
    const { post } = await serveFunction("musterApi");
    const statuses = new Set();
    for (let count = 0; count < 600 && !statuses.has(429); count++) {
      const forwarded = `10.0.${count >> 8}.${count & 255}, 198.51.100.7`;
      statuses.add((await post("{}", { "x-forwarded-for": forwarded })).status);
    }
    expect([...statuses]).toEqual([400, 429]);
  });

  test("the studio's other functions get their bodies as before", async () => {
    const { post } = await serveFunction("shopApi");
    expect(await (await post('{"item":"hat"}')).json()).toEqual({ item: "hat" });
  });
});
