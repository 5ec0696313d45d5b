import { readFileSync } from "node:fs";
import { assertFails, initializeTestEnvironment } from "@firebase/rules-unit-testing";
import {
  collection,
  deleteDoc,
  doc,
  getDoc,
  getDocs,
  onSnapshot,
  query,
  setDoc,
  setLogLevel,
  updateDoc,
  where,
} from "firebase/firestore";
import { expect, onTestFinished, test, vi } from "vitest";
import { documentId } from "../../functions/store/documents.ts";
import { FirestoreStore } from "../../functions/store/firestore-store.ts";
import { formMatch, openSecretGame, SECRET, textOf } from "../rules/secret-game.ts";
import { startGame } from "../support/game.ts";
import { connectFirestore, describeOnFirestore, firestoreHost, newProject } from "../support/stores.ts";

const CLOSED = ["pools", "servers", "heartbeats", "events", "ratings", "settings", "secrets"].map(
  (name) => `muster_${name}`,
);

// The SDK logs every refusal, and these tests ask for them.
setLogLevel("silent");

/** An empty database behind the real rules. */
async function guardedDatabase() {
  const projectId = newProject();
  const [host, port] = firestoreHost.split(":");
  const rules = readFileSync(new URL("../../firestore.rules", import.meta.url), "utf8");
  const environment = await initializeTestEnvironment({ projectId, firestore: { host, port: Number(port), rules } });
  onTestFinished(() => environment.cleanup());
  const server = await connectFirestore(projectId);
  const as = (uid) => (uid ? environment.authenticatedContext(uid) : environment.unauthenticatedContext()).firestore();
  return { server, as };
}

/** A game behind the real rules, in which Muster has matched `first` with bob, and cy is still queued. */
async function guardedGame(first = "ada") {
  const { server, as } = await guardedDatabase();
  const game = await startGame(new FirestoreStore(server));
  await game.queue("duel", first, "bob", "cy");
  await game.tick();
  return { server, as, matchId: (await game.matchOf(first)).match_id };
}

describeOnFirestore("firestore.rules", () => {
  test("a player reads their own document and their match", async () => {
    const { as, matchId } = await guardedGame();
    const ada = as("ada");
    const own = await getDoc(doc(ada, "muster_players/ada"));
    const match = await getDoc(doc(ada, "muster_matches", matchId));
    expect(own.data()).toMatchObject({ status: "playing", match_id: matchId });
    expect(match.data().players).toEqual(["ada", "bob"]);
  });

  test("a player may read their document before it exists, but not learn that another's does not", async () => {
    const dee = (await guardedGame()).as("dee");
    expect((await getDoc(doc(dee, "muster_players/dee"))).exists()).toBe(false);
    await assertFails(getDoc(doc(dee, "muster_players/eve")));
  });

  test("a player whose id is hashed reads their document, and a player named like the hash does not", async () => {
    const { as } = await guardedGame("auth0|7");
    const id = documentId("auth0|7");
    expect((await getDoc(doc(as("auth0|7"), "muster_players", id))).data().player_id).toBe("auth0|7");
    await assertFails(getDoc(doc(as(id), "muster_players", id)));
  });

  test("nobody reads another's document or match", async () => {
    const { as, matchId } = await guardedGame();
    await assertFails(getDoc(doc(as("bob"), "muster_players/ada")));
    for (const stranger of [as("cy"), as(undefined)]) {
      await assertFails(getDoc(doc(stranger, "muster_players/ada")));
      await assertFails(getDoc(doc(stranger, "muster_matches", matchId)));
      await assertFails(getDoc(doc(stranger, "muster_matches/none")));
    }
  });

  test("nobody lists players or matches, even only their own", async () => {
    const ada = (await guardedGame()).as("ada");
    const [players, matches] = [collection(ada, "muster_players"), collection(ada, "muster_matches")];
    const own = [
      query(players, where("player_id", "==", "ada")),
      query(matches, where("players", "array-contains", "ada")),
    ];
    for (const list of [players, matches, ...own]) await assertFails(getDocs(list));
  });

  test("a player cannot create, change or delete even what they can read", async () => {
    const { as, matchId } = await guardedGame();
    const ada = as("ada");
    for (const own of [doc(ada, "muster_players/ada"), doc(ada, "muster_matches", matchId)]) {
      await assertFails(updateDoc(own, { status: "idle" }));
      await assertFails(deleteDoc(own));
    }
    await assertFails(setDoc(doc(as("dee"), "muster_players/dee"), { player_id: "dee" }));
    await assertFails(setDoc(doc(ada, "muster_matches/forged"), { players: ["ada"] }));
  });

  test("every other collection is closed, even a document that names the player", async () => {
    const { as, server } = await guardedGame();
    const ada = as("ada");
    for (const name of CLOSED) {
      await server.doc(`${name}/ada`).set({ player_id: "ada", players: ["ada"] });
      await assertFails(getDoc(doc(ada, name, "ada")));
      await assertFails(getDocs(collection(ada, name)));
      await assertFails(setDoc(doc(ada, name, "ada"), { player_id: "ada" }));
    }
  });

  test("no listener hears a private property, which is stored where not even its player may read", async () => {
    const { as, server } = await guardedDatabase();
    const game = await openSecretGame(new FirestoreStore(server));
    const [bob, heard] = [as("bob"), []];
    const listen = (client, path) => onTestFinished(onSnapshot(doc(client, path), (each) => heard.push(each.data())));
    listen(bob, "muster_players/bob");
    listen(as("ada"), "muster_players/ada");
    const { match_id } = await formMatch(game);
    listen(bob, `muster_matches/${match_id}`);
    await vi.waitFor(() => {
      for (const news of [{ player_id: "ada", match_id }, { player_id: "bob", match_id }, { status: "forming" }])
        expect(heard).toContainEqual(expect.objectContaining(news));
    }, 20_000);
    expect(textOf(heard)).not.toMatch(SECRET);

    expect(textOf((await server.doc("muster_secrets/bob").get()).data())).toMatch(SECRET);
    const listening = new Promise((hear, refuse) => onSnapshot(doc(bob, "muster_secrets/bob"), hear, refuse));
    await assertFails(listening);
  });
});
