import { pickFrom } from "../support/random.ts";
import { CUP, OTHER_SETTINGS } from "./game.ts";

const PARTITIONS = [
  undefined,
  undefined,
  { region: ["eu", "us"] },
  { region: ["eu"] },
  { platform: ["pc", "console"] },
  { region: ["eu", "us"], platform: ["pc"] },
];
const TIMEOUTS = [undefined, undefined, 4, 25];

/** An operator who keeps changing, closing and deleting these modes' queues while their players wait. */
export function startOperator({ time, random, config, modes, calmAt }, cloud) {
  const pick = (items) => pickFrom(random, items);

  function change({ muster }) {
    const mode = pick(modes);
    if (random() < 0.2) {
      time.after(random() * 15_000, () => cloud.call((instance) => instance.muster.openQueue(mode)));
      return muster.closeQueue(mode, { drainSeconds: pick([0, 3]) });
    }
    if (random() < (mode === CUP.gameMode ? 0.4 : 0.15)) return muster.deleteQueue(mode);
    const queue = [...config.queues, CUP].find(({ gameMode }) => gameMode === mode);
    return muster.putQueue({
      ...queue,
      ...(queue.allocator?.allocate && { allocator: { type: "custom" } }),
      ...(random() < 0.4 && OTHER_SETTINGS[mode]),
      partitionBy: pick(PARTITIONS),
      timeoutSeconds: pick(TIMEOUTS),
    });
  }

  function work() {
    if (time.now() >= calmAt) return;
    cloud.call(change);
    time.after(random() * 12_000, work);
  }

  if (modes.includes(CUP.gameMode)) cloud.call(({ muster }) => muster.putQueue(CUP));
  time.after(random() * 8000, work);
}
