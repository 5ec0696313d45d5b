import { pathOf, percentile, rawRequest, requestRate, round, serve, startServer } from "./measure.ts";
import { WORKLOAD_QUEUES, workload } from "./workloads.ts";

export async function run() {
  const bodies = workload("duel", 10_000).map(({ mode, properties, query }) =>
    JSON.stringify({ mode, properties, query }),
  );
  let player = 0;
  const join = () => rawRequest("POST /api/v1/matchmaker", `dev:p${++player}`, bodies[player % bodies.length]);
  async function rateOf({ port, api, stop }) {
    await requestRate(port, 3, join);
    const rate = await requestRate(port, 8, join);
    const { queues } = await fetch(`${api}/queues`, { headers: { authorization: "Bearer dev-server" } }).then(
      (response) => (response.ok ? response.json() : {}),
    );
    await stop();
    return { rate, matches: queues?.[0].matches_formed };
  }
  const ratios = [];
  for (let pair = 0; pair < 3; pair++) {
    const muster = await rateOf(await serve({ queues: [{ ...WORKLOAD_QUEUES[0], maxQueue: 100_000 }] }));
    const bare = await rateOf(await startServer([pathOf("echo-server.ts")]));
    ratios.push(muster.rate / bare.rate);
    console.log(
      `Muster ${round(muster.rate)} joins a second, forming ${muster.matches} matches meanwhile; bare Hono ${round(bare.rate)}`,
    );
  }
  console.log(`Median ratio ${round(percentile(ratios, 0.5), 2)}`);
}
