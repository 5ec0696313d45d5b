import config from "../muster.config.ts";
import { createFunctions } from "./deployment.ts";

export const { api, tick, ticker, cleanup } = createFunctions(config);
