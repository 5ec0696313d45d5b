import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { OPERATIONS } from "../../functions/features/operations.ts";
import { queueSchema } from "../../functions/matching/queue-settings.ts";
import { RULE_TYPES } from "../../functions/matching/rule-list.ts";
import { EVENT_TYPES, explanationSchema } from "../../functions/model/resources.ts";
import { settingsSchema } from "../../functions/runtime/settings.ts";
import { createMatchmakingService } from "../../functions/service.ts";
import { ROOT, startNode } from "../support/processes.ts";
import { PAGES, read } from "./pages.ts";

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

test("The reference tables give defaults, and say what is required", () => {
  const tables = (read("docs/configuration.md") + read("docs/rules.md")).replace(/ +/g, " ");
  const rows = ["`maxQueue` | 10,000", "`autoStart` | true", "`shards` | 4", "`allocator` | none", "`size` | required"];
  expect(rows.filter((row) => !tables.includes(`| ${row} |`))).toEqual([]);
});

test("The manual's index lists every page", () => {
  const pages = PAGES.filter((page) => page.startsWith("docs/") && page !== "docs/README.md");
  expect(pages.filter((page) => !read("docs/README.md").includes(`(${page.slice("docs/".length)})`))).toEqual([]);
});

const methods = Object.keys(createMatchmakingService({ log: false }));

test.each([
  ["setting", "configuration", [...Object.keys(queueSchema.shape), ...Object.keys(settingsSchema.shape)]],
  ["type of rule", "rules", RULE_TYPES.map(({ type }) => type)],
  ["route", "api", OPERATIONS.map(({ route }) => route)],
  ["event", "api", EVENT_TYPES],
  ["cause of waiting", "queries", explanationSchema.shape.cause.options],
  [
    "method that only the library has",
    "library",
    methods.filter((own) => !OPERATIONS.some(({ name }) => name === own)),
  ],
])("The manual names every %s", (_, page, names) => {
  const text = read(`docs/${page}.md`);
  expect(names.filter((name) => !text.includes(`\`${name}\``) && !text.includes(`\`${name}(`))).toEqual([]);
});
