import { expect, test } from "vitest";
import { membersOf, startLobbyGame } from "../features/lobbies/lobby-game.ts";
import { describeInBrowser } from "../support/browser.ts";
import { openConsole } from "../support/console.ts";

const HTML = `<img src=x onerror="alert(1)">&amp;/#?`;

async function openLobbies(game, hash = "#lobbies", options = {}) {
  const opened = await openConsole(`${game.origin}/console${hash}`, options);
  const list = opened.panel("Lobbies");
  return { ...opened, list, shown: () => opened.details.textContent() };
}

describeInBrowser("the console's lobbies", () => {
  test("are listed, private ones too, and one is followed through its ticket to its match", async () => {
    const game = await startLobbyGame("memory");
    const { page, list, details, shown, eventually } = await openLobbies(game);
    await eventually(() => list.textContent()).toContain("There are no lobbies.");
    const lobby = await game.gather(["ada", "bob"], { mode: "coop", properties: { name: "Night owls" } });
    const other = await game.create("cy", { public: true, password: "open sesame", max_players: 8 });
    await game.change("cy", other, { locked: true });
    await eventually(() => list.locator("tbody tr").allTextContents()).toEqual([
      `${lobby.code}Night owlscoopprivateidle2 of 4`,
      `${other.code}–public, locked, passwordidle1 of 8`,
    ]);

    await game.changeOwn("bob", lobby, { ready: true, properties: { hero: "monk" } });
    await list.getByRole("link", { name: lobby.code }).click();
    await eventually(shown).toContain(`Lobby ${lobby.code}idle`);
    expect(await details.locator("tbody tr").allTextContents()).toEqual(["ada noRemove…", "bob hero: monkyesRemove…"]);
    expect(await shown()).toContain("ModecoopHostadaMembers2 of 4AccessprivatePropertiesname: Night owls");

    const { ticket_id } = (await game.as("ada").post("/matchmaker", { mode: "duel", lobby_id: lobby.lobby_id })).body;
    await eventually(shown).toContain(`Lobby ${lobby.code}queued`);
    await details.getByRole("link", { name: ticket_id }).click();
    await eventually(shown).toContain("Ticket in duel");
    await page.goBack();
    await game.tick();
    await eventually(shown).toContain(`Lobby ${lobby.code}playing`);
    await details.getByRole("link", { name: (await game.matchOf("ada")).match_id }).click();
    await eventually(shown).toContain("Match in duel");
  });

  test("are found by a code as a player would type it, by id, and on a member's page", async () => {
    const game = await startLobbyGame("memory");
    const { code, lobby_id } = await game.gather(["ada", "bob"]);
    const { lookUp, shown, eventually } = await openLobbies(game);
    for (const [kind, id, text] of [
      ["lobby", ` ${code.slice(0, 3)}-${code.slice(3).toLowerCase()}`, `Lobby ${code}idle`],
      ["lobby", "a/b", "There is no record of the lobby “a/b”. A record is removed when its last member goes."],
      ["lobby", `${lobby_id} `, `Lobby ${code}idle`],
      ["player", "bob", `StatusidleNo ticket and no match.Lobby ${code}idle`],
    ]) {
      await lookUp(kind, id);
      await eventually(shown).toContain(text);
    }
  });

  test("lose a member who is removed or banned, and close with the last", async () => {
    const game = await startLobbyGame("memory");
    const lobby = await game.gather(["ada", "bob", "cy"]);
    const { code, lobby_id } = lobby;
    await game.as("ada").post("/matchmaker", { mode: "trios", lobby_id });
    const { page, list, press, follow, shown, focused, eventually } = await openLobbies(game, `#lobby=${lobby_id}`);
    const dialog = () => page.getByRole("dialog").textContent();

    await press("Remove ada");
    expect(await dialog()).toContain(`${code}. Another member becomes host. Its ticket leaves the queue.`);
    await press("Remove member");
    await eventually(shown).toContain("HostbobMembers2 of 4");
    await eventually(focused).toBe("Lobby");
    expect(await game.statusOf("bob")).toBe("idle");
    expect(membersOf((await game.join("ada", { code })).body)).toEqual(["bob", "cy", "ada"]);
    await game.remove("ada", lobby);

    await press("Remove cy");
    await page.getByLabel("Ban them").check();
    await press("Remove member");
    await eventually(shown).toContain("Members1 of 4");
    expect((await game.join("cy", { code })).code).toBe("banned");

    await press("Remove bob");
    expect(await dialog()).toContain("Nobody else is in it, so it closes.");
    await press("Remove member");
    await eventually(shown).toContain("There is no record of the lobby");
    await follow("Lobbies");
    await eventually(() => list.textContent()).toContain("There are no lobbies.");
  });

  test("show HTML in a name, properties, an address and members' ids as text, within a phone's width", async () => {
    const game = await startLobbyGame("memory");
    const [playerId, name] = ["player", "\u202ename"].map((each) => `${each}${"w".repeat(70)}${HTML}`);
    const properties = { name, [HTML]: `<b>${HTML}` };
    const { code } = await game.muster.createLobby({ playerId, properties, address: `javascript:${HTML}` });
    await game.join("bob", { code, member_properties: { [`<i>${HTML}`]: [`<script>alert(1)</script>`] } });
    const phone = { viewport: { width: 340, height: 700 }, isMobile: true, hasTouch: true };
    const { page, list, details, press, shown, eventually } = await openLobbies(game, "#lobbies", phone);
    async function expectTexts(place, ...texts) {
      for (const text of texts) await eventually(() => place.textContent()).toContain(text);
      expect(await page.locator("main, dialog").locator("img, i, script, b:has(*), a:not([href^='#'])").count()).toBe(
        0,
      );
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
    }

    await expectTexts(list, name);
    await list.getByRole("link", { name: code }).tap();
    const members = [`Host${playerId}`, `<i>${HTML}: ["<script>alert(1)</script>"]`];
    await expectTexts(details, `name: ${name}`, `${HTML}: <b>${HTML}`, `Addressjavascript:${HTML}`, ...members);
    await details.getByRole("link", { name: playerId }).first().tap();
    await expectTexts(details, `Player ${playerId}`, `name: ${name}`);
    await press(`Remove ${playerId}`);
    await expectTexts(page.getByRole("dialog"), `${playerId} will leave the lobby ${code}`);
    await press("Remove member");
    await eventually(shown).not.toContain(`Lobby ${code}`);
    expect(membersOf(await game.lobbyOf("bob"))).toEqual(["bob"]);
  });
});
