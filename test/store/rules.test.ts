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
import { startLobbyGame } from "../features/lobbies/lobby-game.ts";
import { formMatch, openSecretGame, SECRET, textOf } from "../matching/rules/secret-game.ts";
import { startGame } from "../support/game.ts";
import { connectFirestore, describeOnFirestore, firestoreHost, newProject } from "../support/stores.ts";

const CLOSED = ["pools", "servers", "heartbeats", "events", "ratings", "settings", "secrets", "lobby_parts"].map(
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

/** A public lobby behind the real rules, with a password. Its host is ada, who has sent bob a message; cy is there too. */
async function guardedLobby() {
  const { server, as } = await guardedDatabase();
  const game = await startLobbyGame(new FirestoreStore(server));
  const lobby = await game.create("ada", { public: true, password: "open sesame" });
  for (const name of ["bob", "cy"]) await game.join(name, { code: lobby.code, password: "open sesame" });
  await game.post("ada", lobby, "messages", { to: "bob", data: "for bob alone" });
  return { server, as, game, lobby, path: `muster_lobbies/${lobby.lobby_id}` };
}

const listenTo = (document) => new Promise((hear, refuse) => onTestFinished(onSnapshot(document, hear, refuse)));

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
    await assertFails(listenTo(doc(bob, "muster_secrets/bob")));
  });
});

describeOnFirestore("firestore.rules, on lobbies", () => {
  test("a member reads their lobby, and hears it change", async () => {
    const { as, game, lobby, path } = await guardedLobby();
    const [own, heard] = [doc(as("bob"), path), []];
    expect((await getDoc(own)).data().players).toEqual(["ada", "bob", "cy"]);
    onTestFinished(onSnapshot(own, (each) => heard.push(JSON.parse(each.data().body).properties)));
    await vi.waitFor(() => expect(heard).toEqual([{}]), 20_000);
    await game.change("ada", lobby, { properties: { map: "docks" } });
    await vi.waitFor(() => expect(heard).toEqual([{}, { map: "docks" }]), 20_000);
  });

  test("a stranger, one who left, one who was banned and a signed-out client neither read it nor listen", async () => {
    const { as, game, lobby, path } = await guardedLobby();
    await game.remove("bob", lobby);
    await game.remove("ada", lobby, "cy?ban=true");
    await game.create("dee");
    for (const outsider of ["bob", "cy", "dee", undefined].map(as)) {
      await assertFails(getDoc(doc(outsider, path)));
      await assertFails(listenTo(doc(outsider, path)));
      await assertFails(getDoc(doc(outsider, "muster_lobbies/none")));
    }
  });

  test("a member's listener is cut off when they are removed, and does not hear that change", async () => {
    const { as, game, lobby, path } = await guardedLobby();
    const heard = [];
    const cutOff = new Promise((resolve) =>
      onTestFinished(onSnapshot(doc(as("bob"), path), (each) => heard.push(each.data().players), resolve)),
    );
    await vi.waitFor(() => expect(heard).toHaveLength(1), 20_000);
    await game.remove("ada", lobby, "bob");
    expect((await cutOff).code).toBe("permission-denied");
    expect(heard).toEqual([["ada", "bob", "cy"]]);
  });

  test("not even its host lists lobbies, or creates, changes or deletes one", async () => {
    const { as, path } = await guardedLobby();
    const ada = as("ada");
    const lobbies = collection(ada, "muster_lobbies");
    await assertFails(getDocs(lobbies));
    await assertFails(getDocs(query(lobbies, where("players", "array-contains", "ada"))));
    await assertFails(updateDoc(doc(ada, path), { players: ["ada", "eve"] }));
    await assertFails(deleteDoc(doc(ada, path)));
    await assertFails(setDoc(doc(ada, "muster_lobbies/forged"), { players: ["ada"] }));
  });

  test("the password's hash, messages and seats are stored only where no member reads or writes", async () => {
    const { as, server, lobby, path } = await guardedLobby();
    const parts = (await server.collection("muster_lobby_parts").get()).docs;
    const { password: hash } = parts.find(({ id }) => id === `code_${lobby.code}`).data();
    const stored = JSON.stringify(parts.map((part) => part.data()));
    const cy = as("cy");
    const readable = await Promise.all([path, "muster_players/cy"].map((each) => getDoc(doc(cy, each))));
    for (const secret of [...hash.split(" "), "for bob alone"]) {
      expect(stored).toContain(secret);
      expect(JSON.stringify(readable.map((each) => each.data()))).not.toContain(secret);
    }

    for (const client of [as("ada"), as("bob"), cy, as(undefined)]) {
      await assertFails(getDocs(collection(client, "muster_lobby_parts")));
      for (const { ref } of parts) await assertFails(getDoc(doc(client, ref.path)));
    }
    for (const { ref } of parts) {
      await assertFails(listenTo(doc(cy, ref.path)));
      await assertFails(updateDoc(doc(cy, ref.path), { password: null }));
      await assertFails(deleteDoc(doc(cy, ref.path)));
    }
  });
});
