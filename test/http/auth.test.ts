import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from "jose";
import { expect, test } from "vitest";
import { startGame } from "../support/game.ts";
import { standIn } from "../support/stand-in.ts";

const DEPLOYED = { auth: { local: false, projectId: "demo-game", emulatedAuth: true } };
const serverKeys = [
  "old-game",
  { key: "new-game\n" },
  { key: "root", role: "admin" },
  { key: undefined, role: "admin" },
  { key: "", role: "admin" },
];
const unsigned = (game, project) =>
  new UnsecuredJWT({ sub: "ada" })
    .setIssuer(`https://securetoken.google.com/${project}`)
    .setAudience(project)
    .setExpirationTime(game.clock.now() / 1000 + 3600)
    .encode();

test("A deployment refuses dev tokens, unsigned tokens, and a key that was never set", async () => {
  const game = await startGame("memory", { serverKeys }, DEPLOYED);
  for (const token of [undefined, " ", "undefined", "dev:ada", "dev-server", "a.b.c", unsigned(game, "demo-game")]) {
    expect((await game.withToken(token).get("/queues")).code).toBe("unauthenticated");
  }
  expect((await game.withToken().get("/health")).status).toBe(200);
});

test("A local run takes the Auth emulator's tokens for its own project, and dev-server only from local pages", async () => {
  const game = await startGame("memory", {}, { auth: { ...DEPLOYED.auth, local: true } });
  expect((await game.withToken(unsigned(game, "demo-game")).state()).player_id).toBe("ada");
  expect((await game.withToken(unsigned(game, "demo-other")).get("/queues")).status).toBe(401);
  const from = async (origin) => (await game.admin.get("/queues", { origin })).status;
  expect([await from("http://localhost:5173"), await from("https://localhost.example.com")]).toEqual([200, 401]);
});

test("Several game keys are live at once, act for a named player, and cannot change queues", async () => {
  const game = await startGame("memory", { serverKeys }, DEPLOYED);
  expect((await game.withToken("old-game").post("/matchmaker", { mode: "duel" })).body.error.message).toContain(
    "player_id",
  );
  await game.withToken("old-game").post("/matchmaker?player_id=ada", { mode: "duel" });
  expect(
    (await game.withToken("new-game").get("/players?id=ada&id=bob")).body.players.map(({ status }) => status),
  ).toEqual(["queued", "idle"]);
  const answers = await Promise.all(["new-game", "root"].map((key) => game.withToken(key).put("/queues/new", {})));
  expect(answers.map(({ status }) => status)).toEqual([403, 200]);
});

test("A player sees and changes only what is theirs", async () => {
  const game = await startGame("memory");
  const { ticket_id } = await game.as("ada").join("duel");
  const attempts = [
    ["GET", `/matchmaker/${ticket_id}`],
    ["GET", `/matchmaker/${ticket_id}?wait=25`],
    ["GET", `/matchmaker/${ticket_id}/explain`],
    ["DELETE", `/matchmaker/${ticket_id}`],
    ["GET", "/players/ada"],
    ["GET", "/players/me?player_id=ada"],
    ["GET", "/players?id=ada"],
    ["DELETE", "/players/ada/ticket"],
    ["POST", "/matchmaker", { mode: "duel", player_id: "ada" }],
    ["POST", "/queues/duel/form"],
    ["DELETE", "/servers/s"],
    ["POST", "/jwks/rotate"],
  ];
  for (const attempt of attempts)
    expect((await game.as("eve").send(...attempt)).code, attempt.join(" ")).toBe("forbidden");
});

test("Another issuer's JWT names a player under that issuer's prefix, if it is sound", async () => {
  const [own, forged] = await Promise.all([generateKeyPair("ES256"), generateKeyPair("ES256")]);
  const jwks = { keys: [await exportJWK(own.publicKey)] };
  const keys = await standIn(({ path }) => (path === "/down" ? [500] : [200, jwks]));
  const issuers = [
    { issuer: "https://id.example.com/", jwksUrl: keys.url, audience: "game" },
    { issuer: "studio", jwksUrl: keys.url, audience: "game", prefix: "" },
    { issuer: "flaky", jwksUrl: `${keys.url}/down`, audience: "game" },
  ];
  const game = await startGame("memory", { issuers }, DEPLOYED);
  async function whoIs(changes, key = own.privateKey) {
    const claims = { iss: "studio", aud: "game", sub: "auth0|7", exp: game.clock.now() / 1000 + 60, ...changes };
    const { body, code } = await game
      .withToken(await new SignJWT(claims).setProtectedHeader({ alg: "ES256" }).sign(key))
      .get("/players/me");
    return code ?? body.player_id;
  }
  expect([await whoIs({}), await whoIs({ iss: "https://id.example.com/" }), await whoIs({ iss: "flaky" })]).toEqual([
    "auth0|7",
    "id.example.com:auth0|7",
    "unavailable",
  ]);
  for (const changes of [{ aud: "other" }, { iss: "unknown" }, { exp: 1 }, { exp: undefined }, { sub: "" }])
    expect(await whoIs(changes)).toBe("unauthenticated");
  expect(await whoIs({}, forged.privateKey)).toBe("unauthenticated");
});
