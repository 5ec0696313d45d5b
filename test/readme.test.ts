import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { OPERATIONS } from "../functions/features/operations.ts";
import { queueSchema } from "../functions/matching/queue-settings.ts";
import { settingsSchema } from "../functions/runtime/settings.ts";
import { ROOT, scratchFile, serveMuster, startNode } from "./support/processes.ts";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const blocksOf = (language) =>
  [...read("README.md").matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map(([, code]) => code);
const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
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

test("The SDK's route methods and the manual's reference tables are current", async () => {
  expect(await startNode(["scripts/generate/main.ts", "--check"]).finished()).toMatchObject({ status: 0, stderr: "" });
});

test("The manual names every setting and route", () => {
  const settings = [...Object.keys(queueSchema.shape), ...Object.keys(settingsSchema.shape)];
  expect(settings.filter((name) => !read("docs/configuration.md").includes(`\`${name}\``))).toEqual([]);
  expect(OPERATIONS.filter(({ route }) => !read("docs/api.md").includes(route))).toEqual([]);
});
