import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { copyOfCheckout, runIn } from "../package/checkout.ts";
import { ARENA, playTogether } from "../package/play.ts";
import { caller } from "../support/api.ts";
import { runMuster, startNode } from "../support/processes.ts";
import { connectFirestore, describeOnFirestore } from "../support/stores.ts";
import { putTimelyQueues, timelyEndings } from "./timely.ts";

function processes() {
  const lines = execFileSync("ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8" }).trim().split("\n");
  return lines.map((line) => line.trim().split(/\s+/).map(Number));
}

const descendantsOf = (parent, all = processes()) =>
  all.filter(([, ppid]) => ppid === parent).flatMap(([pid]) => [pid, ...descendantsOf(pid, all)]);

async function signUp(authHost) {
  const response = await fetch(`http://${authHost}/identitytoolkit.googleapis.com/v1/accounts:signUp?key=any`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: "{}",
  });
  return response.json();
}

describeOnFirestore("npm run emulator", () => {
  test("matches signed-in players through Functions, Tasks and Firestore, and Ctrl-C leaves nothing running", async () => {
    const checkout = copyOfCheckout();
    writeFileSync(join(checkout, ".secret.local"), "MUSTER_GAME_KEY=a-local-secret\n");
    await runIn(checkout, "npm", "run", "build");
    const emulator = startNode(["emulator/main.ts"], { cwd: checkout });
    const [, api, auth, firestoreHost] = await emulator.said(
      /serving (\S+\/api\/v1) .*Auth: +(\S+).*Firestore: (\S+)\n/s,
    );
    const firestore = await connectFirestore("demo-muster", firestoreHost);
    await putTimelyQueues(api);

    for (const request of [ARENA, { mode: "duel" }]) {
      const users = [await signUp(auth), await signUp(auth)];
      const players = users.map(({ idToken }) => caller(api, idToken));
      const matchId = await playTogether(players, request);
      const stored = await firestore.doc(`muster_matches/${matchId}`).get();
      expect(stored.data().players).toEqual(users.map(({ localId }) => localId));
    }
    expect((await caller(api, "a-local-secret").get("/queues")).status).toBe(200);
    expect(emulator.output.stdout).toContain(`curl ${api}/matchmaker -H 'Authorization: Bearer dev:ada'`);
    const endings = await timelyEndings(api, firestore);
    expect(
      Object.values(endings)
        .map(({ status }) => status)
        .join(),
    ).toBe("matched,matched,matched,cancelled,expired");
    expect(Object.values(endings).filter(({ lateMs }) => lateMs < 0)).toEqual([]);
    const checked = await runMuster(["check", "--url", api, "--key", "dev-server"]);
    expect([checked.status, checked.stdout.match(/^ok/gm).length], checked.stdout).toEqual([0, 7]);
    // Requests and tasks did all that, and not the schedule; and nothing called beyond this machine.
    expect(emulator.output.stdout).not.toMatch(
      /No task picked up|Could not (wake|set)|External network|Google API requested/,
    );

    await firestore.terminate();
    const started = descendantsOf(emulator.child.pid);
    expect(started.length).toBeGreaterThan(3);
    emulator.child.kill("SIGINT");
    expect((await emulator.finished()).status).toBe(0);
    expect(processes().filter(([pid]) => started.includes(pid))).toEqual([]);
  }, 240_000);
});
