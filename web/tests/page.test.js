import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Program, inCleanProfile, serve } from "./site.js";

const site = await serve();

test("unsaved edits are offered after a reload, but not to a second tab, and saved ones reach that tab", () =>
  inCleanProfile(async (profile) => {
    const first = await Program.open(profile, `${site}#scene=gauntlet`);
    await first.press("Space", "2");
    await first.drag([300, 300], [335, 265]);
    await first.until((screen) => screen.isEdited);

    const second = await Program.open(profile, `${site}#scene=duel`);
    await second.press("Space");
    assert.equal(await second.shows(/Recover/), false);

    await first.page.bringToFront();
    await first.reload();
    await first.click("Recover");
    await first.until((screen) => screen.isEdited);
    await first.press("Space", "Control+s");
    await first.click("Save");

    await second.page.bringToFront();
    await second.press("Control+o");
    const [, scene] = await second.download(() => second.click("Download gauntlet.ron"));
    assert.match(scene.toString(), /Box\(x: 260, y: 190,/);
  }));

test("picked files come in together, and replace none that differ", () =>
  inCleanProfile(async (profile) => {
    const program = await Program.open(profile, `${site}#scene=duel`);
    await program.press("Space");
    for (const layer of ["first", "second"]) {
      const files = {
        "brain.ron": `TankBrain(layers: [Rules(name: "${layer}", rules: [(move: Ahead)])])`,
        "lab.ron": 'Tanks(brain: "brain.ron")',
      };
      await program.press("Control+o");
      const [chooser] = await Promise.all([
        program.page.waitForEvent("filechooser"),
        program.click("From this computer…"),
      ]);
      await chooser.setFiles(
        Object.entries(files).map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) })),
      );
      await program.label(new RegExp(`^${layer} says`));
    }
    await program.press("Control+o");
    await program.click("lab.ron");
    await program.label(/^first says/);
  }));

test("with storage forbidden it says what will be lost, and works on", () =>
  inCleanProfile(async (profile) => {
    await profile.addInitScript(() => {
      IDBFactory.prototype.open = () => {
        throw new DOMException("denied", "SecurityError");
      };
    });
    const program = await Program.open(profile, `${site}#scene=gauntlet`);
    await program.label(/storage is not allowed here, so new files, unsaved edits and runs will be lost/);
    await program.click("Close");
    await program.press("Space", "Control+s");
    const [name] = await program.download(() => program.click("Save and download"));
    assert.equal(name, "gauntlet.ron");
  }));

test("the browser keeps its own shortcuts", () =>
  inCleanProfile(async (profile) => {
    const program = await Program.open(profile, `${site}#scene=gauntlet`);
    const isTaken = (keys) =>
      program.page
        .locator("canvas")
        .evaluate(
          (canvas, keys) =>
            !canvas.dispatchEvent(new KeyboardEvent("keydown", { ...keys, bubbles: true, cancelable: true })),
          keys,
        );
    for (const [keys, expected] of [
      [{ key: "F5" }, false],
      [{ key: "r", ctrlKey: true }, false],
      [{ key: "1", metaKey: true }, false],
      [{ key: "ArrowLeft", altKey: true }, false],
      [{ key: " " }, true],
      [{ key: "s", ctrlKey: true }, true],
    ]) {
      assert.equal(await isTaken(keys), expected, JSON.stringify(keys));
    }
  }));

test("a click that wakes the page counts, however long the pointer has rested", () =>
  inCleanProfile(async (profile) => {
    const program = await Program.open(profile, `${site}#scene=waypoint`);
    await program.press("Space");
    await program.page.mouse.move(...(await program.label("Play"))[1]);
    for (let before, frames; (frames = (await program.screen()).frames) !== before; before = frames) {
      await program.page.waitForTimeout(1500);
    }
    await program.page.mouse.click(...(await program.label("Play"))[1], { delay: 100 });
    await program.until((screen) => screen.isPlaying);
  }));

test("an upright tablet is worked by touch", () =>
  inCleanProfile(
    async (profile) => {
      const program = await Program.open(profile, site);
      await program.page.touchscreen.tap(...(await program.label("Pause"))[1]);
      await program.until((screen) => !screen.isPlaying);
      await program.page.touchscreen.tap(...(await program.label("Open brooks-layers"))[1]);
      await program.label(/step 1 of/);
    },
    { viewport: { width: 768, height: 1024 }, hasTouch: true, isMobile: true },
  ));

test("without WebGL 2 it says so", () =>
  inCleanProfile(async (profile) => {
    await profile.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    const page = await profile.newPage();
    await page.goto(site);
    await page.getByText("It needs WebGL 2").waitFor();
  }));

test("what an earlier release kept in the browser opens whole", () =>
  inCleanProfile(async (profile) => {
    const kept = JSON.parse(readFileSync(new URL("../../tests/fixtures/v2-browser/storage.json", import.meta.url)));
    const page = await profile.newPage();
    await page.goto(`${site}manual/glossary.html`);
    await page.evaluate(async (kept) => {
      const opening = indexedDB.open("overrule /course/overrule/", 1);
      opening.onupgradeneeded = () => {
        const files = opening.result.createObjectStore("files", { keyPath: "path" });
        kept.forEach(({ path, time, text }) => files.put({ path, time, bytes: new TextEncoder().encode(text) }));
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
    }, kept);

    const program = await Program.open(profile, `${site}#scene=waypoint`);
    await program.click("Later");
    await program.press("Space", "Control+o");
    await program.click("lab.ron");
    await program.label("Kept from before");
    await program.label(/^Paused at [1-9]/);
    await program.reload();
    await program.click("Recover");
    await program.until((screen) => screen.scene === "lab" && screen.isEdited);
  }));
