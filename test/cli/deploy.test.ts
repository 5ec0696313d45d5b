import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { DUEL } from "../support/game.ts";
import { ROOT, runMuster, scratchFolder } from "../support/processes.ts";
import { standIn } from "../support/stand-in.ts";

const OURS = readFileSync(join(ROOT, "firestore.rules"), "utf8");
const withBlock = (block) => OURS.replace(/documents \{\n/, `$&    ${block}\n`);
const POSTS = "match /posts/{id} { allow read: if true; }";
const EVERYTHING = "match /{document=**} { allow read, write: if request.auth != null; }";

/** A project whose Firebase CLI is the real one, but for its command, and reads its rules from a stand-in. */
async function project({ local = OURS, live, answers = 200 }) {
  const folder = scratchFolder();
  const write = (name, contents) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  };
  write("firebase.json", JSON.stringify({ firestore: { rules: "firestore.rules" } }));
  write("firestore.rules", local);
  write("muster/muster.config.json", JSON.stringify({ queues: [DUEL] }));
  write("node_modules/firebase-tools/lib/bin/firebase.js", 'console.log("firebase", ...process.argv.slice(2));');
  for (const name of ["command", "requireAuth", "gcp/rules"]) {
    const real = JSON.stringify(join(ROOT, "node_modules/firebase-tools/lib", name));
    write(`node_modules/firebase-tools/lib/${name}.js`, `module.exports = require(${real});`);
  }
  const release = { name: "projects/demo-game/releases/cloud.firestore", rulesetName: "projects/demo-game/rulesets/r" };
  const google = await standIn(({ path }) => {
    if (path.includes("oauth2")) return [200, { access_token: "made-up", expires_in: 3600 }];
    if (path.includes("/rulesets/")) return [200, { source: { files: [{ content: live }] } }];
    return [
      answers,
      answers === 200 ? { releases: live ? [{ ...release, createTime: "2027" }] : [] } : { error: { message: "No." } },
    ];
  });
  const env = {
    FIREBASE_TOKEN: "made-up",
    FIREBASE_TOKEN_URL: google.url,
    FIREBASE_RULES_URL: google.url,
    XDG_CONFIG_HOME: join(folder, "config"),
  };
  const run = (...args) => runMuster(args, { cwd: join(folder, "muster"), env });
  return { run, deploy: (...args) => run("deploy", "--project", "demo-game", ...args) };
}

const deployed = ({ stdout }) => /^firebase (.*)/m.exec(stdout)?.[1];

test("A deploy's check fails on a rule that covers Muster's collections, and names it", async () => {
  const { run, deploy } = await project({ local: withBlock(EVERYTHING) });
  const { status, stdout } = await run("check");
  expect(status).toBe(1);
  expect(stdout).toMatch(/^error +firestore.rules, line 5: "allow read, write: .*" in "match \/\{document=\*\*\}"/m);
  const refused = await deploy("--rules", "replace");
  expect([refused.status, deployed(refused)]).toEqual([1, undefined]);
});

test("A deploy replaces no rule of the project's without the user's say", async () => {
  const { deploy } = await project({ live: withBlock(POSTS) });
  const refused = await deploy();
  expect([refused.status, deployed(refused)]).toEqual([1, undefined]);
  expect(refused.stdout).toContain('"allow read: if true" in "match /posts/{id}"');
  expect(deployed(await deploy("--rules=keep"))).toBe(
    "deploy --only functions:muster,firestore:(default):indexes --project demo-game",
  );
  expect(deployed(await deploy("--rules", "replace", "--debug"))).toBe(
    "deploy --only functions:muster,firestore:(default) --project demo-game --debug",
  );
});

test.for([
  ["has no rules", undefined],
  ["denies everything", "service cloud.firestore { match /{all=**} { allow read, write: if false; } }"],
  ["has only rules that the file has too", withBlock("match /posts/{post} {\n allow read:if true\n }")],
])("A deploy does not ask where the project %s", async ([, live]) => {
  const { deploy } = await project({ local: withBlock(POSTS), live });
  expect(deployed(await deploy())).toBe("deploy --only functions:muster,firestore:(default) --project demo-game");
});

test("A deploy stops if the rules that would stay expose Muster, or cannot be read", async () => {
  const exposed = await (await project({ live: withBlock(EVERYTHING) })).deploy("--rules", "keep");
  expect([exposed.status, deployed(exposed), exposed.stderr]).toEqual([
    1,
    undefined,
    expect.stringContaining("covers"),
  ]);
  const unread = await (await project({ answers: 403 })).deploy();
  expect([unread.status, deployed(unread), unread.stderr]).toEqual([
    1,
    undefined,
    expect.stringContaining("Could not"),
  ]);
});

test("A deploy asks before it changes a function that the project's rules call", async () => {
  const calling = (body) => withBlock(`function ok() { ${body} } match /posts/{id} { allow write: if ok(); }`);
  const { deploy } = await project({
    live: calling("return request.auth.token.admin;"),
    local: calling("return true;"),
  });
  const refused = await deploy();
  expect([deployed(refused), refused.stdout]).toEqual([undefined, expect.stringContaining("request.auth.token.admin")]);
});
