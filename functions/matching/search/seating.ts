import { playerCount } from "../candidate.ts";
import type { CountedPool, Goal, Tracker } from "../rule.ts";
import type { Team } from "../team-list.ts";
import type { Meter } from "./budget.ts";
import { type Deal, deal, type Teams } from "./deal.ts";

/**
 * Lets a group grow only while it can still be dealt to teams that each pass their own rules, such as one language for
 * each squad. It keeps one such split, and deals afresh only when a newcomer fits none of that split's teams.
 */
export class Seating implements Tracker {
  teams: Teams;
  readonly #pool: CountedPool;
  readonly #list: readonly Team[];
  readonly #testAt: (goal: Goal) => Deal["fits"];
  readonly #meter: Meter;
  #how!: Deal;

  constructor(pool: CountedPool, teams: readonly Team[], testAt: (goal: Goal) => Deal["fits"], meter: Meter) {
    this.teams = teams.map(() => []);
    this.#pool = pool;
    this.#list = teams;
    this.#testAt = testAt;
    this.#meter = meter;
  }

  start(goal: Goal): void {
    const { room } = goal.shape;
    const layout = { least: room.map(() => 0), most: room };
    this.#how = { teams: this.#list, layout, packs: true, fits: this.#testAt(goal) };
  }

  push(row: number): boolean {
    const ticket = this.#pool.tickets[row]!;
    const { layout, fits } = this.#how;
    for (const [team, tickets] of this.teams.entries()) {
      if (playerCount(tickets) + ticket.size > layout.most[team]!) continue;
      tickets.push(ticket);
      if (fits!(tickets, this.#list[team]!)) return true;
      tickets.pop();
    }
    const afresh = deal([...this.teams.flat(), ticket], this.#how, this.#meter);
    if (afresh) this.teams = afresh;
    return afresh !== undefined;
  }

  pop(row: number): void {
    const ticket = this.#pool.tickets[row]!;
    const team = this.teams.find((tickets) => tickets.includes(ticket))!;
    team.splice(team.indexOf(ticket), 1);
  }
}
