import { Random } from "../../functions/basics/random.ts";

/** Ids and chance that are the same in every run, as `startGame`'s `outside`. */
export function seeded(seed = 1) {
  const random = new Random(seed);
  let ids = 0;
  return { random: () => random.fraction(), newId: () => String(++ids).padStart(20, "0") };
}
