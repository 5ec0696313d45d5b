// The console's page and its files. Scripts have the same .js addresses in a checkout as in the built package.
import { browserSource, SCRIPT_EXTENSION } from "../runtime/browser-source.ts";
import { fileIn, fileResponse, SDK } from "./browser-files.ts";

const PAGE = new URL("page/", import.meta.url);

/** The packages' files that the page uses, by their address under /console/. */
const LIBRARIES = new Map([
  ["lib/preact.js", "preact"],
  ["lib/preact/hooks.js", "preact/hooks"],
  ["lib/uplot.js", "uplot/dist/uPlot.esm.js"],
  ["lib/uplot.css", "uplot/dist/uPlot.min.css"],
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

const HEADERS = {
  "content-security-policy": POLICY,
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
};

/** What a module imports: the quoted name in `from "…"` or `import("…")`. */
const IMPORTED = /(?<=\bfrom ?"|\bimport\(")[\w./-]+(?=")/g;

/**
 * Points the imports of the script at `name` to where they are served: in ui/table.js, "preact" becomes
 * "../lib/preact.js". An import map would do this, but it is an inline script, which the policy forbids.
 */
function withServedImports(script: string, name: string): string {
  const root = "../".repeat(name.split("/").length - 1) || "./";
  return script.replace(IMPORTED, (imported) => {
    if (LIBRARIES.has(`lib/${imported}.js`)) return `${root}lib/${imported}.js`;
    return imported.replace(/^(\.\.\/)+client\//, `${root}sdk/`).replace(/\.ts$/, ".js");
  });
}

async function locate(name: string, local: boolean): Promise<URL | undefined> {
  const library = LIBRARIES.get(name);
  if (library) return new URL(import.meta.resolve(library));
  if (!/\.(js|css|svg)$/.test(name) || (!local && name.startsWith("bots/"))) return undefined;
  const stored = name.replace(/\.js$/, SCRIPT_EXTENSION);
  return stored.startsWith("sdk/") ? fileIn(SDK, stored.slice("sdk/".length)) : fileIn(PAGE, stored);
}

/** The page or one of its files; undefined if the path names neither. */
export async function pageFile(path: string, local: boolean): Promise<Response | undefined> {
  const name = path.slice("/console/".length);
  if (name === "") {
    // Links are relative, since a function never learns what comes before its own part of the URL.
    const page = await browserSource(new URL("index.html", PAGE));
    const html = path.endsWith("/") ? page.replaceAll('="console/', '="') : page;
    return fileResponse("index.html", local ? html.replace("<body>", "<body data-local>") : html, HEADERS);
  }
  const file = await locate(name, local);
  if (!file) return undefined;
  const text = await browserSource(file);
  return fileResponse(name, name.endsWith(".js") ? withServedImports(text, name) : text, HEADERS);
}
