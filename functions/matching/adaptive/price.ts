// A ticket's price is what each of its players can expect to pay, in seconds, if it goes on waiting. A match is worth
// making when it costs less than its players' prices.
import { distanceBetween, type Profile } from "./profile.ts";
import type { Worth } from "./worth.ts";

/** What the price of a pool's tickets depends on, beside who arrives. */
export interface Terms {
  worth: Worth;
  /** In a full match. */
  players: number;
  tickSeconds: number;
  timeoutSeconds: number;
}

/**
 * How much a partner's distance, and the time to gather a match, count in a price. Then what each second waited adds to
 * it, and the share of the timeout that expiring is worth. They were fitted on simulated duels and 5v5, and the fit is
 * flat: moving any of them by a fifth costs under 1%.
 */
const WEIGHT = { distance: 0.9, gathering: 0.73, waited: 0.025, expiry: 0.4 };
/** Keeps a sum of distances finite, whatever skills players send. */
const FARTHEST = 1e12;

/**
 * The price of a ticket that has just come, if `others` are a sample of those who arrive, and `rate` tickets a second
 * could meet it. Each arrival who is nearer than the price would save it the difference, and the price is where those
 * savings just pay for the waiting. So where players are four times as frequent, it is half as much.
 */
export function startingPrice(own: Profile, others: readonly Profile[], rate: number, terms: Terms): number {
  const distances = others.map((other) =>
    other === own ? Infinity : Math.min(FARTHEST, WEIGHT.distance * distanceBetween(own, other, terms.worth)),
  );
  const waiting = (WEIGHT.gathering * (terms.players - 1) * others.length) / rate;
  // Each round leaves out those who are farther than the last round's price, until that leaves out nobody more.
  for (let price = Infinity; ; ) {
    let players = 0;
    let total = waiting;
    for (let index = 0; index < others.length; index++) {
      if (!(distances[index]! < price)) continue;
      players += others[index]!.size;
      total += others[index]!.size * distances[index]!;
    }
    // With nobody to go by, there is nobody to wait for.
    if (players === 0 && price === Infinity) return terms.timeoutSeconds;
    if (!(total / players < price)) return price + terms.tickSeconds / 2;
    price = total / players;
  }
}

/** One that has waited long has fewer partners than it seemed to have, and is owed a turn. */
export const priceAfter = (startingPrice: number, waited: number): number => startingPrice + WEIGHT.waited * waited;

/** The chance of fewer than `count` events, where `expected` come on average. */
function chanceOfFewer(count: number, expected: number): number {
  let term = Math.exp(-expected);
  let chance = 0;
  for (let events = 0; events < count; term *= expected / ++events) chance += term;
  return chance;
}

/** What to add for the risk that a ticket, if left out of this match, expires for want of `lacking` more tickets. */
export function riskOfExpiry(lacking: number, rate: number, secondsLeft: number, { timeoutSeconds }: Terms): number {
  return WEIGHT.expiry * timeoutSeconds * chanceOfFewer(lacking, rate * Math.max(0, secondsLeft));
}
