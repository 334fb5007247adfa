// Times the site: its size, its first frame, and training on one worker and on two beside `benches/tanks.c`.
// It needs a full `web/build`, a C compiler, and the desktop's program, which counts the steps.

import { execFileSync } from "node:child_process";
import { globSync, mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { DESKTOP, Program, inCleanProfile, serve } from "./tests/site.js";

const SEEDS = ["1", "2", "3"];
const root = path.join(import.meta.dirname, "..");
using folder = mkdtempDisposableSync(path.join(tmpdir(), "overrule-"));
const run = (program, ...words) => execFileSync(program, words, { cwd: folder.path, encoding: "utf8", stdio: "pipe" });

run("cc", "-O3", "-march=native", "-ffast-math", path.join(root, "benches/tanks.c"), "-lm", "-o", "tanks");
const scene = readFileSync(path.join(root, "scenes/gauntlet.ron"), "utf8").replace(
  /\)\s*$/,
  "training: (method: Paper))",
);
writeFileSync(path.join(folder.path, "paper.ron"), scene);
const site = await serve({ "paper.ron": scene });

/** With an empty cache, in a browser that has finished starting. */
async function firstFrame(profile) {
  await (await profile.newPage()).waitForTimeout(3000);
  const { page } = await Program.open(profile, site);
  return page.evaluate(() => performance.getEntriesByName("first frame")[0].startTime / 1000);
}

/** From a run's first news to its end, as a share of which its first slice is too small to count. */
async function training(profile, seed, workers) {
  await profile.addInitScript((workers) => {
    Object.defineProperty(navigator, "hardwareConcurrency", { value: workers });
    globalThis.seconds = new Promise((resolve) => {
      globalThis.Worker = class extends Worker {
        constructor(...words) {
          super(...words);
          // Graphics in software would take a core, so the page stops drawing, as a hidden one does.
          globalThis.requestAnimationFrame = () => 0;
          this.addEventListener("message", ({ data }) => {
            if (data.news) this.began ??= performance.now();
            if (data.isDone) resolve((performance.now() - this.began) / 1000);
          });
        }
      };
    });
  }, workers);
  const program = await Program.open(profile, `${site}#open=paper.ron`);
  await program.press("Space", "f", "f");
  await program.click("Seed");
  await program.press("Control+a", seed, "Enter");
  await program.page.keyboard.press("e");
  return program.page.evaluate(() => seconds);
}

const needed = globSync("dist/{index.html,program-*/*}", { cwd: import.meta.dirname }).filter(
  (it) => !/\/work\./.test(it),
);
const zipped = (bytes, name) => (name.endsWith(".bin") ? bytes : gzipSync(bytes)).length;
const size = needed.reduce((sum, name) => sum + zipped(readFileSync(path.join(import.meta.dirname, name)), name), 0);
console.log(`The first frame needs ${(size / 1e6).toFixed(2)} MB gzipped.`);

const [firsts, sums] = [[], [0, 1, 2].map(() => ({ steps: 0, seconds: 0 }))];
for (const seed of SEEDS) {
  firsts.push((await inCleanProfile(firstFrame)).toFixed(1));
  const { steps } = JSON.parse(run(DESKTOP, "train", "paper.ron", "--seed", seed, "--out", `${seed}.ron`, "--json"));
  const c = JSON.parse(run("./tanks", "gauntlet", seed));
  sums[0].steps += c.steps_per_second * c.seconds;
  sums[0].seconds += c.seconds;
  for (const workers of [1, 2]) {
    sums[workers].steps += steps;
    sums[workers].seconds += await inCleanProfile((profile) => training(profile, seed, workers));
  }
}
const [c, one, two] = sums.map(({ steps, seconds }) => steps / seconds / 1e6);
console.log(`It comes after ${firsts.join(", ")} s.`);
console.log(
  `Millions of steps a second: tanks.c ${c.toFixed(1)}, one worker ${one.toFixed(1)}, two ${two.toFixed(1)}.`,
);
console.log(`One worker gives ${(one / c).toFixed(2)}× the C, and two give ${(two / one).toFixed(2)}× one.`);
