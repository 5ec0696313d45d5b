import { expect, test } from "vitest";
import { describeInBrowser } from "../support/browser.ts";
import { ADMIN_KEY, GAME_KEY, openConsole, serverKeys } from "../support/console.ts";
import { DUEL, startGame } from "../support/game.ts";
import { behindPrefix } from "./prefix.ts";

const HTML = `<img src=x onerror="alert(1)">&amp;/#?`;

describeInBrowser("the console", () => {
  test("in a deployment takes only an admin key, keeps it for the tab alone, and has no bots", async () => {
    const game = await startGame("memory", { serverKeys }, { auth: { local: false } });
    const base = await behindPrefix(game.origin, "/demo-game/us-central1/api");
    const { page, requests, signIn, press, queue, eventually } = await openConsole(`${base}/console`);
    const alert = () => page.getByRole("alert").allTextContents().then(String);
    for (const [key, message] of [
      [GAME_KEY, "The console needs an admin key"],
      ["dev-server", "only on a local run"],
      ["ключ", "That is not a key"],
    ]) {
      await signIn(key);
      await eventually(alert).toContain(message);
    }
    expect(requests.join()).not.toContain("/v1/queues");

    await signIn(ADMIN_KEY);
    await queue("duel").waitFor();
    await page.goto(`${base}/console/`);
    await queue("duel").waitFor();
    expect(await page.getByRole("button", { name: "Add bots" }).count()).toBe(0);
    expect(requests.join()).not.toContain(ADMIN_KEY);
    expect(await page.evaluate(() => [localStorage.length, document.cookie])).toEqual([0, ""]);

    await press("Sign out");
    await page.getByLabel("Admin key").waitFor();
    expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
  });

  test("asks again when its key stops working, and refuses a player's token", async () => {
    const game = await startGame("memory", { serverKeys });
    const { page, signIn, queue, eventually } = await openConsole(`${game.origin}/console`);
    await queue("duel").waitFor();
    const revoked = { status: 401, json: { error: { code: "unauthenticated", message: "Revoked." } } };
    await page.route("**/v1/queues", (route) => route.fulfill(revoked), { times: 1 });
    await page.getByText("The key no longer works. Revoked.").waitFor();
    await signIn("dev:ada");
    await eventually(() => page.getByRole("alert").allTextContents().then(String)).toContain("needs an admin key");
    await signIn(ADMIN_KEY);
    await queue("duel").waitFor();
  });

  test("charts a queue as it changes, rides out an outage, and asks nothing while hidden", async () => {
    const game = await startGame("memory");
    const { page, requests, queue, eventually } = await openConsole(`${game.api}/console`);
    const captions = () => queue("duel").locator("figcaption").allTextContents();
    await eventually(captions).toEqual(["Players waiting0", "Wait– median– p90", "Matches a minute0"]);
    await game.queue("duel", "ada", "bob", "cy");
    await game.tick(3);
    await eventually(captions).toEqual(["Players waiting1", "Wait3 s median3 s p90", expect.stringMatching(/e[1-9]/)]);
    const coloured = (canvases) =>
      canvases.map((canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return data.some((red, at) => at % 4 === 0 && data[at + 3] > 100 && Math.abs(red - data[at + 2]) > 60);
      });
    await eventually(() => queue("duel").locator("canvas").evaluateAll(coloured)).toEqual([true, true, true]);

    const status = () => page.getByRole("status").textContent();
    await page.context().setOffline(true);
    await eventually(status).toBe("Muster did not answer. Trying again.");
    await page.context().setOffline(false);
    await eventually(status).toBe("Live");

    const setHidden = (value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    };
    // A request of the test's own marks the point by which any earlier one has been seen.
    const mark = () => page.evaluate(() => fetch("/health").then(() => {}));
    await page.evaluate(setHidden, true);
    await mark();
    requests.length = 0;
    await page.clock.runFor(20_000);
    await mark();
    expect(requests).toEqual([`${game.origin}/health`]);
    await game.queue("duel", "dee");
    await game.tick();
    await page.evaluate(setHidden, false);
    await eventually(captions).toContain("Players waiting0");
  });

  test("explains a ticket and cancels it, by keyboard alone", async () => {
    const game = await startGame("memory");
    const [ticket] = await game.queue(
      "duel",
      ["ada", { query: "+region:eu" }],
      ["bob", { properties: { region: "us" } }],
    );
    await game.tick();
    const { page, details, queue, eventually } = await openConsole(`${game.origin}/console`);
    const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
    async function tabTo(name) {
      for (let presses = 0; presses < 20 && (await focused()) !== name; presses++) await page.keyboard.press("Tab");
      expect(await focused()).toBe(name);
    }
    await queue("duel").waitFor();
    await tabTo("Id");
    await page.keyboard.type("ada\n");
    const { summary } = (await game.admin.get(`/matchmaker/${ticket.ticket_id}/explain`)).body;
    await eventually(() => details.textContent()).toContain(summary);
    expect(await details.getByRole("row", { name: "region:eu" }).getByRole("cell").last().textContent()).toBe("1");

    await tabTo("Cancel ticket…");
    await game.tick(7);
    await eventually(() => details.textContent()).toContain("Waited8 s");
    expect(await focused()).toBe("Cancel ticket…");
    await page.keyboard.press("Enter");
    await page.keyboard.press("Escape");
    expect(await game.statusOf("ada")).toBe("queued");
    await page.keyboard.press("Enter");
    await tabTo("Cancel ticket");
    await page.keyboard.press("Enter");
    await eventually(() => details.textContent()).toContain("Reasoncancelled_by_admin");
    expect(await game.statusOf("ada")).toBe("idle");
    await eventually(focused).toBe("Details");
  });

  test("keeps a dialog open while what lies behind it changes", async () => {
    const game = await startGame("memory");
    await game.queue("duel", "ada");
    const { page, press, eventually } = await openConsole(`${game.origin}/console#player=ada`);
    await press("Cancel ticket…");
    await game.queue("duel", "bob");
    await game.tick();
    await eventually(() => page.locator("#detail").textContent()).toContain("Match in duel");
    expect(await page.getByRole("dialog").textContent()).toContain("ada will leave duel");
  });

  test("gives a chart's earlier value under the pointer", async () => {
    const game = await startGame("memory");
    const { page, queue, eventually } = await openConsole(`${game.origin}/console`);
    const chart = queue("duel").locator("figure").first();
    await eventually(() => chart.textContent()).toBe("Players waiting0");
    await game.queue("duel", "ada");
    await game.tick();
    await eventually(() => chart.textContent()).toBe("Players waiting1");
    await chart.locator(".u-over").hover({ position: { x: 2, y: 10 } });
    await eventually(() => chart.textContent()).toMatch(/^Players waiting at \d\d:\d\d:\d\d0$/);
    await page.mouse.move(0, 0);
    await eventually(() => chart.textContent()).toBe("Players waiting1");
  });

  test("shows a match's timeline, and cancels it back into the queue", async () => {
    const game = await startGame("memory", { queues: [{ ...DUEL, allocator: { type: "host" } }] });
    await game.queue("duel", "ada", "bob");
    await game.tick();
    const { page, details, press, lookUp, eventually } = await openConsole(`${game.origin}/console`);
    await lookUp("match", "nothing");
    await eventually(() => page.getByRole("alert").allTextContents().then(String)).toMatch(/match/);
    await lookUp("match", (await game.matchOf("ada")).match_id);
    const timeline = () => details.getByRole("listitem").allTextContents();
    await eventually(timeline).toEqual([expect.stringMatching(/^forming\d/), "starting+0 s"]);

    game.clock.advance(4);
    await press("Cancel match…");
    await page.getByLabel("Reason").fill("stuck");
    await page.getByLabel("Send its tickets back").check();
    await press("Cancel match");
    await eventually(timeline).toContain("cancelled: stuck+4 s");
    expect(await game.statusOf("bob")).toBe("queued");
  });

  test("edits a queue's settings, says why it refuses some, and resets them", async () => {
    const game = await startGame("memory");
    await game.admin.put("/queues/extra", {});
    const { page, press, queue, eventually } = await openConsole(`${game.origin}/console`);
    const editor = page.getByLabel("Settings, as JSON");
    const problem = () => page.getByRole("dialog").getByRole("alert").textContent();
    await press("Settings of duel");
    const shown = JSON.parse(await editor.inputValue());
    expect(await editor.evaluate((area) => [area.selectionStart, area.scrollTop])).toEqual([0, 0]);
    for (const [text, message] of [
      ["{", "This is not JSON"],
      [JSON.stringify({ ...shown, maxPlayrs: 3 }), "maxPlayrs"],
      [JSON.stringify({ ...shown, minPlayers: 3 }), "minPlayers (3) is more than maxPlayers (2)"],
    ]) {
      await editor.fill(text);
      await press("Save");
      await eventually(problem).toContain(message);
    }
    await editor.fill(JSON.stringify({ ...shown, maxPlayers: 6 }));
    await press("Save");
    await eventually(() => queue("duel").textContent()).toContain("2–6 players");

    for (const mode of ["duel", "extra"])
      for (const name of [`Settings of ${mode}`, "Reset…", "Reset"]) await press(name);
    await eventually(() => page.getByRole("article").allTextContents()).toEqual([
      expect.stringContaining("duel2 players"),
    ]);
  });

  test("filters open matches and popular modes", async () => {
    const game = await startGame("memory", { modes: ["race"] });
    const listing = { address: "host.test:1", max_players: 8 };
    await game.admin.put("/heartbeats/berlin", { ...listing, mode: "duel", country: "DE", player_count: 1 });
    await game.admin.put("/heartbeats/osaka", { ...listing, mode: "race", country: "JP", player_count: 5 });
    const { page, eventually } = await openConsole(`${game.origin}/console`);
    const open = () => page.getByRole("region", { name: "Open matches" }).getByRole("link").allTextContents();
    const popular = () => page.getByRole("region", { name: "Popular modes" }).getByRole("listitem").allTextContents();
    await eventually(popular).toEqual(["race5 players · 1 match", "duel1 player · 1 match"]);
    expect(await open()).toEqual(["berlin", "osaka"]);
    await page.getByLabel("Mode of open matches").selectOption("race");
    await eventually(open).toEqual(["osaka"]);
    await page.getByLabel("Country code").fill("de");
    await eventually(popular).toEqual(["duel1 player · 1 match"]);
    expect(await open()).toEqual([]);
  });

  test("shows HTML in ids, modes and properties as text, within a phone's width", async () => {
    const [mode, player, listed] = ["mode", `player${"w".repeat(70)}`, "listed"].map((name) => name + HTML);
    const game = await startGame("memory", { queues: [{ gameMode: mode, maxPlayers: 2 }] });
    const properties = { [HTML]: `<b>${HTML}` };
    await game.queue(mode, [player, { properties, metadata: { note: [HTML] }, query: '-name:"<i>"' }]);
    await game.tick();
    const heartbeat = { mode, address: HTML, player_count: 1, max_players: 2, properties, player_id: player };
    await game.admin.put(`/heartbeats/${encodeURIComponent(listed)}`, heartbeat);
    const phone = { viewport: { width: 340, height: 700 }, isMobile: true, hasTouch: true };
    const { page, details, press, queue, eventually } = await openConsole(`${game.origin}/console`, phone);
    async function expectText(place, text) {
      await eventually(() => place.textContent()).toContain(text);
      expect(await page.locator("main, dialog").locator("img, i, b:has(*)").count()).toBe(0);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
    }

    await queue(mode).getByRole("link").tap();
    await expectText(details, player);
    await details.getByRole("link", { name: player }).tap();
    await expectText(details, `${HTML}: <b>${HTML}`);
    await press("Cancel ticket…");
    await expectText(page.getByRole("dialog"), `${player} will leave ${mode}`);
    await press("Close");

    await game.queue(mode, "bob");
    await game.tick();
    await game.admin.post(`/matches/${(await game.matchOf("bob")).match_id}/leave`, { player_id: "bob" });
    await expectText(details, `Match in ${mode}`);
    await expectText(details, `${player} ${HTML}: <b>${HTML}`);
    await page.getByRole("link", { name: listed }).tap();
    await expectText(details, `Host${player}Address${HTML}`);
  });
});
