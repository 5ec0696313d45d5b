// Every member of a large group is sent the whole of it on each change, so lesser changes are gathered up.
import { LARGE_MATCH } from "../model/limits.ts";
import type { Feed } from "../store/waiting.ts";
import type { Core } from "./core.ts";

const REST_MS_PER_PLAYER = 10;

/** How far apart a group's lesser changes are told: 2 s for 200. */
export const restMsFor = (players: number): number => (players >= LARGE_MATCH ? players * REST_MS_PER_PLAYER : 0);

export function paced<T>(
  core: Core,
  feed: Feed<T>,
  restMsAfter: (told: T) => number,
  isLesserChange: (told: T, latest: T) => boolean,
): Feed<T> {
  return (onValue, onError) => {
    let latest: T;
    let told: T;
    let isResting = false;
    let isStopped = false;
    function tell(): void {
      told = latest;
      onValue(latest);
      if (isResting || restMsAfter(told) === 0) return;
      isResting = true;
      void core.pause(restMsAfter(told)).then(() => {
        isResting = false;
        if (!isStopped && latest !== told) tell();
      });
    }
    const stop = feed((value) => {
      latest = value;
      if (!isResting || !isLesserChange(told, latest)) tell();
    }, onError);
    return () => {
      isStopped = true;
      stop();
    };
  };
}
