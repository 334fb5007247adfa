import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { DESKTOP, Program, inCleanProfile, serve } from "./site.js";

const site = await serve();

/** The brain that the desktop's program trains, with these files in its folder. */
function trainedOnTheDesktop(scene, seed, files = {}) {
  using folder = mkdtempDisposableSync(path.join(tmpdir(), "overrule-"));
  Object.entries(files).forEach(([name, bytes]) => writeFileSync(path.join(folder.path, name), bytes));
  execFileSync(DESKTOP, ["train", scene, "--seed", seed, "--out", "brain.ron"], { cwd: folder.path, stdio: "pipe" });
  return readFileSync(path.join(folder.path, "brain.ron"), "utf8");
}

async function finishedBrain(program) {
  await program.label(/^Done/);
  await program.click("Save brain");
  return (await program.download(() => program.click("Save and download")))[1].toString();
}

test("a scene that is drawn and evolved gives the desktop's bytes, and opens again with its brain", () =>
  inCleanProfile(async (profile) => {
    const program = await Program.open(profile, `${site}#scene=waypoint&seed=5`);
    await program.press("Space");
    await program.click("File");
    await program.click(/^New tank scene/);
    await program.press("a");
    await program.drag([300, 0], [300, 400]);
    await program.press("Control+s");
    await program.press("Control+a");
    await program.page.keyboard.type("mine");
    const [name, scene] = await program.download(() => program.click("Save and download"));
    assert.match(scene.toString(), /Wall\(from: \(300, 0\), to: \(300, 400\)/);
    await program.press("1", "f", "f", "e");
    assert.equal(await finishedBrain(program), trainedOnTheDesktop("mine.ron", "5", { [name]: scene }));

    await program.press("2", "k");
    await program.label("The scene's own brain");
    await program.reload();
    await program.label("The scene's own brain");
    assert.equal((await program.screen()).scene, "mine");
  }));

test("a run survives a reload, and ends as an unbroken one does", () =>
  inCleanProfile(async (profile) => {
    const program = await Program.open(profile, `${site}#scene=gauntlet&seed=3`);
    await program.press("Space", "e");
    await program.label(/^Training: \d+,\d+/);
    await program.reload();
    await program.label(/^Paused at [1-9]/);
    await program.press("Space", "f", "f", "p");
    assert.equal(await finishedBrain(program), trainedOnTheDesktop("gauntlet", "3"));
  }));

test("a dropped meadow evolves to the desktop's bytes", () =>
  inCleanProfile(async (profile) => {
    const scene =
      "Animats(steps: 100, training: (nursery: 500, generations: 3), pools: (size: 5), species: [(evolves: (population: 20))])";
    const program = await Program.open(profile, `${site}#scene=waypoint&seed=2`);
    await program.press("Space");
    await program.drop({ "small.ron": scene });
    await program.until((screen) => screen.scene === "small");
    await program.press("6", "f", "f", "e");
    assert.equal(await finishedBrain(program), trainedOnTheDesktop("small.ron", "2", { "small.ron": scene }));
  }));

test("what-ifs are measured, and a film and an experiment's report are downloaded", () =>
  inCleanProfile(async (profile) => {
    const program = await Program.open(profile, `${site}#scene=waypoint&seed=1`);
    await program.press("Space", "8");
    await program.click("Mute seek");
    await program.label(/it arrives in 0%, not 100%/);
    await program.click("As built");

    await program.click("File");
    await program.click(/^Export/);
    await program.click(".gif");
    const [name, film] = await program.download(() => program.click("Download"));
    assert.deepEqual([path.extname(name), film.toString("latin1", 0, 6), film.at(-1)], [".gif", "GIF89a", 0x3b]);

    const text =
      'Experiment(scene: "duel", runs: 3, set: {"training.games": 1000}, conditions: [(name: "only", method: Paper)])';
    await program.drop({ "mine.ron": text });
    await program.click("Start");
    await program.label(/3 of 3 runs/);
    await program.label("Start");
    const [, report] = await program.download(() => program.click(/Report/));
    assert.match(report.toString(), /^<!DOCTYPE html>.*only/s);
  }));
