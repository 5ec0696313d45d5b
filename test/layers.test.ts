import { readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/processes.ts";

// The files at the top of functions/ wire the features together, and stand between the command line and HTTP.
const LAYERS = [
  "cli",
  "",
  "http",
  "ticker",
  "cleanup",
  "matches",
  "tickets",
  "servers",
  "heartbeats",
  "queues",
  "events",
  "matching",
  "store",
  "model",
];
const SOURCE = join(ROOT, "functions");

const layerOf = (path) => (path.includes(sep) ? path.split(sep)[0] : "");
const files = readdirSync(SOURCE, { recursive: true })
  .filter((path) => path.endsWith(".ts"))
  .map((path) => ({ path, text: readFileSync(join(SOURCE, path), "utf8") }));
const imports = files.flatMap(({ path, text }) =>
  [...text.matchAll(/^(?:import|export)( type)?\s[^;]*?from "([^"]+)"|import\("([^"]+)"\)/gm)].map(
    ([, typeOnly, from, lazy]) => {
      const specifier = from ?? lazy;
      const target = specifier.startsWith(".") ? relative(SOURCE, resolve(SOURCE, path, "..", specifier)) : undefined;
      return {
        path,
        specifier,
        typeOnly: Boolean(typeOnly),
        from: layerOf(path),
        to: target === undefined ? undefined : layerOf(target),
      };
    },
  ),
);

test("imports point down the layers, never up", () => {
  const inner = imports.filter(({ from, to }) => to !== undefined && to !== ".." && from !== "client");
  expect(inner.length).toBeGreaterThan(300);
  expect(inner.filter(({ from, to }) => !LAYERS.includes(from) || LAYERS.indexOf(to) < LAYERS.indexOf(from))).toEqual(
    [],
  );
});

test("the client takes only types from outside itself", () => {
  expect(imports.filter(({ from, to, typeOnly }) => from === "client" && to !== "client" && !typeOnly)).toEqual([]);
});

test("matching does no I/O, and reads no clock and no dice", () => {
  expect(imports.filter(({ from, to }) => from === "matching" && to !== "matching" && to !== "model")).toEqual([]);
  const impure = files.filter(
    ({ path, text }) => layerOf(path) === "matching" && /\bDate\b|Math\.random|performance\.|await /.test(text),
  );
  expect(impure.map(({ path }) => path)).toEqual([]);
});
