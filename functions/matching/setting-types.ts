// The kinds of value that a queue's settings take.
import { z } from "zod";
import { id, numeric } from "../model/fields.ts";
import { LIMITS } from "../model/limits.ts";

export const amount = numeric(z.number().min(0));
export const count = (least: number, most = 10_000_000) => numeric(z.int().min(least).max(most));
export const playerCount = count(1, LIMITS.matchPlayers);
export const seconds = numeric(z.number().min(0).max(86_400));
export const timeout = numeric(z.number().positive().max(86_400));
export const propertyName = id.describe("The property that it looks at.");

/** Refuses a queue's settings. The message is given the queue's name and a full stop. */
export type Refuse = (problem: string) => never;
