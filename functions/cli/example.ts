// Serves examples/browser-game. Only a checkout has it, and there the SDK is still TypeScript.
import { existsSync } from "node:fs";
import { fileIn, fileResponse, SDK } from "../console/browser-files.ts";
import type { App } from "../http/app.ts";
import type { Queue } from "../matching/queue-settings.ts";
import { browserSource } from "../runtime/browser-source.ts";

const GAME = new URL("../../examples/browser-game/", import.meta.url);
const GAME_MODE = "showdown";

async function serve(folder: URL, name: string): Promise<Response | undefined> {
  const file = await fileIn(folder, name);
  return file && fileResponse(name, await browserSource(file));
}

/** Adds the game at `/`, if it is here and its queue is configured. Says whether it did. */
export function serveExample(app: App, queues: Queue[]): boolean {
  if (!existsSync(GAME) || !queues.some(({ gameMode }) => gameMode === GAME_MODE)) return false;
  app.get("/", async ({ req }, next) =>
    // The API's own root is routed as "/" too.
    new URL(req.url).pathname === "/" ? serve(GAME, "index.html") : next(),
  );
  app.get("/example/:name", async ({ req }, next) => (await serve(GAME, req.param("name"))) ?? next());
  app.get("/example/sdk/:name{.+}", async ({ req }, next) => (await serve(SDK, req.param("name"))) ?? next());
  return true;
}
