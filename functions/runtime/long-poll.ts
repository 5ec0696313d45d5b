// Every route that takes `wait` is answered here. A long poll reads once if it has no `wait`. Otherwise it tells its caller
// when to ask again, if that is cheaper and they allow it, or holds the request until there is news.

import type { Awaitable } from "../model/plugins.ts";
import type { Wait } from "../model/requests.ts";
import type { Feed } from "../store/waiting.ts";
import { waitFor } from "../store/waiting.ts";
import type { Context } from "./context.ts";
import type { Polling } from "./pacing.ts";
import { pace } from "./pacing.ts";

/** What one long poll is about. */
export interface Subject<State> {
  /** Reads it afresh, with any overdue deadline applied. Throws if the caller may not see it. */
  read(): Promise<State>;
  /** Whether the caller should be answered now. `first` is the first state that this poll saw. */
  isNews(latest: State, first: State): boolean;
  /** How often to ask again, in place of being held. Undefined if this poll must be held. */
  polling(state: State): Polling | undefined;
  /** Its states as they change. Undefined stands for one that the feed cannot answer for, and that must be read. */
  feed(): Feed<State | undefined>;
  /** Set where the feed may be behind, and the caller gave no version. Only a read can then say what counts as news. */
  readsFirst?: boolean;
  /** The answer, given the feed's last state. By default it is that state. */
  confirm?(seen: State, first: State | undefined): Awaitable<State>;
}

export async function longPoll<State>(ctx: Context, wait: Wait, subject: Subject<State>): Promise<State> {
  if (!wait.wait) return subject.read();
  // A poll that is held spares itself this read, since the feed begins with the present state.
  const first = wait.onPaced || subject.readsFirst ? await subject.read() : undefined;
  if (first !== undefined) {
    if (subject.isNews(first, first)) return first;
    const polling = wait.onPaced && subject.polling(first);
    if (polling && (await pace(ctx, wait, polling))) return first;
  }
  const seen = await waitFor(
    ctx.clock,
    subject.feed(),
    wait,
    (latest, firstInFeed) => latest === undefined || subject.isNews(latest, first ?? firstInFeed ?? latest),
  );
  if (seen === undefined) return subject.read();
  return subject.confirm ? subject.confirm(seen, first) : seen;
}
