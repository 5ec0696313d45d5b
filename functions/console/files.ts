import { readFile } from "node:fs/promises";

const TYPES: Record<string, string> = {
  html: "text/html",
  js: "text/javascript",
  css: "text/css",
  svg: "image/svg+xml",
};

const LIBRARY = new Map([
  ["uplot.js", "uplot/dist/uPlot.iife.min.js"],
  ["uplot.css", "uplot/dist/uPlot.min.css"],
]);

// The page holds an admin key and shows what players wrote, so it may load, run and reach nothing but its own origin.
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join("; ");

const respond = (text: string, extension: string): Response =>
  new Response(text, {
    headers: {
      "content-type": `${TYPES[extension]}; charset=utf-8`,
      "cache-control": "no-cache",
      "content-security-policy": POLICY,
      "referrer-policy": "same-origin",
      "x-content-type-options": "nosniff",
    },
  });

function read(name: string): Promise<string> {
  const library = LIBRARY.get(name);
  return readFile(new URL(library ? import.meta.resolve(library) : `page/${name}`, import.meta.url), "utf8");
}

/** The page or one of its files; undefined if the path names neither. */
export async function pageFile(path: string, local: boolean): Promise<Response | undefined> {
  if (path === "/console" || path === "/console/") {
    // Links are relative, since a function never learns what comes before its own part of the URL.
    const html = (await read("index.html")).replaceAll('="console/', path === "/console" ? '="console/' : '="');
    return respond(local ? html.replace("<body>", "<body data-local>") : html, "html");
  }
  const [, name, extension] = /^\/console\/([a-z-]{1,40}\.(js|css|svg))$/.exec(path) ?? [];
  if (!name || !extension || (!local && name.startsWith("bot"))) return undefined;
  try {
    return respond(await read(name), extension);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}
