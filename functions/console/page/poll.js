/**
 * Runs `task` now, and then `ms` after each run ends, while the tab is visible. `task` returns a function that shows
 * its result, which is dropped if a later run has begun. `report` gets each run's error message, or "".
 * @returns {() => Promise<void>} Runs it again at once.
 */
export function poll(ms, task, report) {
  let timer;
  let runs = 0;
  async function run() {
    clearTimeout(timer);
    if (document.hidden) return;
    const mine = ++runs;
    try {
      const show = await task();
      if (mine !== runs) return;
      show();
      report("");
    } catch (error) {
      if (mine !== runs) return;
      report(error.message);
    }
    timer = setTimeout(run, ms);
  }
  document.addEventListener("visibilitychange", run);
  run();
  return run;
}
