import type { Candidate } from "../candidate.ts";
import { type Ladder, NOBODY } from "../index/sorted-pool.ts";
import { narrowed, needsAgreement, type Options, optionsOf } from "../rules/shared-choice.ts";
import { arrange, canPack, type Lineup, rolesFor } from "./deal.ts";
import { Group, type Meter } from "./group.ts";

export interface Found {
  rungs: number[];
  lineup: Lineup;
}

/** What the costlier tests count for, against one look at a rung. */
const STEPS = { member: 8, check: 30 };
const MOST_STEPS = 2e6;
const MOST_PATIENCE = 2000;
const NO_RUNGS: number[] = [];

/** Grows a group around a ticket, nearest in skill or else oldest first, and backs out of dead ends for a while. */
export class Search {
  readonly ladder: Ladder;
  readonly meter: Meter;
  readonly #group: Group;
  readonly #rolePlaces: number[];
  readonly #agrees: boolean;
  readonly #options: Options[] = [[]];
  readonly #ownOptions: Options[] = [];
  /** Steps allowed after the first dead end: enough to try everything in a small pool, and little in a large one. */
  readonly #backtracking: number;
  /** Where candidates come from, when it is not the ladder. Positions are then indexes into it. */
  #list: number[] | undefined;
  #fewest = 0;
  #until = 0;
  #backtracks = false;
  /** The group at the first dead end, if it was nearly a match. */
  #nearMiss: number[] = NO_RUNGS;
  /** Steps left, on this ladder and tick, for searching again without one member of a near miss. */
  #secondThoughts: number;
  #best: Found | undefined;

  constructor(ladder: Ladder, meter: Meter) {
    const { rules, tickets } = ladder;
    this.ladder = ladder;
    this.meter = meter;
    this.#group = new Group(ladder, meter);
    this.#rolePlaces = rules.rolePlaces.map((places) => places * rules.teamCount);
    this.#agrees = needsAgreement(rules);
    const { maxPlayers } = rules.queue;
    this.#secondThoughts = 2000 + 40 * maxPlayers ** 2;
    this.#backtracking = 20 * maxPlayers + Math.floor(Math.min(1e6 / maxPlayers ** 2, 1e7 / tickets.length ** 2));
  }

  /** The largest match of at least `fewest` players that holds the anchor. A brief search looks only just beyond it. */
  around(anchor: number, fewest: number, brief: boolean): Found | undefined {
    const { ladder, meter } = this;
    const { bySkill, queue } = ladder.rules;
    if (brief) return this.#from(anchor, fewest, (2 * STEPS.member + STEPS.check) * queue.maxPlayers, true);
    let found = this.#from(anchor, fewest, MOST_STEPS, false);
    if (found || meter.steps <= this.#until) return found;

    // It gave up before trying everything, and one early pick, such as a lone player among duos, may be to blame.
    const suspects = this.#nearMiss;
    // On a ladder by age those are the older tickets, which have all had their own turn.
    if (!bySkill && anchor !== ladder.lowest) found = this.#from(anchor, fewest, MOST_STEPS, true);
    for (let index = 1; !found && index < suspects.length && this.#secondThoughts > 0; index++) {
      const before = meter.steps;
      ladder.take(suspects[index]!);
      found = this.#from(anchor, fewest, MOST_STEPS, false);
      ladder.putBack(suspects[index]!);
      this.#secondThoughts -= meter.steps - before;
    }
    return found;
  }

  /** With `onward`, a ladder by age is walked from the anchor, and not from its oldest ticket. */
  #from(anchor: number, fewest: number, steps: number, onward: boolean): Found | undefined {
    const { ladder } = this;
    const { bySkill } = ladder.rules;
    this.#start(undefined, fewest, steps);
    if (this.#join(anchor))
      this.#grow(bySkill ? ladder.below[anchor]! : NOBODY, bySkill || onward ? ladder.above[anchor]! : ladder.lowest);
    return this.#best;
  }

  /** A full match that holds all of `required` and some of `optional`. */
  among(required: number[], optional: number[]): Found | undefined {
    this.#start(optional, this.ladder.rules.queue.maxPlayers, MOST_STEPS);
    if (required.every((rung) => this.#group.admits(rung) && this.#join(rung))) this.#grow(NOBODY, 0);
    return this.#best;
  }

  /** Whether the tickets on two rungs accept each other. */
  suits(a: number, b: number): boolean {
    const group = this.#group;
    if (group.size !== 1 || group.rungs[0] !== a) {
      group.clear();
      group.push(a);
    }
    this.meter.steps += 2;
    return group.admits(b);
  }

  #start(list: number[] | undefined, fewest: number, steps: number): void {
    this.#group.clear();
    this.#list = list;
    this.#fewest = fewest;
    this.#until = this.meter.steps + steps;
    this.#backtracks = false;
    this.#nearMiss = NO_RUNGS;
    this.#best = undefined;
  }

  /** The first position from `from` on that the group admits. */
  #seek(from: number, up: boolean): number {
    const list = this.#list;
    if (from === NOBODY) return NOBODY;
    if (!list) return this.#group.seek(from, up, this.#until);
    for (let index = from; index < list.length && ++this.meter.steps <= this.#until; index++) {
      if (this.#group.admits(list[index]!)) return index;
    }
    return NOBODY;
  }

  /** Tries each candidate from these two positions outward. Returns true once it has a full match. */
  #grow(fromBelow: number, fromAbove: number): boolean {
    const { ladder, meter } = this;
    const group = this.#group;
    const { maxPlayers } = ladder.rules.queue;
    if (group.players < maxPlayers) {
      const skill = ladder.skillAt(group.rungs[0]!);
      let above = this.#seek(fromAbove, true);
      let below = this.#seek(fromBelow, false);
      while ((below !== NOBODY || above !== NOBODY) && meter.steps <= this.#until) {
        const down =
          above === NOBODY || (below !== NOBODY && skill - ladder.skillAt(below) <= ladder.skillAt(above) - skill);
        const rung = down ? below : this.#list ? this.#list[above]! : above;
        if (down) below = ladder.below[below]!;
        else above = this.#list ? above + 1 : ladder.above[above]!;
        if (this.#join(rung)) {
          if (this.#grow(below, above)) return true;
          group.pop();
        }
        if (down) below = this.#seek(below, false);
        else above = this.#seek(above, true);
      }
    }
    if (group.players >= this.#fewest) this.#offer();
    if (!this.#backtracks) {
      this.#until = Math.min(this.#until, meter.steps + this.#backtracking + this.#patience());
      if (!this.#best && group.players >= 0.75 * this.#fewest) this.#nearMiss = group.rungs.slice(0, group.size);
    }
    this.#backtracks = true;
    return this.#fewest > maxPlayers;
  }

  /** More backtracking for each tick that the anchor has waited. */
  #patience(): number {
    return Math.min(MOST_PATIENCE, 50 * this.ladder.tickets[this.#group.rungs[0]!]!.level);
  }

  #members(): Candidate[] {
    const { rungs, size } = this.#group;
    const members: Candidate[] = new Array(size);
    for (let member = 0; member < size; member++) members[member] = this.ladder.tickets[rungs[member]!]!;
    return members;
  }

  #offer(): void {
    const { rules } = this.ladder;
    const { rungs, size, players } = this.#group;
    const lineup = arrange(this.#members(), rules);
    if (rules.teamCount > 1) this.meter.steps += STEPS.check * Math.min(size * size, 1000);
    if (!lineup) return;
    this.#best = { rungs: rungs.slice(0, size), lineup };
    this.#fewest = players + 1;
  }

  /** Adds a rung that the group admits, if the rules about whole matches still let it become one. */
  #join(rung: number): boolean {
    const { rules, columns } = this.ladder;
    const group = this.#group;
    const size = columns.sizes[rung]!;
    this.meter.steps += STEPS.member;
    if (size > rules.teamSize || (this.#agrees && !this.#agreesWith(rung))) return false;
    group.push(rung);
    // Lone players fit wherever there is room, and so does anything that one team could hold.
    const packs = size === 1 || group.players <= rules.teamSize || this.#packs();
    if (packs && (this.#rolePlaces.length === 0 || this.#fillsRoles())) return true;
    group.pop();
    return false;
  }

  #agreesWith(rung: number): boolean {
    const level = this.#group.size;
    this.meter.steps += STEPS.check;
    this.#ownOptions[rung] ??= optionsOf(this.ladder.tickets[rung]!, this.ladder.rules);
    for (const values of this.#ownOptions[rung]) this.meter.steps += 4 * (values?.length ?? 0);
    const options = narrowed(this.#options[level]!, this.#ownOptions[rung]);
    if (options) this.#options[level + 1] = options;
    return options !== undefined;
  }

  #fillsRoles(): boolean {
    this.meter.steps += STEPS.check * this.#group.size;
    return rolesFor(this.#members(), this.#rolePlaces) !== undefined;
  }

  #packs(): boolean {
    const { rules, columns } = this.ladder;
    const { rungs, size } = this.#group;
    const parties: number[] = [];
    for (let member = 0; member < size; member++)
      if (columns.sizes[rungs[member]!]! > 1) parties.push(columns.sizes[rungs[member]!]!);
    this.meter.steps += size;
    if (parties.length <= rules.teamCount) return true;
    this.meter.steps += STEPS.check + parties.length * rules.teamCount;
    return canPack(
      parties.sort((a, b) => b - a),
      rules,
    );
  }
}
