import { expect, vi } from "vitest";

/** The answer to a long poll that hears no news: once `ask` has begun to wait for `seconds`, they are let pass. */
export async function waitedOut(clock, seconds, ask) {
  const after = vi.spyOn(clock, "after");
  const answer = ask();
  await vi.waitFor(() => expect(after).toHaveBeenCalledWith(seconds * 1000, expect.any(Function)), 10_000);
  after.mockRestore();
  clock.advance(seconds);
  return answer;
}
