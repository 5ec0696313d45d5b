/** The seconds that a match of these tickets has waited. */
export const waitOf = (tickets, queue) =>
  Math[queue.waitOf === "newest" ? "min" : "max"](...tickets.map(({ age }) => age));

/** A limit after some wait: null where it is lifted, and undefined where it is not set or has not begun. */
export function limitAt(limit, waited) {
  if (typeof limit !== "object") return limit;
  const begun = Object.keys(limit).filter((second) => Number(second) <= waited);
  return limit[Math.max(...begun)];
}

export const hasLapsed = ({ untilSeconds = Infinity }, waited) => waited >= untilSeconds;
