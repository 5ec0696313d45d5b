import { recordingIn } from "../../functions/cli/simulate.ts";
import { optionsOf } from "../../functions/cli/simulate-options.ts";
import { configurationOf, rulesIn } from "../../functions/simulator/configuration.ts";
import { generatedTraffic } from "../../functions/simulator/generated.ts";
import { recordedTraffic } from "../../functions/simulator/recorded.ts";
import { resultOf } from "../../functions/simulator/results.ts";
import { ruleCostsOf } from "../../functions/simulator/rule-costs.ts";
import { simulate } from "../../functions/simulator/simulator.ts";
import { scratchFile } from "./processes.ts";

/** A configuration of one queue, named "game". */
export const gameWith = (queue, settings = {}) => ({ ...settings, queues: [{ gameMode: "game", ...queue }] });

export const jsonLines = (lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join("");

export const resultFor = (config, traffic) => resultOf("test", simulate(configurationOf("test", config), traffic));

/** What each rule costs on this traffic. */
export function costsFor(config, traffic, options) {
  const configuration = configurationOf("test", config);
  return ruleCostsOf(configuration, traffic, simulate(configuration, traffic).outcomes, options);
}

/** The traffic that these flags generate for these configurations. */
export const generate = (flags, ...configs) =>
  generatedTraffic(
    optionsOf(flags.split(" ")).traffic,
    configs.map((config) => rulesIn(configurationOf("test", config), "game")),
  );

/** Each line's mode is "game", and its player is named after its place, unless it says otherwise. */
export function record(config, lines, mode) {
  const text = jsonLines(lines.map((line, index) => ({ mode: "game", player_id: `p${index + 1}`, ...line })));
  return recordedTraffic(recordingIn(scratchFile("traffic.jsonl", text)), mode, [configurationOf("test", config)]);
}

export const replay = async (config, lines, mode) => resultFor(config, await record(config, lines, mode));
