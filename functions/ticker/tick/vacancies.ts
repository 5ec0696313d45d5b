import { canGrow, type Vacancy } from "../../features/matches/backfill.ts";
import { matchDocument, matchOf } from "../../features/matches/match-document.ts";
import { fitsQueue, runningMatch } from "../../features/matches/seated.ts";
import type { Rulebook } from "../../matching/rulebook.ts";
import type { Context } from "../../runtime/context.ts";
import type { Doc } from "../../store/store.ts";

/** Matches read in one tick. With more than this asking for backfill, ticks take turns through them. */
const PAGE = 100;

/** The running matches of a pool that want players. Each one's queries are read again only when it changes. */
export class Vacancies {
  readonly #ctx: Context;
  readonly #pool: string;
  #known = new Map<string, Vacancy>();
  #after: Doc | undefined;

  constructor(ctx: Context, pool: string) {
    this.#ctx = ctx;
    this.#pool = pool;
  }

  /** Whether the last read left some for the next. */
  get hasMore(): boolean {
    return this.#after !== undefined;
  }

  async read(rulebook: Rulebook): Promise<Vacancy[]> {
    const docs = await matchDocument.query(this.#ctx, {
      where: [["backfill", "==", this.#pool]],
      after: this.#after,
      limit: PAGE,
    });
    const whole = this.#after === undefined && docs.length < PAGE;
    this.#after = docs.length === PAGE ? docs.at(-1) : undefined;
    const read = docs.filter(canGrow).map(async (doc): Promise<Vacancy[]> => {
      const known = this.#known.get(doc.id);
      if (known?.doc.revision === doc.revision && known.rulebook === rulebook) return [known];
      const match = matchOf(doc);
      const running = fitsQueue(match, rulebook) ? await runningMatch(this.#ctx, match, rulebook) : undefined;
      return running ? [{ doc, rulebook, running }] : [];
    });
    const vacancies = (await Promise.all(read)).flat();
    if (whole || this.#known.size > 20 * PAGE) this.#known = new Map();
    for (const vacancy of vacancies) this.#known.set(vacancy.doc.id, vacancy);
    return vacancies;
  }
}
