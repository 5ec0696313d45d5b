// Serving a folder to a browser, for the console and the example game.
import { readdir } from "node:fs/promises";
import { extname, sep } from "node:path";

/** The client SDK, which both pages import. */
export const SDK = new URL("../client/", import.meta.url);

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".js": "text/javascript",
  ".ts": "text/javascript",
};

/** The file at `name`, such as "ui/table.ts". The folder must list that very name, so no spelling leads out of it. */
export async function fileIn(folder: URL, name: string): Promise<URL | undefined> {
  if (!TYPES[extname(name)]) return undefined;
  const listed = await readdir(folder, { recursive: true });
  return listed.some((each) => each.replaceAll(sep, "/") === name) ? new URL(name, folder) : undefined;
}

/** Browsers are told to ask each time, so an edit or a deploy shows on reloading. */
export const fileResponse = (name: string, text: string, headers?: Record<string, string>): Response =>
  new Response(text, {
    headers: { "content-type": `${TYPES[extname(name)]}; charset=utf-8`, "cache-control": "no-cache", ...headers },
  });
