/** A Vitest reporter that fails a run in which any test was skipped. */
export const noSkips = {
  onTestRunEnd(modules) {
    for (const test of modules.flatMap(({ children }) => [...children.allTests("skipped")])) {
      console.error(`CI allows no skipped test: ${test.fullName}`);
      process.exitCode = 1;
    }
  },
};
