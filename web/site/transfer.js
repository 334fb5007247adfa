// Files come in by picker or by drop, and go out as downloads.

/** More than a scene and all its brains. */
const MOST_FILES = 100;
let receive;

export function acceptDrops(app) {
  receive = async (files) => {
    if (files.length > MOST_FILES) return app.report(`That is ${files.length} files, and the limit is ${MOST_FILES}.`);
    try {
      const contents = await Promise.all(files.map((file) => file.slice(0, app.mostBytes()).bytes()));
      app.receive(
        files.map((file) => file.name),
        contents,
      );
    } catch {
      app.report("That could not be read. Bring the files themselves, and not their folder.");
    }
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    receive([...event.dataTransfer.files]);
  });
}

export function chooseFiles() {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => receive([...input.files]);
  input.click();
}

export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
