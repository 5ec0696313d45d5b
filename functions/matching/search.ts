import { narrowed, needsAgreement, type Options, optionsOf } from "./agreement.ts";
import type { Ladder } from "./ladder.ts";
import { Neighbours } from "./neighbours.ts";
import { arrange, canPack, type Lineup, rolesFor } from "./teams.ts";

export interface Found {
  rungs: number[];
  lineup: Lineup;
}

/** How hard to look: steps along the ladder, and steps of backtracking after the first dead end. */
export interface Effort {
  steps: number;
  backtracking: number;
  onward: boolean;
}

const STEPS_PER_CHECK = 12;

/** Grows a group around a ticket, nearest neighbours first, and backs out of dead ends for as long as its effort lasts. */
export class Search {
  readonly ladder: Ladder;
  /** Whether the last search gave up before it had tried everything. */
  cutShort = false;
  readonly #neighbours: Neighbours;
  readonly #rolePlaces: number[];
  readonly #agrees: boolean;
  readonly #group: number[] = [];
  readonly #options: Options[] = [[]];
  #players = 0;
  #fewest = 0;
  #backtracking = 0;
  #giveUpAt = Infinity;
  #best: Found | undefined;

  constructor(ladder: Ladder) {
    const { rules } = ladder;
    this.ladder = ladder;
    this.#neighbours = new Neighbours(ladder);
    this.#rolePlaces = rules.rolePlaces.map((places) => places * rules.teamCount);
    this.#agrees = needsAgreement(rules);
  }

  /** The largest match of at least `fewest` players that holds the anchor. */
  around(anchor: number, fewest: number, effort: Effort): Found | undefined {
    this.#neighbours.around(anchor, effort.steps, effort.onward);
    this.#start(fewest, effort.backtracking);
    if (this.#join(anchor)) this.#grow(0);
    this.cutShort = this.#neighbours.cutShort || this.ladder.meter.steps > this.#giveUpAt;
    return this.#best;
  }

  /** A full match that holds all of `required` and some of `optional`. All of those must suit the first. */
  among(required: number[], optional: number[], backtracking: number): Found | undefined {
    this.#neighbours.among(optional);
    this.#start(this.ladder.rules.queue.maxPlayers, backtracking);
    if (required.every((rung) => this.#join(rung))) this.#grow(0);
    return this.#best;
  }

  #start(fewest: number, backtracking: number): void {
    while (this.#group.length > 0) this.#group.pop();
    this.#players = 0;
    this.#fewest = fewest;
    this.#backtracking = backtracking;
    this.#giveUpAt = Infinity;
    this.#best = undefined;
  }

  /** Returns true when there is no point in going on. */
  #grow(first: number): boolean {
    const neighbours = this.#neighbours;
    const { meter, sizes, rules } = this.ladder;
    const { maxPlayers } = rules.queue;
    for (
      let index = first;
      this.#players < maxPlayers && (index < neighbours.count || neighbours.findAnother());
      index++
    ) {
      if (meter.steps > this.#giveUpAt) break;
      const stillToCome = neighbours.playersBefore[neighbours.count]! - neighbours.playersBefore[index]!;
      if (neighbours.done && this.#players + stillToCome < this.#fewest) break;
      const rung = neighbours.rungs[index]!;
      if (!this.#join(rung)) continue;
      if (this.#grow(index + 1)) return true;
      this.#players -= sizes[this.#group.pop()!]!;
    }
    if (this.#players >= this.#fewest) this.#offer();
    if (this.#giveUpAt === Infinity) this.#giveUpAt = meter.steps + this.#backtracking;
    return this.#fewest > maxPlayers;
  }

  #offer(): void {
    const { tickets, rules, meter } = this.ladder;
    const group = this.#group.map((rung) => tickets[rung]!);
    const lineup = arrange(group, rules);
    if (rules.teamCount > 1) meter.steps += STEPS_PER_CHECK * Math.min(group.length ** 2, 1000);
    if (!lineup) return;
    this.#best = { rungs: this.#group.slice(), lineup };
    this.#fewest = this.#players + 1;
  }

  /** Adds a rung to the group, if the group can still become a match with it. The anchor is known to suit it. */
  #join(rung: number): boolean {
    const { ladder } = this;
    const group = this.#group;
    const size = ladder.sizes[rung]!;
    ladder.meter.steps++;
    if (this.#players + size > ladder.rules.queue.maxPlayers || size > ladder.rules.teamSize) return false;
    for (let member = 1; member < group.length; member++) {
      ladder.meter.steps++;
      if (!ladder.suits(group[member]!, rung)) return false;
    }
    group.push(rung);
    if (this.#holdsTogether(rung, size)) {
      this.#players += size;
      return true;
    }
    group.pop();
    return false;
  }

  #holdsTogether(newest: number, size: number): boolean {
    const { tickets, sizes, rules, meter } = this.ladder;
    const group = this.#group;
    if (this.#agrees) {
      meter.steps += 2 * STEPS_PER_CHECK;
      const options = narrowed(this.#options[group.length - 1]!, optionsOf(tickets[newest]!, rules));
      if (!options) return false;
      this.#options[group.length] = options;
    }
    if (this.#rolePlaces.length > 0) {
      meter.steps += STEPS_PER_CHECK * group.length;
      if (
        !rolesFor(
          group.map((rung) => tickets[rung]!),
          this.#rolePlaces,
        )
      )
        return false;
    }
    // Lone players fit wherever there is room, and so does anything that one team could hold.
    if (size === 1 || this.#players + size <= rules.teamSize) return true;
    meter.steps += STEPS_PER_CHECK;
    const parties = group.map((rung) => sizes[rung]!).filter((each) => each > 1);
    return (
      parties.length <= rules.teamCount ||
      canPack(
        parties.sort((a, b) => b - a),
        rules,
      )
    );
  }
}
