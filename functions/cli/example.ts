// Serves examples/browser-game. Only a checkout has it, and there the SDK is still TypeScript.
import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import nodeModule from "node:module";
import { extname } from "node:path";
import type { App } from "../http/app.ts";
import type { Queue } from "../matching/queue-settings.ts";

const GAME = new URL("../../examples/browser-game/", import.meta.url);
const SDK = new URL("../client/", import.meta.url);
const GAME_MODE = "showdown";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".ts": "text/javascript",
};

/** Node warns that stripping is experimental, which nobody who runs the example can act on. */
function withoutTypes(source: string): string {
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    return nodeModule.stripTypeScriptTypes(source);
  } finally {
    process.emitWarning = emitWarning;
  }
}

/** Files are read on each request, so an edit shows on reloading. Only a name that the folder lists is served. */
async function fileIn(folder: URL, name: string): Promise<Response | undefined> {
  const type = TYPES[extname(name)];
  if (!type || !(await readdir(folder)).includes(name)) return undefined;
  const text = await readFile(new URL(name, folder), "utf8");
  const headers = { "content-type": `${type}; charset=utf-8`, "cache-control": "no-store" };
  return new Response(name.endsWith(".ts") ? withoutTypes(text) : text, { headers });
}

/** Adds the game at `/`, if it is here and its queue is configured. Says whether it did. */
export function serveExample(app: App, queues: Queue[]): boolean {
  if (!existsSync(GAME) || !queues.some(({ gameMode }) => gameMode === GAME_MODE)) return false;
  app.get("/", async ({ req }, next) =>
    // The API's own root is routed as "/" too.
    new URL(req.url).pathname === "/" ? fileIn(GAME, "index.html") : next(),
  );
  app.get("/example/:name", async ({ req }, next) => (await fileIn(GAME, req.param("name"))) ?? next());
  app.get("/example/sdk/:name", async ({ req }, next) => (await fileIn(SDK, req.param("name"))) ?? next());
  return true;
}
