import { expect, test } from "vitest";
import { MusterError } from "../../functions/basics/errors.ts";
import { deployment } from "../support/deployment.ts";
import { DUEL } from "../support/game.ts";
import { intercepted } from "../support/intercepted.ts";
import { SECRET } from "../support/stand-in.ts";

test.each([
  ["deliver", { webhooks: [{ url: "http://127.0.0.1:9/", secret: SECRET }] }],
  ["work", { queues: [{ ...DUEL, readyCheckSeconds: 5 }] }],
])("A task to %s fails if its commit does, so that Cloud Tasks sends it again", async (job, config) => {
  const game = deployment({ queues: [DUEL], ...config }, { delaysOf: () => [] });
  for (const name of ["ada", "bob"]) await game.join(name, "duel");
  game.clock.advance(6);
  const failing = intercepted(game.store, (method, _, proceed) =>
    method === "commit" ? Promise.reject(new MusterError("unavailable", "Injected.")) : proceed(),
  );
  const task = game.tasks.find((each) => each.job === job);
  await expect(game.instance(failing).background.runTask(task, Infinity)).rejects.toMatchObject({
    code: "unavailable",
  });
});
