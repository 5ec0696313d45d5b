import { numberOf } from "../basics/json.ts";
import { Forecast } from "../matching/adaptive/forecast.ts";
import { detoursOf } from "../matching/adaptive/profile.ts";
import { inSeconds, partyProperties, type TicketRecord, waitBeforeReturn } from "../model/ticket.ts";
import { recentWaits, type Summary, waitPercentile } from "./pool-summary.ts";

/** How long tickets will wait in all, in seconds, going by one summary of their pool. Null where there is no telling. */
export class WaitEstimates {
  readonly #median: number | null;
  readonly #forecast: Forecast | undefined;
  readonly #through: number;

  constructor(summary: Summary, readAt: number) {
    const { outlook, population } = summary;
    this.#median = waitPercentile(recentWaits(summary, readAt), 0.5);
    this.#forecast = outlook && population && new Forecast(outlook, population);
    this.#through = summary.through;
  }

  /** For a party that would join now. */
  ofNewcomer(skill: number | undefined, size: number, now: number): number | null {
    const left = this.#forecast?.secondsLeft(
      { skill: skill ?? this.#forecast.defaultSkill, size, detours: [] },
      { waited: 0, beforeReturn: 0 },
      now,
      false,
    );
    return left === undefined ? this.#median : inSeconds(left * 1000);
  }

  of(ticket: TicketRecord, now: number): number | null {
    if (!this.#forecast) return this.#median;
    const { members, properties = partyProperties(members), latencies, status } = ticket;
    const skill = numberOf(properties.skill);
    const profile = {
      skill: Number.isNaN(skill) ? this.#forecast.defaultSkill : skill,
      size: members.length,
      detours: detoursOf(members.map((member) => member.latencies ?? latencies)),
    };
    const waitedMs = status === "inviting" ? 0 : Math.max(0, now - ticket.queuedAt);
    const left = this.#forecast.secondsLeft(
      profile,
      { waited: waitedMs / 1000, beforeReturn: waitBeforeReturn(ticket, this.#forecast.timeoutSeconds) / 1000 },
      now,
      status !== "inviting" && ticket.order <= this.#through,
    );
    return left === undefined ? this.#median : inSeconds(waitedMs + left * 1000);
  }
}
