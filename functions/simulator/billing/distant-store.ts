import { type Clock, sleep } from "../../basics/clock.ts";
import type { Store } from "../../store/store.ts";

/** A store whose every call, and every change that it tells of, takes `ms`. */
export function distantStore(store: Store, clock: Clock, ms: number): Store {
  const later = <Result>(call: () => Promise<Result>): Promise<Result> => sleep(clock, ms).then(call);
  return {
    get: (...args) => later(() => store.get(...args)),
    query: (...args) => later(() => store.query(...args)),
    aggregate: (...args) => later(() => store.aggregate(...args)),
    commit: (...args) => later(() => store.commit(...args)),
    watch(collection, id, onChange, onError) {
      let isStopped = false;
      const stop = store.watch(collection, id, (doc) => clock.after(ms, () => isStopped || onChange(doc)), onError);
      return () => {
        isStopped = true;
        stop();
      };
    },
  };
}
