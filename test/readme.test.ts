import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { ROUTES } from "../functions/http/routes/index.ts";
import { queueSchema } from "../functions/matching/queue-settings.ts";
import { resolveSettings } from "../functions/runtime/settings.ts";
import { ROOT, scratchFile, serveMuster, startNode } from "./support/processes.ts";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const blocksOf = (language) =>
  [...read("README.md").matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map(([, code]) => code);
const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

test("The README's curl lines give the answer that it shows", async () => {
  const { origin } = await serveMuster();
  const lines = blocksOf("sh")
    .join("")
    .split("\n")
    .filter((line) => line.startsWith("curl"));
  const answers = lines.map((line) =>
    JSON.parse(execFileSync("sh", ["-c", line.replace("http://127.0.0.1:8080", origin)], { stdio: "pipe" })),
  );
  expect(answers).toMatchObject([{ status: "queued" }, { status: "queued" }, JSON.parse(blocksOf("json")[0])]);
});

test.each(blocksOf("js").map((code, index) => [index + 1, code]))(
  "The README's code sample %d prints what it says",
  async (_, code) => {
    const { origin } = await serveMuster();
    const source = (path) => `"${pathToFileURL(join(ROOT, "functions", path))}"`;
    const runnable = code
      .replace("http://127.0.0.1:8080", origin)
      .replace('"muster-matchmaking/client"', source("client/index.ts"))
      .replace('"muster-matchmaking"', source("library.ts"));
    const { status, stdout } = await startNode([scratchFile("sample.mjs", runnable)]).finished();
    expect([status, stdout.trim()]).toEqual([0, /; \/\/ (.*)/.exec(code)[1]]);
  },
);

test("Every link in the manual leads somewhere", () => {
  const anchorsOf = (path) =>
    [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test("The manual names every setting and route", () => {
  const settings = [...Object.keys(queueSchema.shape), ...Object.keys(resolveSettings({}))];
  expect(settings.filter((name) => !read("docs/configuration.md").includes(name))).toEqual([]);
  const lastSegments = ROUTES.map(({ at }) =>
    at
      .replace(/\/\{\w+\}$/, "")
      .split("/")
      .at(-1),
  );
  expect(lastSegments.filter((segment) => !read("docs/api.md").includes(`/${segment}`))).toEqual([]);
});
