import { EventEmitter, once } from "node:events";
import { onTestFinished } from "vitest";

/** A search in the background. `sees` waits for its latest update to pass a test, and `error` is its rejection. */
export function search(client, options, method = "findMatch") {
  const [updates, news, stop] = [[], new EventEmitter(), new AbortController()];
  const onUpdate = (update) => {
    updates.push(update);
    news.emit("update");
  };
  const match = client[method]({ mode: "duel", signal: stop.signal, onUpdate, ...options });
  const error = match.then(
    () => undefined,
    (thrown) => thrown,
  );
  onTestFinished(async () => {
    stop.abort();
    await error;
  });
  async function sees(test = () => true) {
    while (updates.length === 0 || !test(updates.at(-1))) await once(news, "update");
    return updates.at(-1);
  }
  return { match, error, updates, sees, abort: () => stop.abort() };
}

/** A search whose ticket is in line. */
export async function queued(...args) {
  const searching = search(...args);
  return { ...searching, ticket: (await searching.sees()).ticket };
}
