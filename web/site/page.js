// Loads the program, and starts it in the page.

import { follow } from "./address.js";
import load, * as app from "./app.js";
import { shareInput } from "./input.js";
import { compile } from "./modules.js";
import { hasFailed, restore } from "./storage.js";
import { acceptDrops } from "./transfer.js";

const [cover, message, bar, canvas] = ["#cover", "#message", "progress", "canvas"].map((it) =>
  document.querySelector(it),
);
const INSTEAD = "You can try another browser, or install the program, as the manual describes.";

function stop(words) {
  [message.textContent, bar.hidden, cover.hidden] = [words, true, false];
}

async function main() {
  await load({ module_or_path: compile("app", (bytes) => (bar.value += bytes)) });
  // Asking blocks the page until the browser's graphics have started, so the download goes first.
  if (!document.createElement("canvas").getContext("webgl2")) {
    return stop(`It needs WebGL 2, which this browser lacks or has turned off. ${INSTEAD}`);
  }
  const screen = () => JSON.parse(app.screen());
  globalThis.overrule = { screen, gatherLabels: app.gatherLabels };

  const { isEmbedded } = app.readFragment(location.hash);
  document.body.classList.toggle("embedded", isEmbedded);
  // An embedded scene makes nothing to keep, and must not offer what another page left unsaved.
  if (!isEmbedded) {
    await restore(app);
    acceptDrops(app);
  }
  shareInput(app, canvas, isEmbedded);
  const hasTarget = await follow(app, isEmbedded);

  const RELOAD = "Reload the page: your files, unsaved edits and runs will be offered again.";
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) stop(`The program has stopped on a fault. ${RELOAD}`);
  });
  canvas.addEventListener("webglcontextlost", () => stop(`The browser has taken the graphics away. ${RELOAD}`));
  addEventListener("beforeunload", (event) => hasFailed() && screen().isEdited && event.preventDefault());

  app.start(new URL(".", location).href, navigator.userAgent, isEmbedded, hasTarget);
  while (screen().frames < 2) await new Promise(requestAnimationFrame);
  cover.hidden = true;
  performance.mark("first frame");
}

main().catch((error) => stop(`It could not be loaded: ${error.message}. ${INSTEAD}`));
