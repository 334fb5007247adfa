// Serves the built site as a plain server would, under a sub-path, and drives it in Chromium.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { chromium } from "playwright-core";

const DIST = path.join(import.meta.dirname, "../dist");
export const DESKTOP = path.resolve(
  process.env.OVERRULE ?? path.join(import.meta.dirname, "../../target/debug/overrule"),
);
const PREFIX = "/course/overrule/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};
/** Graphics are drawn in software here, so waits are for states, and are long. */
const PATIENCE = Number(process.env.PATIENCE ?? 180) * 1000;

/** `extra` holds more files, by their paths within the site. */
export async function serve(extra = {}) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = decodeURIComponent(pathname.slice(PREFIX.length)).replace(/(^|\/)$/, "$1index.html");
    const body =
      pathname.startsWith(PREFIX) && (extra[name] ?? (await readFile(path.join(DIST, name)).catch(() => null)));
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[path.extname(name)] ?? "application/octet-stream" });
    response.end(body || "");
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}${PREFIX}`;
}

export function launch(args = []) {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...args],
  });
}

/** Runs `job` in a browser that has never been used. */
export async function inCleanProfile(job, options = {}) {
  await using browser = await launch();
  return await job(await browser.newContext({ viewport: { width: 1024, height: 600 }, ...options }));
}

/** The program in a page or a frame, as a user meets it. */
export class Program {
  constructor(page, frame = page.mainFrame()) {
    Object.assign(this, { page, frame });
  }

  static async open(profile, address) {
    const page = await profile.newPage();
    page.on("pageerror", (error) => console.error(error));
    page.on("console", (line) => line.type() === "error" && console.error(line.text()));
    await page.goto(address);
    return new Program(page).started();
  }

  async started() {
    await this.frame.waitForSelector("#cover", { state: "hidden", timeout: PATIENCE });
    await this.frame.evaluate(() => overrule.gatherLabels());
    await this.until((screen) => screen.labels.length > 0);
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  screen() {
    return this.frame.evaluate(() => overrule.screen());
  }

  async until(holds, wanted = holds) {
    for (const end = Date.now() + PATIENCE; ; await pause(50)) {
      const screen = await this.screen();
      const found = holds(screen);
      if (found) return found;
      if (Date.now() > end)
        throw new Error(`never ${wanted}, among: ${screen.labels.map(([words]) => words).join(" | ")}`);
    }
  }

  /** Waits for a label that is these very words, or matches this pattern, and gives its words and its place. */
  label(wanted) {
    const fits = ([words]) => (typeof wanted === "string" ? words === wanted : wanted.test(words));
    return this.until((screen) => screen.labels.findLast(fits), wanted);
  }

  async shows(pattern) {
    return (await this.screen()).labels.some(([words]) => pattern.test(words));
  }

  /** Does something, and waits until the program has drawn it, or has nothing more to draw. */
  async settle(action) {
    const { frames } = await this.screen();
    await action();
    const end = Date.now() + 3000;
    await this.until((screen) => screen.frames >= frames + 3 || Date.now() > end);
  }

  async click(wanted) {
    // A dialogue takes a frame or two to find its place.
    await this.label(wanted);
    await this.settle(() => this.page.mouse.move(1, 1));
    const place = await this.onPage((await this.label(wanted))[1]);
    await this.settle(() => this.page.mouse.move(...place));
    await this.settle(() => this.page.mouse.click(...place));
  }

  async press(...keys) {
    for (const key of keys) await this.settle(() => this.page.keyboard.press(key));
  }

  /** Drags from one place in the world to another. */
  async drag(from, to) {
    const [left, top, unit] = (await this.screen()).world;
    const { mouse } = this.page;
    const moveTo = ([x, y]) => this.settle(() => mouse.move(left + x * unit, top + y * unit));
    await moveTo(from);
    await this.settle(() => mouse.down());
    await moveTo(to);
    await this.settle(() => mouse.up());
  }

  /** Drops files, given by name and text, on the page. */
  drop(files) {
    return this.frame.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      Object.entries(files).forEach(([name, text]) => dataTransfer.items.add(new File([text], name)));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, files);
  }

  async onPage([x, y]) {
    const box = await this.frame.locator("canvas").boundingBox();
    return [box.x + x, box.y + y];
  }

  /** The name and the bytes of the download that `action` leads to. */
  async download(action) {
    const [file] = await Promise.all([this.page.waitForEvent("download", { timeout: PATIENCE }), action()]);
    return [file.suggestedFilename(), await readFile(await file.path())];
  }
}
