/** Numbers in [0, 1): the same seed gives the same run. */
export function seededRandom(seed) {
  let state = seed >>> 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x45d9f3b);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
}

export const normal = (random) => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

/** One of the keys, each as often as its weight says. */
export function weighted(random, weights) {
  let left = random() * Object.values(weights).reduce((sum, weight) => sum + weight);
  return Object.keys(weights).find((key) => {
    left -= weights[key];
    return left < 0;
  });
}

export const pickFrom = (random, items) => items[Math.floor(random() * items.length)];
