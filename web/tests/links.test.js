import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { Program, inCleanProfile, serve } from "./site.js";

const site = await serve({
  "week3/lab.ron":
    'Tanks(about: "From the course\'s site", obstacles: [Disc(x: 300, y: 300, radius: 50)], brain: "gauntlet")',
  "slide.html": `<input autofocus><br><iframe src="./#scene=duel&embed" width="960" height="540"></iframe><div style="height: 3000px"></div>`,
});

test("a link opens a lesson at its step, and the address follows the lesson", () =>
  inCleanProfile(async (profile) => {
    const fetched = [];
    profile.on("request", (request) => fetched.push(request.url()));
    const program = await Program.open(profile, `${site}#lesson=brooks-layers&step=3`);
    await program.label(/step 3 of/);
    await program.press("PageDown");
    await program.label(/step 4 of/);
    await program.page.waitForURL(/#lesson=brooks-layers&step=4$/);
    await program.page.evaluate(() => (location.hash = "#scene=maze5"));
    await program.until((screen) => screen.scene === "maze5");
    assert.deepEqual(
      fetched.filter((address) => !address.startsWith(site)),
      [],
    );
  }));

test("a link opens a file on the site, and says so when there is none", () =>
  inCleanProfile(async (profile) => {
    const program = await Program.open(profile, `${site}#open=week3/lab.ron`);
    await program.label("From the course's site");
    await program.page.evaluate(() => (location.hash = "#open=week4/lab.ron"));
    await program.label(/week4\/lab\.ron, which could not be fetched: the server answered 404/);
  }));

test("what is shared opens at the same moment in a clean profile, and a damaged link says so", async () => {
  let link, status;
  await inCleanProfile(async (profile) => {
    await profile.grantPermissions(["clipboard-read", "clipboard-write"]);
    const program = await Program.open(profile, `${site}#scene=gauntlet&seed=4`);
    await program.press("Space", "2");
    await program.drag([300, 300], [335, 265]);
    await program.press("r", "ArrowRight", "ArrowRight", "ArrowRight");
    status = await program.until((screen) => screen.status.endsWith("step 3") && screen.status);
    await program.click("File");
    await program.click(/^Share/);
    await program.click("Copy the link");
    link = await program.page.evaluate(() => navigator.clipboard.readText());
  });
  assert.ok(link.startsWith(`${site}#bundle=`), link);
  await inCleanProfile(async (profile) => {
    const program = await Program.open(profile, link);
    await program.until((screen) => screen.status === status);
    await program.press("Control+s");
    const [, scene] = await program.download(() => program.click("Save and download"));
    assert.match(scene.toString(), /Box\(x: 260, y: 190,/);

    await program.page.evaluate((cut) => (location.href = cut), link.slice(0, -40));
    await program.label(/cut short/);
  });
});

test("an embedded scene plays with no toolbar, and leaves the page its focus and its scrolling", () =>
  inCleanProfile(async (profile) => {
    const page = await profile.newPage();
    await page.goto(`${site}slide.html`);
    const program = await new Program(page, page.frames()[1]).started();
    await program.until((screen) => screen.scene === "duel" && !screen.status.endsWith("step 0"));
    assert.equal(await program.shows(/^(File|Evolve|Ghost)$/), false);
    assert.equal(await page.evaluate(() => document.activeElement.tagName), "INPUT");

    await program.click("Pause");
    const { isPlaying, world } = await program.screen();
    await page.mouse.move(200, 200);
    await page.mouse.wheel(0, 100);
    await page.waitForFunction(() => scrollY > 0);
    assert.deepEqual([isPlaying, (await program.screen()).world], [false, world]);
  }));

test("every link and picture in the manual leads somewhere", () => {
  const folder = new URL("../dist/manual/", import.meta.url);
  const pages = readdirSync(folder).filter((name) => name.endsWith(".html"));
  assert.ok(pages.includes("glossary.html"));
  for (const page of pages) {
    const [here, text] = [new URL(page, folder), readFileSync(new URL(page, folder), "utf8")];
    for (const [, address] of text.matchAll(/<(?:a|img|link)\b[^>]* (?:href|src)="(?!https:|\.\.\/[#"])(.*?)"/g)) {
      const [target, anchor] = [readFileSync(new URL(address, here), "utf8"), address.split("#")[1]];
      assert.ok(!anchor || target.includes(`id="${anchor}"`), `${page} leads to ${address}`);
    }
  }
});
