import { fork } from "node:child_process";
import { once } from "node:events";
import { pathOf, percentile, rawRequest, requestRate, round } from "./measure.ts";

export async function run() {
  const server = fork(pathOf("heartbeat-server.ts"), { execArgv: [] });
  process.on("exit", () => server.kill("SIGKILL"));
  const [port] = await once(server, "message");
  const reads = async () => server.send("count") && (await once(server, "message"))[0];
  const ask = (path) =>
    fetch(`http://127.0.0.1:${port}/api/v1${path}`, { headers: { authorization: "Bearer dev-server" } }).then(
      (response) => response.json(),
    );

  await reads();
  const { tallies } = await ask("/popular-mode?country=DE");
  console.log(
    `A cold popular mode of ${tallies.reduce((sum, { match_count }) => sum + match_count, 0)} matches in ${tallies.length} modes: ${await reads()} reads`,
  );
  await Promise.all(Array.from({ length: 1000 }, () => ask("/popular-mode?country=US")));
  console.log(`1,000 cold callers at once, for a country of the same size: ${await reads()} reads`);
  await Promise.all(Array.from({ length: 1000 }, () => ask("/open-matches?mode=m0&country=DE")));
  console.log(`1,000 cold callers at once, for open matches: ${await reads()} reads`);

  let player = 0;
  const rateOf = (path) => requestRate(port, 2, () => rawRequest(`GET /api/v1${path}`, `dev:p${++player % 50_000}`));
  for (const path of ["/popular-mode?country=DE", "/open-matches?mode=m0&country=DE"]) {
    const pairs = [];
    for (let pair = 0; pair < 5; pair++) pairs.push([await rateOf(path), await rateOf("/health")]);
    const ratio = percentile(
      pairs.map(([cached, health]) => cached / health),
      0.5,
    );
    console.log(
      `Cached ${path}: ${round(
        percentile(
          pairs.map(([cached]) => cached),
          0.5,
        ),
      )} a second, ${round(ratio, 2)} of the rate of /health, ${await reads()} reads`,
    );
  }
}
