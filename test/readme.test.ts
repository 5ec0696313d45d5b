import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { blocksIn } from "./manual/pages.ts";
import { ROOT, scratchFile, serveMuster, startNode } from "./support/processes.ts";

const blocksOf = (wanted) => blocksIn("README.md").flatMap(({ language, code }) => (language === wanted ? code : []));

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
